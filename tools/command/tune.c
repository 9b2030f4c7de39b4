/* clindex tune: races the candidate geometries on each class of layout, and stores those that clearly win. */
#include "commands.h"
#include "progress.h"
#include "race.h"
#include "samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What is left of five minutes is for starting, checking and the last case. */
enum { USUAL_SECONDS = 240 };

/* A winner must gain more than noise would, on enough cases, and lose little on any. */
static const double LEAST_GAIN = 1.07, WORST_LOSS = 1.1;
enum { FEWEST_RACES = 3 };

struct standing {
  int races;
  double log_ratios[MOST_CANDIDATES], worst[MOST_CANDIDATES]; /* of a candidate's time to the planner's */
};

struct tuner {
  struct bench bench;
  struct field field;
  struct samples samples;
  struct standing standings[MOST_CLASSES];
  int gaps; /* over the cases with an index */
  double log_gaps;
};

static void count_race(struct tuner *tuner, struct standing *standing, const struct race *race,
                       bool is_indexed) {
  standing->races++;
  for (int at = 0; at < tuner->field.count; at++) {
    const double ratio = race->seconds[at] / race->seconds[0];
    standing->log_ratios[at] += log(ratio);
    standing->worst[at] = fmax(standing->worst[at], ratio);
  }
  tuner->gaps += is_indexed;
  tuner->log_gaps += is_indexed ? log(race->gap) : 0;
}

static enum ending race_next_case(struct tuner *tuner, int number, struct progress *progress) {
  const struct sampled_class *class = &tuner->samples.classes[number];
  struct standing *standing = &tuner->standings[number];
  progress_advance(progress, 1);
  if (standing->races == class->count)
    return FINISHED;
  const struct sweep_case *next = &class->cases[standing->races];
  struct race race;
  const enum ending ending = run_race(&race, &tuner->field, &tuner->bench, next, progress->deadline);
  if (ending == FINISHED)
    count_race(tuner, standing, &race, next->call.index.dtype);
  return ending;
}

/* A slow device runs out of time, so each class first gets the fewest cases that count, and the large ones
 * last. */
static bool run_rounds(struct tuner *tuner, double deadline) {
  const int classes = tuner->samples.count;
  struct progress progress;
  enum ending ending = FINISHED;
  progress_start(&progress, (int64_t)classes * SAMPLES_PER_CLASS, classes * SAMPLES_PER_CLASS);
  progress.deadline = deadline;
  for (int turn = 0; turn < 2 * classes * FEWEST_RACES && ending == FINISHED; turn++) {
    const int number = turn / FEWEST_RACES % classes;
    const bool is_large = strstr(tuner->samples.classes[number].name, "/large/") != NULL;
    if (is_large == (turn >= classes * FEWEST_RACES))
      ending = race_next_case(tuner, number, &progress);
  }
  for (int turn = 0; turn < classes * (SAMPLES_PER_CLASS - FEWEST_RACES) && ending == FINISHED; turn++)
    ending = race_next_case(tuner, turn % classes, &progress);
  progress_erase(&progress);
  return ending != FAILED;
}

static int find_winner(const struct standing *standing, int candidates) {
  int winner = 0;
  double to_beat = -log(LEAST_GAIN) * standing->races;
  for (int at = 1; at < candidates; at++)
    if (standing->worst[at] <= WORST_LOSS && standing->log_ratios[at] < to_beat) {
      winner = at;
      to_beat = standing->log_ratios[at];
    }
  return winner;
}

/* A driver may compile a kernel wrongly for a size of work-group that nothing else has tried. */
static bool is_right(struct tuner *tuner, const struct sampled_class *class, clx_runtime *rt) {
  clx_runtime *own = tuner->bench.rt;
  struct sweep_case once = class->cases[0];
  struct measurement measurement;
  once.rep_count = 1;
  tuner->bench.rt = rt;
  const bool has_run = bench_case(&measurement, &tuner->bench, &once);
  tuner->bench.rt = own;
  return has_run &&
         (measurement.wrong_element < 0 ||
          complain("%s gave a wrong result by %s, so nothing is stored", class->name, measurement.strategy));
}

/* Returns how many classes have an entry, or -1. */
static int pick_winners(clx_tuned *entries, struct tuner *tuner) {
  int count = 0;
  printf("%-42s %5s  %-8s %10s %10s %6s\n", "class", "cases", "strategy", "work-group", "tile scale", "gain");
  for (int at = 0; at < tuner->samples.count; at++) {
    const struct sampled_class *class = &tuner->samples.classes[at];
    const struct standing *standing = &tuner->standings[at];
    const int winner = find_winner(standing, tuner->field.count);
    const clx_tuned geometry = tuner->field.candidates[winner].geometry;
    printf("%-42s %5d  ", class->name, standing->races);
    if (standing->races < FEWEST_RACES) {
      puts("too few cases");
      continue;
    }
    if (winner == 0)
      puts("as planned");
    else if (is_right(tuner, class, tuner->field.candidates[winner].rt))
      printf("%-8s %10s %10d %5.2fx\n", geometry.strategy ? geometry.strategy : "-",
             geometry.work_group ? format_text("%d", geometry.work_group).chars : "-", geometry.tile_scale,
             exp(-standing->log_ratios[winner] / standing->races));
    else
      return -1;
    entries[count] = geometry;
    entries[count++].layout_class = class->name;
  }
  return count;
}

static bool tune(struct tuner *tuner, const struct options *options, double start) {
  clx_runtime *rt = tuner->bench.rt;
  clx_tuned entries[MOST_CLASSES];
  /* Storing nothing shows now whether the results could be stored. */
  if ((!options->is_dry_run && !succeeded(clx_store_tuning(rt, NULL, 0))) ||
      !draw_samples(&tuner->samples, &tuner->bench, &options->sweep) || !open_field(&tuner->field, rt) ||
      !run_rounds(tuner, start + (options->seconds ? options->seconds : USUAL_SECONDS)))
    return false;
  const int count = pick_winners(entries, tuner);
  if (count <= 0)
    return count == 0 && complain("no class had %d cases timed; allow more --seconds", FEWEST_RACES);
  if (tuner->gaps > 0)
    printf("Over %d cases of the index suite, the planner's choice takes %.2fx the time of the best forced "
           "one.\n",
           tuner->gaps, exp(tuner->log_gaps / tuner->gaps));
  if (!options->is_dry_run && !succeeded(clx_store_tuning(rt, entries, (size_t)count)))
    return false;
  printf("%d classes in %.0f s; %s%s\n", count, clock_seconds() - start,
         options->is_dry_run ? "nothing is stored" : "stored in ",
         options->is_dry_run ? "" : clx_tuning_file(rt));
  return true;
}

int run_tune(const struct options *options) {
  static struct tuner tuner;
  const double start = clock_seconds();
  clx_options settings = options->runtime;
  settings.ignores_tuning = true;
  const int status = open_device(&tuner.bench.rt, &settings);
  if (status != EXIT_SUCCESS)
    return status;
  const bool is_tuned = tune(&tuner, options, start);
  close_field(&tuner.field);
  bench_release(&tuner.bench);
  clx_runtime_destroy(tuner.bench.rt);
  return is_tuned ? EXIT_SUCCESS : EXIT_FAILURE;
}
