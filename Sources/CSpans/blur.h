/* The blur's steps. Each may read and write up to sixteen elements past `count`. */
#include "kernel.h"

/* Sums `taps` rows, `step` apart, by their weights. */
KERNEL(retro_convolve, (const float *source, ptrdiff_t step, const float *weights, ptrdiff_t taps, float *target, ptrdiff_t count),
       (source, step, weights, taps, target, count)) {
  for (ptrdiff_t x = 0; x < count; x += 16) {
    retro_floats left = 0, right = 0;
    for (ptrdiff_t tap = 0; tap < taps; tap++) {
      left += *(const retro_floats *)(source + x + tap * step) * weights[tap];
      right += *(const retro_floats *)(source + x + tap * step + 8) * weights[tap];
    }
    *(retro_floats *)(target + x) = left, *(retro_floats *)(target + x + 8) = right;
  }
}

/* Interpolates `step` levels, in 128ths, from each of `line` towards the next. The first is `first_share` of the way. */
KERNEL(retro_widen, (const float *line, ptrdiff_t count, ptrdiff_t step, float first_share, uint16_t *row),
       (line, count, step, first_share, row)) {
  typedef uint16_t levels __attribute__((ext_vector_type(8), aligned(1)));
  typedef uint64_t pieces __attribute__((ext_vector_type(8)));
  for (ptrdiff_t x = 0; x < count; x += 8) {
    /* In fixed point, with 16 more bits. */
    retro_floats here = *(const retro_floats *)(line + x), rise = (*(const retro_floats *)(line + x + 1) - here) * 8388608.0f;
    retro_words starts = (retro_words)__builtin_convertvector(here * 8388608.0f + rise * first_share, retro_integers) + 32768;
    retro_words increments = (retro_words)__builtin_convertvector(rise * (1 / (float)step), retro_integers);
    if (step == 1) *(levels *)(row + x) = __builtin_convertvector(starts >> 16, levels);
    /* Four levels from each, and backwards, so that what a short last piece writes too much is replaced by the next one's first. */
    for (ptrdiff_t offset = (step - 1) & ~3; step > 1 && offset >= 0; offset -= 4) {
      retro_words first = starts + increments * (uint32_t)offset, third = first + 2 * increments;
      retro_words early = first >> 16 | ((first + increments) & 0xFFFF0000), late = third >> 16 | ((third + increments) & 0xFFFF0000);
      pieces fours = (pieces)__builtin_shufflevector(early, late, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
#pragma unroll
      for (int lane = 0; lane < 8; lane++) __builtin_memcpy(row + (x + lane) * step + offset, &(uint64_t){fours[lane]}, 8);
    }
  }
}

/* Sixteen whole levels from between two such rows. */
INLINE void retro_sixteen_between(const uint16_t *upper, const uint16_t *lower, const volatile retro_halves *shares, uint8_t *row,
                                  ptrdiff_t count) {
  typedef uint8_t levels __attribute__((ext_vector_type(16)));
  retro_halves sum = RETRO_HIGH_PRODUCT(*(const retro_halves *)upper, shares[0]) + RETRO_HIGH_PRODUCT(*(const retro_halves *)lower, shares[1]);
  levels whole = __builtin_convertvector((sum + 65) >> 7, levels);
  __builtin_memcpy(row, &whole, count);
}

/* Interpolates between two such rows. It writes no more than `count`. */
KERNEL(retro_between, (const uint16_t *upper, const uint16_t *lower, uint16_t share, uint8_t *row, ptrdiff_t count),
       (upper, lower, share, row, count)) {
  /* Volatile, or the compiler widens them before the loop, and then has to multiply in 32 bits. */
  const volatile retro_halves shares[] = {(uint16_t)~share, share};
  for (ptrdiff_t x = 0; x < count - 16; x += 16) retro_sixteen_between(upper + x, lower + x, shares, row + x, 16);
  if (count >= 16) retro_sixteen_between(upper + count - 16, lower + count - 16, shares, row + count - 16, 16);
  else retro_sixteen_between(upper, lower, shares, row, count);
}
