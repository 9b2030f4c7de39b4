#include "commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char HELP[] =
    "Usage: clindex devices\n"
    "       clindex sweep [index|slice] [OPTION]...\n"
    "       clindex --help | --version\n"
    "\n"
    "devices lists the OpenCL devices. sweep checks each case of a suite against a\n"
    "serial loop, and then times it. The default is a spread of the index suite that\n"
    "ends within a minute.\n"
    "\n"
    "  --full              every case: 81,869 in the index suite\n"
    "  --list              print the cases instead; needs no device\n"
    "  --rep-count N       calls to time for each case\n"
    "  --dtype NAME        index: the data's dtype (default f32); slice: only these cases\n"
    "  --device D          PLATFORM:DEVICE numbers, or part of a name\n"
    "                      (default: CLINDEX_DEVICE, else the first GPU, else the first)\n"
    "For the index suite:\n"
    "  --dimensions A,B,.. one group of 2 to 6 sizes, in place of the published eight\n"
    "  --sample P          the share of layouts to keep, above 0 and up to 1\n"
    "  --op NAME           only select, add, copy or fill; may be repeated\n"
    "  --pattern NAME      only this pattern, such as linear, random or strided_7\n"
    "\n"
    "Examples:\n"
    "  clindex sweep\n"
    "  clindex sweep --dimensions 20,40,50 --op add --pattern perm --dtype f16\n"
    "  clindex sweep --full --rep-count 1 --device 0:0 > results.txt\n"
    "  clindex sweep slice --list\n"
    "\n"
    "Exit status: 0 if all is well, 1 for a wrong result or a failure, 2 for bad usage.\n";

static bool has_word(int argc, char **argv, const char *word) {
  for (int at = 1; at < argc; at++)
    if (strcmp(argv[at], word) == 0)
      return true;
  return false;
}

static int run(int argc, char **argv) {
  struct sweep_options options;
  if (argc < 2) {
    fputs(HELP, stderr);
    return EXIT_USAGE;
  }
  if (has_word(argc, argv, "--help") || has_word(argc, argv, "-h") || strcasecmp(argv[1], "help") == 0) {
    fputs(HELP, stdout);
    return EXIT_SUCCESS;
  }
  if (has_word(argc, argv, "--version")) {
    printf("clindex %s\n", clx_version());
    return EXIT_SUCCESS;
  }
  if (strcasecmp(argv[1], "devices") == 0) {
    if (argc == 2)
      return run_devices();
    complain("devices takes no arguments, but \"%s\" follows it", argv[2]);
  } else if (strcasecmp(argv[1], "sweep") != 0) {
    complain("there is no command \"%s\"; choose from devices, sweep", argv[1]);
  } else if (parse_sweep_options(&options, argc - 1, argv + 1)) {
    return run_sweep(&options);
  }
  fputs("See clindex --help.\n", stderr);
  return EXIT_USAGE;
}

int main(int argc, char **argv) {
  const int status = run(argc, argv);
  if (fflush(stdout) == 0 && !ferror(stdout))
    return status;
  complain("the output could not be written");
  return EXIT_FAILURE;
}
