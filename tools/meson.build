libmd = dependency('libmd', required: get_option('tool'))
if not libmd.found()
  subdir_done()
endif

tool = executable(
  'clindex',
  'command/bench.c',
  'command/devices.c',
  'command/explain.c',
  'command/index_suite.c',
  'command/main.c',
  'command/options.c',
  'command/patterns.c',
  'command/progress.c',
  'command/race.c',
  'command/samples.c',
  'command/selection.c',
  'command/slice_cases.c',
  'command/slice_suite.c',
  'command/sweep.c',
  'command/text.c',
  'command/tune.c',
  'command/words.c',
  dependencies: [reference, libmd],
  install: true,
)

# What the benchmarks in peers/ load.
shared_module('peers', 'command/patterns.c', 'peers/naive.c', 'peers/repeat.c', dependencies: reference)
