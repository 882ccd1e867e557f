/* A separable blur of alpha on a coarse grid. Its passes may read and write up to sixteen elements past `count`. */
#include "kernel.h"

typedef struct {
  ptrdiff_t x, y, width, height;
} retro_rect;

/* A blur kernel of 2 * `radius` + 1 weights. A coarse pixel is `step` frame pixels wide and high. */
typedef struct {
  const float *weights;
  ptrdiff_t radius, step;
} retro_filter;

/* A frame pixel's position on one axis of the coarse grid: the coarse pixel whose centre is at or before the frame
 * pixel's centre, and the fraction of the way to the next coarse pixel. */
typedef struct {
  ptrdiff_t index;
  float fraction;
} retro_place;

INLINE retro_place retro_place_of(ptrdiff_t pixel, ptrdiff_t step) {
  double position = (pixel + 0.5) / step - 0.5;
  ptrdiff_t index = retro_floor(position + 1e-9);
  return (retro_place){index, position - index};
}

/* Writes the weighted sum of `taps` rows that start `step` floats apart. */
INLINE void retro_convolve(const float *source, ptrdiff_t step, const float *weights, ptrdiff_t taps, float *target,
                           ptrdiff_t count) {
  for (ptrdiff_t x = 0; x < count; x += 16) {
    retro_floats left = 0;
    retro_floats right = 0;
    const float *row = source + x;
    for (ptrdiff_t tap = 0; tap < taps; tap++, row += step) {
      left += *(const retro_floats *)row * weights[tap];
      right += *(const retro_floats *)(row + 8) * weights[tap];
    }
    *(retro_floats *)(target + x) = left;
    *(retro_floats *)(target + x + 8) = right;
  }
}

/* Upsamples a row: interpolates `step` values from each element of `line` towards the next, the first of them at
 * `first_fraction` of the way. The results are in 128ths of an alpha level. */
INLINE void retro_widen(const float *line, ptrdiff_t count, ptrdiff_t step, float first_fraction, uint16_t *row) {
  typedef uint16_t levels __attribute__((ext_vector_type(8), aligned(1)));
  typedef uint64_t pieces __attribute__((ext_vector_type(8)));
  for (ptrdiff_t x = 0; x < count; x += 8) {
    /* Fixed point, with 16 more fractional bits than the results. */
    retro_floats here = *(const retro_floats *)(line + x);
    retro_floats rise = (*(const retro_floats *)(line + x + 1) - here) * 8388608.0f;
    retro_words starts =
        (retro_words) __builtin_convertvector(here * 8388608.0f + rise * first_fraction, retro_integers) + 32768;
    retro_words increments = (retro_words) __builtin_convertvector(rise * (1 / (float)step), retro_integers);
    if (step == 1) *(levels *)(row + x) = __builtin_convertvector(starts >> 16, levels);
    /* Each element's values are written four at a time, last group first. If `step` is no multiple of four, the last
     * group writes too far, and the next element's first group then overwrites the excess. */
    for (ptrdiff_t offset = (step - 1) & ~3; step > 1 && offset >= 0; offset -= 4) {
      retro_words first = starts + increments * (uint32_t)offset;
      retro_words third = first + 2 * increments;
      retro_words early = first >> 16 | ((first + increments) & 0xFFFF0000);
      retro_words late = third >> 16 | ((third + increments) & 0xFFFF0000);
      pieces fours = (pieces)__builtin_shufflevector(early, late, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
#pragma unroll
      for (int lane = 0; lane < 8; lane++)
        __builtin_memcpy(row + (x + lane) * step + offset, &(uint64_t){fours[lane]}, 8);
    }
  }
}

/* Interpolates up to sixteen 8-bit alpha levels between two rows from `retro_widen`. */
INLINE void retro_sixteen_between(const uint16_t *upper, const uint16_t *lower, const volatile retro_halves *fractions,
                                  uint8_t *row, ptrdiff_t count) {
  typedef uint8_t levels __attribute__((ext_vector_type(16)));
  retro_halves sum = RETRO_HIGH_PRODUCT(*(const retro_halves *)upper, fractions[0]) +
                     RETRO_HIGH_PRODUCT(*(const retro_halves *)lower, fractions[1]);
  levels whole = __builtin_convertvector((sum + 65) >> 7, levels);
  __builtin_memcpy(row, &whole, count);
}

/* Interpolates between two rows from `retro_widen`, by `fraction` / 65535. Writes no more than `count` bytes. */
INLINE void retro_between(const uint16_t *upper, const uint16_t *lower, uint16_t fraction, uint8_t *row,
                          ptrdiff_t count) {
  /* Without `volatile`, the compiler widens these weights before the loop and then has to multiply in 32 bits. */
  const volatile retro_halves fractions[] = {(uint16_t)~fraction, fraction};
  for (ptrdiff_t x = 0; x < count - 16; x += 16) retro_sixteen_between(upper + x, lower + x, fractions, row + x, 16);
  if (count >= 16) retro_sixteen_between(upper + count - 16, lower + count - 16, fractions, row + count - 16, 16);
  else retro_sixteen_between(upper, lower, fractions, row, count);
}

/* The stride of a scratch row in floats: whole vectors, with padding for accesses that run past the row's end. */
INLINE ptrdiff_t retro_pitch(retro_rect coarse) { return (coarse.width + 24) & ~15; }

/* The number of floats of scratch memory that `retro_blur` needs. */
INLINE ptrdiff_t retro_blur_room(retro_filter filter, retro_rect area, retro_rect coarse) {
  return (area.height + 2 + filter.step) * retro_pitch(coarse) + 2 * filter.radius + 8;
}

/* Blurs the alpha of `pixels` and writes it to `coverages`. `pixels` holds `area` of the coarse grid, and the rest of
 * the grid counts as transparent. `coverages` holds `rect`, in frame pixels, which is interpolated from the coarse
 * pixels in `coarse`. */
KERNEL(retro_blur,
       (retro_filter filter, const uint32_t *pixels, ptrdiff_t stride, retro_rect area, retro_rect coarse,
        retro_rect rect, uint8_t *coverages, ptrdiff_t coverage_stride, float *room),
       (filter, pixels, stride, area, coarse, rect, coverages, coverage_stride, room)) {
  const ptrdiff_t radius = filter.radius;
  const ptrdiff_t step = filter.step;
  const ptrdiff_t pitch = retro_pitch(coarse);
  float *across = room;
  float *line = across + area.height * pitch;
  float *padded = line + pitch;
  __builtin_memset(line, 0, (2 * pitch + 2 * radius) * sizeof *line);
  for (ptrdiff_t y = 0; y < area.height; y++, pixels += stride) {
    for (int32_t x = 0; x < area.width; x += 8) {
      retro_integers is_inside = (retro_integers){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)area.width - x;
      retro_integers alphas = (retro_integers)(*(const retro_words *)(pixels + x) >> 24) & is_inside;
      *(retro_floats *)(padded + area.x - coarse.x + radius + x) = __builtin_convertvector(alphas, retro_floats);
    }
    retro_convolve(padded, 1, filter.weights, 2 * radius + 1, across + y * pitch, coarse.width);
  }

  uint16_t *upper = (uint16_t *)(padded + pitch + 2 * radius);
  uint16_t *lower = upper + pitch * step;
  const ptrdiff_t skipped = rect.x - coarse.x * step - step / 2;
  const float first_fraction = retro_place_of(step / 2, step).fraction;
  for (ptrdiff_t y = rect.y, next = coarse.y; y < rect.y + rect.height; y++, coverages += coverage_stride) {
    const retro_place place = retro_place_of(y, step);
    for (; next <= place.index + 1; next++) {
      uint16_t *spare = upper;
      upper = lower;
      lower = spare;
      ptrdiff_t first = GREATER(next - radius, area.y);
      ptrdiff_t end = LESSER(next + radius + 1, area.y + area.height);
      retro_convolve(across + (first - area.y) * pitch, pitch, filter.weights + first - next + radius, end - first,
                     line, coarse.width);
      retro_widen(line, coarse.width - 1, step, first_fraction, lower);
    }
    retro_between(upper + skipped, lower + skipped, GREATER(place.fraction, 0.0f) * 65535, coverages, rect.width);
  }
}
