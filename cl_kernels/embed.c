/* Build tool: embed OUTPUT ROOT FAMILY/NAME... writes each ROOT/FAMILY/NAME.cl as a C array,
 * cx_source_FAMILY_NAME. Quoted includes are replaced by the files under ROOT, since a driver cannot look for
 * them. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 64, MOST_NAME = 128, MOST_LINE = 4096 };

struct embedding {
  FILE *output;
  const char *root;
  char included[MOST_FILES][MOST_NAME];
  int count;
};

static void write_text(FILE *output, const char *text) {
  for (; *text; text++)
    fprintf(output, "%d,", (unsigned char)*text);
  fputc('\n', output);
}

static bool embed_file(struct embedding *embedding, const char *name) {
  for (int file = 0; file < embedding->count; file++)
    if (strcmp(embedding->included[file], name) == 0)
      return true;
  char line[MOST_LINE];
  snprintf(line, sizeof line, "%s/%s", embedding->root, name);
  FILE *input = embedding->count < MOST_FILES ? fopen(line, "r") : NULL;
  if (!input) {
    fprintf(stderr, "embed: cannot include %s\n", line);
    return false;
  }
  snprintf(embedding->included[embedding->count++], MOST_NAME, "%s", name);
  bool is_good = true;
  bool needs_place = true;
  for (int number = 1; is_good && fgets(line, sizeof line, input); number++) {
    char text[2 * MOST_NAME];
    if (sscanf(line, "#include \"%127[^\"]\"", text) == 1) {
      is_good = embed_file(embedding, text);
      needs_place = true;
      continue;
    }
    if (needs_place) {
      snprintf(text, sizeof text, "#line %d \"%s\"\n", number, name);
      write_text(embedding->output, text);
      needs_place = false;
    }
    write_text(embedding->output, line);
  }
  fclose(input);
  return is_good;
}

int main(int argc, char **argv) {
  static struct embedding embedding;
  embedding.output = argc > 3 ? fopen(argv[1], "w") : NULL;
  if (!embedding.output) {
    fputs("usage: embed OUTPUT ROOT FAMILY/NAME...\n", stderr);
    return EXIT_FAILURE;
  }
  embedding.root = argv[2];
  for (int kernel = 3; kernel < argc; kernel++) {
    char name[MOST_NAME];
    snprintf(name, sizeof name, "%s.cl", argv[kernel]);
    embedding.count = 0;
    argv[kernel][strcspn(argv[kernel], "/")] = '_';
    fprintf(embedding.output, "const unsigned char cx_source_%s[] = {\n", argv[kernel]);
    if (!embed_file(&embedding, name))
      return EXIT_FAILURE;
    fputs("0};\n", embedding.output);
  }
  return fclose(embedding.output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
