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

convert = executable('test_convert', 'test_convert.c', dependencies: support)
foreach part : ['0', '1']
  test('convert ' + part, convert, args: [part, '2'], timeout: 900, priority: 1)
endforeach

foreach name, sources : {
  'engine': [],
}
  test(name, executable('test_' + name, 'test_' + name + '.c', sources, dependencies: support), timeout: 900)
endforeach
