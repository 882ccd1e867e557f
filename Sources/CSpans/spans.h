/* Compositing and shading of rows of pixels. */
#include "kernel.h"

/* Multiplies every channel by its pixel's factor over 255. `rounding` is added before the fraction is dropped. */
INLINE void retro_scale(retro_words *pixels, const retro_words *factors, uint16_t rounding) {
  retro_halves both = (retro_halves)(*factors | *factors << 16), channels = (retro_halves)*pixels;
  retro_halves low = (channels & 255) * both + rounding, high = (channels >> 8) * both + rounding;
  *pixels = (retro_words)((low + (low >> 8)) >> 8 | ((high + (high >> 8)) & 0xFF00));
}

typedef enum { RETRO_CUT, RETRO_COLOR, RETRO_COLORS } retro_source;

INLINE void retro_mix(retro_words *below, retro_source source, const uint32_t *colors, const uint8_t *shares, uint16_t rounding) {
  retro_words above = source == RETRO_CUT ? *below : source == RETRO_COLOR ? (retro_words)*colors : *(const retro_words *)colors;
  if (shares) {
    uint64_t eight;
    __builtin_memcpy(&eight, shares, 8);
    if (eight == (source == RETRO_CUT ? UINT64_MAX : 0)) return;
    retro_words factors = __builtin_convertvector(*(const retro_bytes *)shares, retro_words);
    retro_scale(&above, &factors, rounding);
  }
  retro_words rest = ~above >> 24;
  if (source != RETRO_CUT) retro_scale(below, &rest, 128);
  *below = source == RETRO_CUT ? above : *below + above;
}

/* Rows of pixels, with strides in elements. */
typedef struct {
  uint32_t *pixels;
  ptrdiff_t stride, width, height;
} retro_area;

INLINE void retro_mix_rows(retro_area area, retro_source source, const uint32_t *colors, ptrdiff_t color_stride,
                           const uint8_t *shares, ptrdiff_t share_stride, uint16_t rounding) {
  ptrdiff_t step = source == RETRO_COLORS, last = area.width < 8 ? 0 : area.width - 8;
  retro_words is_inside = (retro_words)((retro_words){0, 1, 2, 3, 4, 5, 6, 7} < (uint32_t)area.width);
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = area.pixels + y * area.stride;
    const uint32_t *row_colors = colors + y * color_stride;
    const uint8_t *row_shares = shares ? shares + y * share_stride : NULL;
    /* The last eight may overlap those before, so they are read first. A narrow row keeps what lies beyond it. */
    retro_words old = *(retro_words *)(row + last), end = old;
    retro_mix(&end, source, row_colors + last * step, shares ? row_shares + last : NULL, rounding);
    for (ptrdiff_t x = 0; x < last; x += 8)
      retro_mix((retro_words *)(row + x), source, row_colors + x * step, shares ? row_shares + x : NULL, rounding);
    *(retro_words *)(row + last) = (end & is_inside) | (old & ~is_inside);
  }
}

/* The bytes that must follow any buffer of pixels or shares, because rows are read eight at a time. */
enum { retro_slack = 32 };

/* Composites one colour for each row, or one for each pixel, over an area. `shares` may be NULL. */
KERNEL(retro_blend,
       (retro_area area, const uint32_t *colors, ptrdiff_t color_stride, _Bool is_one_color, const uint8_t *shares,
        ptrdiff_t share_stride, uint16_t rounding),
       (area, colors, color_stride, is_one_color, shares, share_stride, rounding)) {
  if (is_one_color && shares) retro_mix_rows(area, RETRO_COLOR, colors, color_stride, shares, share_stride, rounding);
  else if (is_one_color) retro_mix_rows(area, RETRO_COLOR, colors, color_stride, NULL, 0, rounding);
  else if (shares) retro_mix_rows(area, RETRO_COLORS, colors, color_stride, shares, share_stride, rounding);
  else retro_mix_rows(area, RETRO_COLORS, colors, color_stride, NULL, 0, rounding);
}

/* Keeps of each pixel its share. */
KERNEL(retro_cut, (retro_area area, const uint8_t *shares, ptrdiff_t share_stride, uint16_t rounding),
       (area, shares, share_stride, rounding)) {
  if (shares) retro_mix_rows(area, RETRO_CUT, area.pixels, 0, shares, share_stride, rounding);
}

/* Replaces each row by its one colour. */
KERNEL(retro_fill, (retro_area area, const uint32_t *colors, ptrdiff_t color_stride), (area, colors, color_stride)) {
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = area.pixels + y * area.stride, color = colors[y * color_stride];
    for (ptrdiff_t x = 0; x + 8 < area.width; x += 8) *(retro_words *)(row + x) = color;
    if (area.width >= 8) *(retro_words *)(row + area.width - 8) = color;
    for (ptrdiff_t x = 0; x < 7 && area.width < 8; x++) row[x] = x < area.width ? color : row[x];
  }
}

/* A gradient between two stops, whose colours are straight red, green, blue and alpha from 0 to 1. */
typedef float retro_color __attribute__((ext_vector_type(4)));
typedef struct {
  double slope, base, start, length;
  retro_color first, rise;
} retro_ramp;

INLINE uint32_t retro_level(float channel) {
  /* Adding 1.5 * 2^23 leaves the rounded whole number in the low bits. */
  union { float number; uint32_t bits; } sum = {channel * 255 + 12582912.0f};
  return sum.bits & 255;
}

KERNEL(retro_shade, (retro_ramp ramp, int32_t first, int32_t count, uint32_t *row), (ramp, first, count, row)) {
  for (int32_t i = 0; i < count; i++) {
    float share = (ramp.slope * (first + i) + ramp.base - ramp.start) / ramp.length, alpha = ramp.first.w + ramp.rise.w * share;
    row[i] = retro_level(alpha) << 24 | retro_level((ramp.first.x + ramp.rise.x * share) * alpha) << 16 |
             retro_level((ramp.first.y + ramp.rise.y * share) * alpha) << 8 | retro_level((ramp.first.z + ramp.rise.z * share) * alpha);
  }
}
