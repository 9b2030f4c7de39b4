#include "progress.h"

#include "bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double REDRAW_SECONDS = 0.1;

static void draw(struct progress *progress) {
  const double share = progress->cost_done / progress->cost;
  progress->drawn_at = clock_seconds();
  struct text left = {""};
  if (share > 0) {
    double seconds = (progress->drawn_at - progress->start) * (1 - share) / share;
    if (progress->deadline > 0)
      seconds = fmax(fmin(seconds, progress->deadline - progress->drawn_at), 0);
    left = format_text(", %" PRId64 ":%02" PRId64 " left", (int64_t)seconds / 60, (int64_t)seconds % 60);
  }
  char bar[BAR_WIDTH + 1] = "";
  for (int at = 0; at < BAR_WIDTH; at++)
    bar[at] = at + 0.5 < share * BAR_WIDTH ? '#' : '.';
  fprintf(stderr, "\r[%s] %3.0f%% %" PRId64 "/%" PRId64 " cases%s\033[K", bar, 100 * share,
          progress->cases_done, progress->cases, left.chars);
}

void progress_start(struct progress *progress, int64_t cases, double cost) {
  *progress = (struct progress){.cases = cases,
                                .cost = cost,
                                .start = clock_seconds(),
                                .is_on_terminal = isatty(STDERR_FILENO),
                                .shares_terminal = isatty(STDOUT_FILENO)};
  if (progress->is_on_terminal)
    draw(progress);
}

void progress_erase(const struct progress *progress) {
  if (progress->is_on_terminal)
    fputs("\r\033[K", stderr);
}

void progress_make_way(const struct progress *progress) {
  if (progress->shares_terminal)
    progress_erase(progress);
}

void progress_advance(struct progress *progress, double cost) {
  progress->cases_done++;
  progress->cost_done += cost;
  if (progress->is_on_terminal &&
      (progress->shares_terminal || clock_seconds() - progress->drawn_at > REDRAW_SECONDS))
    draw(progress);
}
