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
  'command/noise.c',
  'command/options.c',
  'command/partition_suite.c',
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
  'command/workload_inputs.c',
  'command/workload_suite.c',
  'command/workloads.c',
  dependencies: [reference, libmd],
  install: true,
)

# What the benchmarks in peers/ load.
shared_module(
  'peers',
  'command/noise.c',
  'command/patterns.c',
  'command/workload_inputs.c',
  'command/workloads.c',
  'peers/naive.c',
  'peers/repeat.c',
  include_directories: 'command',
  dependencies: reference,
)
