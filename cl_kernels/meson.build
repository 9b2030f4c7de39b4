shared_headers = include_directories('.')

embedded_kernels = custom_target(
  output: 'kernel_sources.c',
  command: [
    executable('embed', 'embed.c', native: true),
    '@OUTPUT@',
    meson.current_source_dir(),
    ['rows', 'tiles', 'link', 'chains'],
  ],
  depend_files: files(
    'common/arguments.cl',
    'common/combine.cl',
    'common/convert.cl',
    'common/half.cl',
    'common/index.cl',
    'common/number.h',
    'common/shared.h',
    'common/types.cl',
    'common/walk.h',
    'cpu/chains.cl',
    'cpu/chunk.cl',
    'cpu/cursor.cl',
    'cpu/hints.cl',
    'cpu/link.cl',
    'cpu/rows.cl',
    'cpu/runs.cl',
    'cpu/stage.cl',
    'cpu/tiles.cl',
    'cpu/transpose.cl',
    'cpu/write_run.cl',
    'cpu/write_tile.cl',
  ),
)
