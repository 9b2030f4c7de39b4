#include "runtime/programs.h"

#include "runtime/driver.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

extern const unsigned char cx_source_rows[], cx_source_bands[], cx_source_tiles[], cx_source_link[],
    cx_source_chains[];

static const struct {
  const char *name;
  const unsigned char *source;
} kernels[] = {
    [KERNEL_ROWS] = {"rows", cx_source_rows},       [KERNEL_BANDS] = {"bands", cx_source_bands},
    [KERNEL_TILES] = {"tiles", cx_source_tiles},    [KERNEL_LINK] = {"link_chains", cx_source_link},
    [KERNEL_CHAINS] = {"chains", cx_source_chains},
};

struct programs {
  cl_context context;
  cl_device_id device;
  atomic_int users;
  atomic_uint builds;
  pthread_mutex_t lock; /* guards the list */
  struct program *first;
};

clx_status cx_create_programs(struct programs **programs, cl_context context, cl_device_id device) {
  struct programs *created = calloc(1, sizeof *created);
  if (!created || pthread_mutex_init(&created->lock, NULL) != 0) {
    free(created);
    return OUT_OF_MEMORY();
  }
  created->context = context;
  created->device = device;
  *programs = cx_share_programs(created);
  return CLX_OK;
}

struct programs *cx_share_programs(struct programs *programs) {
  programs->users++;
  return programs;
}

void cx_release_programs(struct programs *programs) {
  if (!programs || --programs->users > 0)
    return;
  while (programs->first) {
    struct program *program = programs->first;
    programs->first = program->next;
    if (program->kernel)
      clReleaseKernel(program->kernel);
    pthread_mutex_destroy(&program->lock);
    free(program);
  }
  pthread_mutex_destroy(&programs->lock);
  free(programs);
}

uint64_t cx_build_count(const struct programs *programs) {
  return programs->builds;
}

static void log_build_failure(cl_program program, cl_device_id device, const struct settings *settings) {
  size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *text = calloc(size + 1, 1);
  if (text && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL) == CL_SUCCESS)
    cx_log(settings, CLX_LOG_ERROR, text);
  free(text);
}

static clx_status build(struct program *program, struct programs *programs, const struct settings *settings) {
  const struct program_key key = program->key;
  const struct dtype *dst = cx_dtype(key.dst);
  const struct dtype *src = cx_dtype(key.src);
  /* Some drivers print a count of warnings to stderr. */
  char options[SETTING_BYTES];
  snprintf(options, sizeof options,
           "-cl-std=CL1.2 -w -DCOMBINE=%d -DDST_KIND=%d -DDST_SIZE=%d -DSRC_KIND=%d -DSRC_SIZE=%d%s",
           key.combine, dst->kind, dst->size, src->kind, src->size, cx_needs_f64(key) ? " -DUSES_F64" : "");
  const char *source = (const char *)kernels[key.kernel].source;
  cl_int code = CL_SUCCESS;
  cl_program built = clCreateProgramWithSource(programs->context, 1, &source, NULL, &code);
  TRY(cx_driver(code, "clCreateProgramWithSource"));
  clx_status status = CL(clBuildProgram, built, 1, &programs->device, options, NULL, NULL);
  if (status == CLX_OK) {
    program->kernel = clCreateKernel(built, kernels[key.kernel].name, &code);
    status = cx_driver(code, "clCreateKernel");
  } else {
    log_build_failure(built, programs->device, settings);
  }
  clReleaseProgram(built);
  TRY(status);
  programs->builds++;
  char message[SETTING_BYTES];
  snprintf(message, sizeof message, "built %s from %s to %s", kernels[key.kernel].name, src->name, dst->name);
  cx_log(settings, CLX_LOG_INFO, message);
  return CLX_OK;
}

static struct program *find_or_add(struct programs *programs, struct program_key key) {
  for (struct program *program = programs->first; program; program = program->next)
    if (cx_same_program(program->key, key))
      return program;
  struct program *program = calloc(1, sizeof *program);
  if (!program || pthread_mutex_init(&program->lock, NULL) != 0) {
    free(program);
    return NULL;
  }
  program->key = key;
  program->next = programs->first;
  programs->first = program;
  return program;
}

clx_status cx_get_program(struct program **program, struct programs *programs, struct program_key key,
                          const struct settings *settings) {
  pthread_mutex_lock(&programs->lock);
  struct program *found = find_or_add(programs, key);
  pthread_mutex_unlock(&programs->lock);
  if (!found)
    return OUT_OF_MEMORY();
  pthread_mutex_lock(&found->lock);
  const clx_status status = found->kernel ? CLX_OK : build(found, programs, settings);
  pthread_mutex_unlock(&found->lock);
  *program = found;
  return status;
}
