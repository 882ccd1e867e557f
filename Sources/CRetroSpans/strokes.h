/* The coverage of short strokes. */
#include "kernel.h"

/* Clamps by comparison, which takes one instruction. The built-in minimum takes three, because it handles NaN. */
#define RETRO_CLAMPED(numbers, most) LESSER(GREATER(numbers, (retro_floats)0), (retro_floats)(most))

/* Merges the coverage of a line with round caps into a mask by taking the maximum. `radius` is at least a pixel. */
KERNEL(retro_cover_capsule,
       (float from_x, float from_y, float to_x, float to_y, float radius, uint8_t *coverages, ptrdiff_t stride,
        int32_t width, int32_t height),
       (from_x, from_y, to_x, to_y, radius, coverages, stride, width, height)) {
  const retro_floats centers = {0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f};
  float run = to_x - from_x;
  float drop = to_y - from_y;
  float slowness = 1 / GREATER(run * run + drop * drop, 1e-12f);
  int32_t left = GREATER(LESSER(from_x, to_x) - radius, 0.0f);
  int32_t right = LESSER(GREATER(from_x, to_x) + radius + 1, (float)width);
  int32_t top = GREATER(LESSER(from_y, to_y) - radius, 0.0f);
  int32_t bottom = LESSER(GREATER(from_y, to_y) + radius + 1, (float)height);
  for (int32_t x = left; x < right; x += 8) {
    retro_floats across = centers + (x - from_x);
    retro_integers is_inside = centers < (float)(width - x);
    for (int32_t y = top; y < bottom; y++) {
      float down = y + 0.5f - from_y;
      retro_floats along = RETRO_CLAMPED((across * run + down * drop) * slowness, 1);
      retro_floats off_x = across - along * run;
      retro_floats off_y = down - along * drop;
      retro_floats depth = radius + 0.5f - __builtin_elementwise_sqrt(off_x * off_x + off_y * off_y);
      retro_floats coverage = RETRO_CLAMPED(depth, 1);
      retro_bytes *eight = (retro_bytes *)(coverages + y * stride + x);
      *eight = __builtin_elementwise_max(
          *eight, __builtin_convertvector(__builtin_convertvector(coverage * 255 + 0.5f, retro_integers) & is_inside,
                                          retro_bytes));
    }
  }
}

/* Sets each coverage value to the maximum of itself and the matching value in `others`. */
static void retro_keep_greater(uint8_t *coverages, ptrdiff_t stride, const uint8_t *others, ptrdiff_t other_stride,
                               ptrdiff_t width, ptrdiff_t height) {
  for (ptrdiff_t y = 0; y < height; y++, coverages += stride, others += other_stride) {
    for (ptrdiff_t x = 0; width < 8 && x < width; x++) coverages[x] = GREATER(coverages[x], others[x]);
    /* The last eight may overlap those before, which does no harm. */
    for (ptrdiff_t x = 0; width >= 8 && x < width; x += 8) {
      retro_bytes *eight = (retro_bytes *)(coverages + LESSER(x, width - 8));
      *eight = __builtin_elementwise_max(*eight, *(const retro_bytes *)(others + LESSER(x, width - 8)));
    }
  }
}
