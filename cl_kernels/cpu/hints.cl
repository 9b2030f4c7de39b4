/* What the compiler may offer beyond OpenCL C: hints to the memory system, and vectors at any alignment. */
#ifndef CLINDEX_HINTS_CL
#define CLINDEX_HINTS_CL

#include "common/types.cl"

/* Compilers that go through SPIR know the builtins, but their back ends may not, nor what restrict leaves
 * behind. */
#if defined(__has_builtin) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_builtin(__builtin_prefetch) && __has_builtin(__builtin_nontemporal_store)
#define HAS_HINTS
#endif
#endif

#ifdef HAS_HINTS
#define RESTRICT restrict
#define PREFETCH(address) __builtin_prefetch((const void *)(size_t)(address), 0, 2)
#define PREFETCH_SOON(address) __builtin_prefetch((const void *)(size_t)(address), 0, 3)
#define PREFETCH_NEAR(address) __builtin_prefetch((const void *)(size_t)(address), 1, 3)
#define STREAM(value, address) __builtin_nontemporal_store(value, address)
#else
#define RESTRICT
#define PREFETCH(address) prefetch((global const uchar *)(size_t)(address), 1)
#define PREFETCH_SOON PREFETCH
#define PREFETCH_NEAR PREFETCH
#define STREAM(value, address) (*(address) = (value))
#endif

/* Qualifies elements that must be read singly. A compiler would use a gather instruction, which on some
 * processors takes several times as long. */
#define ONE_BY_ONE volatile

/* The kernels make their own vectors. A compiler that made more, across work-items, would take long. */
#define KERNEL kernel __attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(float16)))

/* Far enough to cover the memory's latency, and near enough to stay in the cache. */
enum { AHEAD_BYTES = 4096 };

INLINE void prefetch_bytes(size_t first, long bytes) {
#pragma clang loop unroll(disable)
  for (size_t line = first & ~(size_t)(LINE_BYTES - 1); line < first + bytes; line += LINE_BYTES)
    PREFETCH(line);
}

/* Streamed stores are weakly ordered on x86, and must be seen before the kernel is reported as finished. */
INLINE void finish_streams(void) {
#if defined(HAS_HINTS) && defined(__x86_64__)
  __builtin_ia32_sfence();
#endif
}

/* The core that is running this, where that can be known. Every processor with AVX has the instruction. */
INLINE uint core_number(uint otherwise) {
  uint number = otherwise;
#if defined(HAS_HINTS) && defined(__AVX__)
  __builtin_ia32_rdtscp(&number);
  number &= 0xfff;
#endif
  return number;
}

/* Defines name2 to name16: vectors that need no alignment. Unlike vloadn, each is surely one access. */
#define LOOSE_VECTOR(name, type, width)                                                                      \
  typedef struct __attribute__((packed)) {                                                                   \
    JOIN(type, width) lanes;                                                                                 \
  } name##width
#define LOOSE_VECTORS(name, type)                                                                            \
  LOOSE_VECTOR(name, type, 2);                                                                               \
  LOOSE_VECTOR(name, type, 4);                                                                               \
  LOOSE_VECTOR(name, type, 8);                                                                               \
  LOOSE_VECTOR(name, type, 16)

#endif
