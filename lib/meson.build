private_headers = [public_headers, shared_headers, include_directories('.')]

# These layers call no OpenCL, so their tests need no device.
pure_sources = files(
  'plan/bands.c',
  'plan/chains.c',
  'plan/plan.c',
  'plan/program_key.c',
  'plan/rows.c',
  'plan/scratch.c',
  'plan/sharing.c',
  'plan/tiles.c',
  'plan/tiling.c',
  'plan/walk.c',
  'plan/widened.c',
  'tensor/dtype.c',
  'tensor/error.c',
  'tensor/layout.c',
  'tensor/reshape.c',
  'tensor/scalar.c',
  'tensor/tensor.c',
  'tensor/view.c',
)

device_sources = files(
  'ops/copy.c',
  'ops/index.c',
  'ops/warm_up.c',
  'runtime/buffers.c',
  'runtime/device.c',
  'runtime/driver.c',
  'runtime/execute.c',
  'runtime/board.c',
  'runtime/programs.c',
  'runtime/runtime.c',
  'runtime/settings.c',
  'runtime/transfer.c',
)

libclindex = library(
  'clindex',
  pure_sources,
  device_sources,
  embedded_kernels,
  c_args: '-DCLINDEX_VERSION="@0@"'.format(meson.project_version()),
  include_directories: private_headers,
  dependencies: [opencl, threads],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

install_headers('../include/clindex.h')
import('pkgconfig').generate(
  libclindex,
  description: 'Moves tensor elements by index on any OpenCL device',
  libraries: opencl,
)

clindex = declare_dependency(link_with: libclindex, include_directories: public_headers, dependencies: opencl)
meson.override_dependency('clindex', clindex)
