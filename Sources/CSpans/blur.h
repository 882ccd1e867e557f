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
  for (ptrdiff_t x = 0; x < count; x += 8) {
    /* In fixed point, with 16 more bits. */
    retro_floats here = *(const retro_floats *)(line + x), rise = (*(const retro_floats *)(line + x + 1) - here) * 8388608.0f;
    retro_words starts = (retro_words)__builtin_convertvector(here * 8388608.0f + rise * first_share, retro_integers) + 32768;
    retro_words increments = (retro_words)__builtin_convertvector(rise * (1 / (float)step), retro_integers);
    if (step == 1) *(levels *)(row + x) = __builtin_convertvector(starts >> 16, levels);
    /* Backwards, so that what a short last piece writes too much is replaced by the next level's first. */
    for (ptrdiff_t offset = (step - 1) & ~7; step > 1 && offset >= 0; offset -= 8) {
      retro_words places = (retro_words){0, 1, 2, 3, 4, 5, 6, 7} + (uint32_t)offset;
#pragma unroll
      for (int lane = 0; lane < 8; lane++)
        *(levels *)(row + (x + lane) * step + offset) = __builtin_convertvector((starts[lane] + increments[lane] * places) >> 16, levels);
    }
  }
}

/* Interpolates between two such rows, to whole levels. It writes no more than `count`. */
KERNEL(retro_between, (const uint16_t *upper, const uint16_t *lower, uint16_t share, uint8_t *row, ptrdiff_t count),
       (upper, lower, share, row, count)) {
  typedef uint32_t products __attribute__((ext_vector_type(16)));
  typedef uint8_t levels __attribute__((ext_vector_type(16), aligned(1)));
  products below = __builtin_convertvector((retro_halves)share, products);
  products above = __builtin_convertvector((retro_halves)(uint16_t)~share, products);
  for (ptrdiff_t next = 0; next < count; next += 16) {
    ptrdiff_t x = next + 16 > count && count >= 16 ? count - 16 : next;
    products first = __builtin_convertvector(*(const retro_halves *)(upper + x), products) * above >> 16;
    products second = __builtin_convertvector(*(const retro_halves *)(lower + x), products) * below >> 16;
    retro_halves sum = __builtin_convertvector(first, retro_halves) + __builtin_convertvector(second, retro_halves);
    levels whole = __builtin_convertvector((sum + 65) >> 7, levels);
    if (count >= 16) *(levels *)(row + x) = whole;
    else __builtin_memcpy(row, &whole, count);
  }
}
