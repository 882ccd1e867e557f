/* Compositing and shading of rows of pixels. */
#pragma once
#include "kernel.h"

/* Eight pixels, with 16 bits for each channel. */
typedef struct {
  retro_halves blue_red, green_alpha;
} retro_channels;

INLINE void retro_split(retro_channels *channels, const retro_words *pixels) {
  channels->blue_red = (retro_halves)*pixels & 255;
  channels->green_alpha = (retro_halves)*pixels >> 8;
}

#define RETRO_JOINED(channels) ((retro_words)(channels).blue_red + ((retro_words)(channels).green_alpha << 8))

/* Multiplies every channel by its pixel's factor divided by 255. `rounding` is added before the result is truncated. */
INLINE void retro_scale(retro_channels *channels, const retro_halves *factors, uint16_t rounding) {
  channels->blue_red = RETRO_HIGH_PRODUCT(channels->blue_red * *factors + rounding, (retro_halves)257);
  channels->green_alpha = RETRO_HIGH_PRODUCT(channels->green_alpha * *factors + rounding, (retro_halves)257);
}

/* Copies the low 16 bits of each of eight words into both halves of that word. */
#define RETRO_BOTH_HALVES(words) \
  __builtin_shufflevector((retro_halves)(words), (retro_halves)(words), 0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12, \
                          14, 14)

/* Composites eight source pixels over eight destination pixels, or overwrites the destination if `is_replacing`. */
INLINE void retro_over(retro_words *pixels, const retro_channels *above, _Bool is_replacing) {
  retro_channels below = {0, 0};
  if (!is_replacing) {
    retro_halves rest = above->green_alpha ^ 255;
    rest = __builtin_shufflevector(rest, rest, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15, 15);
    retro_split(&below, pixels);
    retro_scale(&below, &rest, 128);
  }
  *pixels =
      (retro_words)(above->blue_red + below.blue_red) + ((retro_words)(above->green_alpha + below.green_alpha) << 8);
}

/* The kind of source for a blend. `RETRO_CUT` has no source, and scales the destination by the coverage. A pure colour
 * is opaque, with every channel 0 or 255, as in most glows, shadows and text. */
typedef enum { RETRO_CUT, RETRO_PURE_COLOR, RETRO_OPAQUE_COLOR, RETRO_COLOR, RETRO_COLORS } retro_source;

/* Composites an opaque colour over eight pixels through their coverage. The destination's weight is then simply 255
 * minus the coverage. */
INLINE void retro_opaque_over(retro_words *pixels, uint32_t color, _Bool is_pure, const retro_halves *coverages,
                              uint16_t rounding) {
  retro_channels above, below;
  retro_split(&above, (retro_words[]){(retro_words)color});
  retro_scale(&above, coverages, rounding);
  retro_split(&below, pixels);
  retro_scale(&below, (retro_halves[]){*coverages ^ 255}, 128);
  *pixels = (is_pure ? (retro_words)(*coverages | *coverages << 8) & color : RETRO_JOINED(above)) + RETRO_JOINED(below);
}

INLINE void retro_mix(retro_words *pixels, retro_source source, uint32_t color, const uint32_t *colors,
                      _Bool has_coverage, const uint8_t *coverages, ptrdiff_t x, uint16_t rounding) {
  retro_channels above;
  retro_words given = source == RETRO_CUT      ? *pixels
                      : source == RETRO_COLORS ? *(const retro_words *)(colors + x)
                                               : (retro_words)color;
  retro_split(&above, &given);
  if (has_coverage) {
    uint64_t eight;
    __builtin_memcpy(&eight, coverages + x, 8);
    if (eight == (source == RETRO_CUT ? UINT64_MAX : 0)) return;
    retro_halves factors =
        RETRO_BOTH_HALVES(__builtin_convertvector(*(const retro_bytes *)(coverages + x), retro_integers));
    if (source == RETRO_PURE_COLOR || source == RETRO_OPAQUE_COLOR) {
      retro_opaque_over(pixels, color, source == RETRO_PURE_COLOR, &factors, rounding);
      return;
    }
    retro_scale(&above, &factors, rounding);
  }
  retro_over(pixels, &above, source == RETRO_CUT);
}

/* Rows of pixels, with strides in elements. */
typedef struct {
  uint32_t *pixels;
  ptrdiff_t stride, width, height;
} retro_area;

INLINE void retro_mix_rows(retro_area area, retro_source source, const uint32_t *colors, ptrdiff_t color_stride,
                           _Bool has_coverage, const uint8_t *coverages, ptrdiff_t coverage_stride, uint16_t rounding) {
  ptrdiff_t last = area.width < 8 ? 0 : area.width - 8;
  retro_words is_inside = (retro_words)((retro_words){0, 1, 2, 3, 4, 5, 6, 7} < (uint32_t)area.width);
  uint32_t *row = area.pixels;
  for (ptrdiff_t y = area.height; y > 0; y--, row += area.stride, colors += color_stride) {
    const uint32_t color = *colors;
    /* The last eight pixels may overlap the group before, so they are read first. In a row narrower than eight, the
     * pixels beyond the end keep their values. */
    retro_words old = *(retro_words *)(row + last);
    retro_words end = old;
    retro_mix(&end, source, color, colors, has_coverage, coverages, last, rounding);
#pragma unroll 2
    for (ptrdiff_t x = 0; x < last; x += 8)
      retro_mix((retro_words *)(row + x), source, color, colors, has_coverage, coverages, x, rounding);
    *(retro_words *)(row + last) = (end & is_inside) | (old & ~is_inside);
    if (has_coverage) coverages += coverage_stride;
  }
}

/* The padding, in bytes, that must follow any buffer of pixels or coverage, because rows are read eight pixels at a
 * time. */
enum { retro_slack = 32 };

/* Composites one colour for each row, or one for each pixel, over an area. `coverages` may be NULL. */
KERNEL(retro_blend,
       (retro_area area, const uint32_t *colors, ptrdiff_t color_stride, _Bool is_one_color, const uint8_t *coverages,
        ptrdiff_t coverage_stride, uint16_t rounding),
       (area, colors, color_stride, is_one_color, coverages, coverage_stride, rounding)) {
  _Bool is_opaque = is_one_color && color_stride == 0 && *colors >> 24 == 255;
  _Bool is_pure = is_opaque && *colors == (*colors & 0x01010101) * 255;
  if (is_pure && coverages) retro_mix_rows(area, RETRO_PURE_COLOR, colors, 0, 1, coverages, coverage_stride, rounding);
  else if (is_opaque && coverages)
    retro_mix_rows(area, RETRO_OPAQUE_COLOR, colors, 0, 1, coverages, coverage_stride, rounding);
  else if (is_one_color && coverages)
    retro_mix_rows(area, RETRO_COLOR, colors, color_stride, 1, coverages, coverage_stride, rounding);
  else if (is_one_color) retro_mix_rows(area, RETRO_COLOR, colors, color_stride, 0, NULL, 0, rounding);
  else if (coverages) retro_mix_rows(area, RETRO_COLORS, colors, color_stride, 1, coverages, coverage_stride, rounding);
  else retro_mix_rows(area, RETRO_COLORS, colors, color_stride, 0, NULL, 0, rounding);
}

/* Multiplies each pixel by its coverage. */
KERNEL(retro_cut, (retro_area area, const uint8_t *coverages, ptrdiff_t coverage_stride, uint16_t rounding),
       (area, coverages, coverage_stride, rounding)) {
  retro_mix_rows(area, RETRO_CUT, area.pixels, 0, 1, coverages, coverage_stride, rounding);
}

/* Fills each row with that row's one colour. */
KERNEL(retro_fill, (retro_area area, const uint32_t *colors, ptrdiff_t color_stride), (area, colors, color_stride)) {
  const retro_integers is_inside = (retro_integers){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)area.width;
  uint32_t *row = area.pixels;
  for (ptrdiff_t y = area.height; y > 0; y--, row += area.stride, colors += color_stride) {
    const retro_words color = *colors;
#pragma unroll 4
    for (ptrdiff_t x = 0; x < area.width - 8; x += 8) *(retro_words *)(row + x) = color;
    if (area.width >= 8) *(retro_words *)(row + area.width - 8) = color;
    else *(retro_words *)row = is_inside ? color : *(retro_words *)row;
  }
}

/* Rows of bytes. */
typedef struct {
  void *first;
  ptrdiff_t stride;
} retro_rows;

/* Copies rows in chunks of `piece` bytes. A row's first and last chunks overlap the aligned chunks between them. */
INLINE void retro_copy_pieces(retro_rows target, const void *source, ptrdiff_t stride, ptrdiff_t count,
                              ptrdiff_t height, ptrdiff_t piece) {
  for (uint8_t *row = target.first; height > 0; height--, row += target.stride, source += stride) {
    __builtin_memcpy(row, source, piece);
#pragma nounroll
    for (ptrdiff_t x = piece - (uintptr_t)row % piece; x < count - piece; x += piece)
      __builtin_memcpy(row + x, source + x, piece);
    __builtin_memcpy(row + count - piece, source + count - piece, piece);
  }
}

/* Copies `height` rows of `count` bytes, and touches nothing beyond them. Most rows are too short to be worth a call to
 * `memcpy` each. */
KERNEL(retro_copy, (retro_rows target, const void *source, ptrdiff_t stride, ptrdiff_t count, ptrdiff_t height),
       (target, source, stride, count, height)) {
  if (count >= 1024)
    for (ptrdiff_t y = 0; y < height; y++)
      __builtin_memcpy(target.first + y * target.stride, source + y * stride, count);
  else if (count >= 32) retro_copy_pieces(target, source, stride, count, height, 32);
  else if (count >= 16) retro_copy_pieces(target, source, stride, count, height, 16);
  else if (count >= 4) retro_copy_pieces(target, source, stride, count, height, 4);
  else if (count >= 1) retro_copy_pieces(target, source, stride, count, height, 1);
}

/* An inline `memset`. A real call would force the calling kernel to spill all its vector registers. */
INLINE void retro_set(uint8_t *bytes, uint8_t value, ptrdiff_t count) {
  if (count >= 16) {
#pragma nounroll
    for (ptrdiff_t x = 0; x < count; x += 16) __builtin_memset_inline(bytes + LESSER(x, count - 16), value, 16);
  } else if (count >= 4) {
    ptrdiff_t middle = count >= 8 ? 4 : 0;
    __builtin_memset_inline(bytes, value, 4);
    __builtin_memset_inline(bytes + middle, value, 4);
    __builtin_memset_inline(bytes + count - 4 - middle, value, 4);
    __builtin_memset_inline(bytes + count - 4, value, 4);
  } else if (count > 0) {
    bytes[0] = bytes[count / 2] = bytes[count - 1] = value;
  }
}

/* A gradient between two stops, whose colours are straight red, green, blue and alpha from 0 to 1. */
typedef float retro_color __attribute__((ext_vector_type(4)));
typedef struct {
  double slope, base, start, length;
  retro_color first, rise;
} retro_gradient;

#define RETRO_LEVELS(channels) RETRO_ROUNDED((channels)*255)

/* Writes `count` premultiplied gradient pixels from the column `first` on, and may overwrite up to seven more. */
KERNEL(retro_shade, (retro_gradient gradient, int32_t first, int32_t count, uint32_t *row),
       (gradient, first, count, row)) {
  typedef double eight __attribute__((ext_vector_type(8)));
  eight columns = (eight){0, 1, 2, 3, 4, 5, 6, 7} + first;
  for (ptrdiff_t x = 0; x < count; x += 8, columns += 8) {
    retro_floats fraction = __builtin_convertvector(
        (gradient.slope * columns + gradient.base - gradient.start) / gradient.length, retro_floats);
    retro_floats alpha = gradient.first.w + gradient.rise.w * fraction;
    *(retro_words *)(row + x) = RETRO_LEVELS(alpha) << 24 |
                                RETRO_LEVELS((gradient.first.x + gradient.rise.x * fraction) * alpha) << 16 |
                                RETRO_LEVELS((gradient.first.y + gradient.rise.y * fraction) * alpha) << 8 |
                                RETRO_LEVELS((gradient.first.z + gradient.rise.z * fraction) * alpha);
  }
}
