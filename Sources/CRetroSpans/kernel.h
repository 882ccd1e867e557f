/* The compositor's innermost loops. They are in C because Swift cannot compile one function twice, for processors with
 * and without AVX2. Every build gives the same bytes, and the compositing loops also match pixman's bytes. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#pragma clang fp contract(off)

#define INLINE static inline __attribute__((always_inline))
#if defined(__x86_64__)
#define KERNEL(name, parameters, arguments) \
  INLINE void name##_body parameters; \
  __attribute__((target("avx2"))) static void name##_avx2 parameters { name##_body arguments; } \
  static void name parameters { \
    if (__builtin_cpu_supports("avx2")) name##_avx2 arguments; \
    else name##_body arguments; \
  } \
  INLINE void name##_body parameters
#else
#define KERNEL(name, parameters, arguments) static void name parameters
#endif

/* Eight premultiplied pixels, and the same bits as 16-bit pairs of channels. Vectors this wide go through macros or
 * pointers, because passing them by value depends on whether AVX is enabled. */
typedef uint32_t retro_words __attribute__((ext_vector_type(8), aligned(1)));
typedef uint16_t retro_halves __attribute__((ext_vector_type(16), aligned(1)));
typedef uint8_t retro_bytes __attribute__((ext_vector_type(8), aligned(1)));
typedef float retro_floats __attribute__((ext_vector_type(8), aligned(1)));
typedef int32_t retro_integers __attribute__((ext_vector_type(8)));
/* Four doubles, and the mask type that comparing them gives, which differs between systems. */
typedef double retro_four __attribute__((ext_vector_type(4)));
typedef __typeof__((retro_four)0 < (retro_four)0) retro_flags;

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) < (b) ? (b) : (a))

/* Without SSE 4, the built-in rounding functions call the C library, so these use integer conversion instead. */
INLINE ptrdiff_t retro_floor(double number) { return (ptrdiff_t)number - ((ptrdiff_t)number > number); }
INLINE ptrdiff_t retro_ceiling(double number) { return (ptrdiff_t)number + ((ptrdiff_t)number < number); }
INLINE double retro_nearest(double number) {
  return (ptrdiff_t)(number + __builtin_copysign(0x1.fffffffffffffp-2, number));
}

/* Rounds eight floats from 0 to 255 to integers. Adding 1.5 * 2^23 leaves the rounded integer in the low bits. */
#define RETRO_ROUNDED(floats) ((retro_words)((floats) + 12582912.0f) & 255)

/* The upper 16 bits of sixteen 16-bit products, which compiles to one instruction. */
typedef uint32_t retro_products __attribute__((ext_vector_type(16)));
#define RETRO_HIGH_PRODUCT(a, b) \
  __builtin_convertvector( \
      __builtin_convertvector(a, retro_products) * __builtin_convertvector(b, retro_products) >> 16, retro_halves)
