cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

support_headers = [include_directories('support', '../tools/command'), private_headers]
support = declare_dependency(
  link_with: static_library(
    'support',
    'support/device.c',
    'support/draw.c',
    'support/testing.c',
    include_directories: support_headers,
    dependencies: [cmocka, reference],
  ),
  include_directories: support_headers,
  dependencies: [cmocka, reference, threads],
)

# Most of a cold run is spent in the OpenCL compiler.
seconds = 900

convert = executable('test_convert', 'test_convert.c', dependencies: support)
foreach part : ['0', '1']
  test('convert ' + part, convert, args: [part, '2'], timeout: seconds, priority: 1)
endforeach

foreach name, sources : {
  'buffers': [],
  'engine': [],
  'pitfalls': [],
  'planner': pure_sources,
  'runtime': [],
  'scalars': pure_sources,
  'slices': files('../tools/command/slice_cases.c'),
  'views': [],
}
  test(name, executable('test_' + name, 'test_' + name + '.c', sources, dependencies: support), timeout: seconds)
endforeach

test('huge', executable('test_huge', 'test_huge.c', dependencies: support), suite: 'huge', timeout: seconds)
add_test_setup('usual', exclude_suites: 'huge', is_default: true)

root = meson.project_source_root()
test('readme', find_program('readme.sh'), args: [root / 'README.md', meson.project_build_root()], depends: libclindex, timeout: seconds)
if get_option('default_library') != 'static'
  test('exports', find_program('exports.sh'), args: [libclindex, root / 'include/clindex.h'])
endif
if libmd.found() and get_option('default_library') != 'static'
  broken_fill = shared_module('broken_fill', 'broken_fill.c', dependencies: clindex)
  test('tool', find_program('tool.sh'), args: [tool, broken_fill], timeout: seconds)
  test('published', find_program('published.sh'), args: [tool, root / '../shared/reference'])
endif
