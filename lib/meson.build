private_headers = [public_headers, shared_headers, include_directories('.')]

# These layers call no OpenCL, so their tests need no device.
pure_sources = files(
  'plan/choose.c',
  'plan/classes.c',
  'plan/cpu/bands.c',
  'plan/cpu/chains.c',
  'plan/cpu/family.c',
  'plan/cpu/rows.c',
  'plan/cpu/sharing.c',
  'plan/cpu/tiles.c',
  'plan/cpu/tiling.c',
  'plan/cpu/walk.c',
  'plan/cpu/widened.c',
  'plan/explain.c',
  'plan/family.c',
  'plan/gpu/box.c',
  'plan/gpu/direct.c',
  'plan/gpu/family.c',
  'plan/gpu/grid.c',
  'plan/gpu/picks.c',
  'plan/gpu/sort.c',
  'plan/gpu/stage.c',
  'plan/gpu/staged.c',
  'plan/gpu/words.c',
  'plan/index_source.c',
  'plan/plan.c',
  'plan/program_key.c',
  'plan/scratch.c',
  'plan/tuning.c',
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
  'ops/explain.c',
  'ops/index.c',
  'ops/warm_up.c',
  'runtime/binaries.c',
  'runtime/board.c',
  'runtime/buffers.c',
  'runtime/device.c',
  'runtime/driver.c',
  'runtime/execute.c',
  'runtime/folder.c',
  'runtime/programs.c',
  'runtime/runtime.c',
  'runtime/settings.c',
  'runtime/transfer.c',
  'runtime/tuned.c',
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
