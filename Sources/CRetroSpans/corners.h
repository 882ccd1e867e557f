/* Computes the coverage of a rounded rectangle analytically, four pixels at a time. */
#pragma once
#include "spans.h"

/* Adds to `cut` the area of the rectangle u[0] ... u[1] by v[0] ... v[1] that lies outside a corner's circle. The
 * coordinates are measured outwards from the circle's centre. */
INLINE void retro_cut_corner(retro_four *cut, const retro_four u[2], const retro_four v[2], double radius) {
  const retro_four none = 0;
  const retro_four square = radius * radius;
  const retro_four u0 = u[0];
  const retro_four u1 = u[1];
  const retro_four v0 = v[0];
  const retro_four v1 = v[1];
  retro_flags is_cut = (u1 > u0) & (v1 > v0) & (u1 * u1 + v1 * v1 > square);
  if (!__builtin_reduce_or(is_cut)) return;
  retro_flags enters_at_top = u0 * u0 + v1 * v1 < square;
  retro_flags exits_at_side = u1 * u1 + v0 * v0 < square;
  retro_four entry = square - (enters_at_top ? v1 * v1 : u0 * u0);
  retro_four exit = square - (exits_at_side ? u1 * u1 : v0 * v0);
  entry = __builtin_elementwise_sqrt(GREATER(entry, none));
  exit = __builtin_elementwise_sqrt(GREATER(exit, none));
  retro_four entry_u = enters_at_top ? entry : u0;
  retro_four entry_v = enters_at_top ? v1 : entry;
  retro_four exit_u = exits_at_side ? u1 : exit;
  retro_four exit_v = exits_at_side ? exit : v0;
  retro_four chord = (exit_u - entry_u) * (exit_u - entry_u) + (exit_v - entry_v) * (exit_v - entry_v);
  /* The area between the chord and the arc, from a series expansion. */
  retro_four sliver = chord * __builtin_elementwise_sqrt(chord) / (12 * radius) * (1 + 0.09 * chord / square);
  retro_four whole = (u1 - u0) * (v1 - v0);
  retro_four part = whole - (entry_u - u0) * (v1 - v0) - (exit_u - entry_u) * ((entry_v + exit_v) / 2 - v0) - sliver;
  *cut += is_cut ? (u0 * u0 + v0 * v0 < square ? part : whole) : none;
}

typedef struct {
  double left, top, right, bottom, radius;
} retro_box;
typedef struct {
  int32_t x, y;
  uint8_t *coverage;
} retro_pixel;

/* Computes the coverage of each listed pixel, and writes it through that pixel's pointer. */
INLINE void retro_cover_pixels(retro_box box, const retro_pixel *pixels, ptrdiff_t count) {
  const retro_four none = 0;
  const retro_four all = 1;
  const retro_four left = box.left;
  const retro_four top = box.top;
  const retro_four right = box.right;
  const retro_four bottom = box.bottom;
  const retro_four middle_x = (left + right) / 2;
  const retro_four middle_y = (top + bottom) / 2;
  const retro_four west = left + box.radius;
  const retro_four east = right - box.radius;
  const retro_four north = top + box.radius;
  const retro_four south = bottom - box.radius;
  const retro_four west_end = LESSER(middle_x, west);
  const retro_four east_end = GREATER(middle_x, east);
  const retro_four north_end = LESSER(middle_y, north);
  const retro_four south_end = GREATER(middle_y, south);
  for (ptrdiff_t start = 0; start < count; start += 4) {
    const retro_pixel *a = pixels + start;
    const retro_pixel *b = pixels + LESSER(start + 1, count - 1);
    const retro_pixel *c = pixels + LESSER(start + 2, count - 1);
    const retro_pixel *d = pixels + LESSER(start + 3, count - 1);
    retro_four x = {a->x, b->x, c->x, d->x};
    retro_four y = {a->y, b->y, c->y, d->y};
    retro_four first = GREATER(x, left);
    retro_four last = LESSER(x + 1, right);
    retro_four upper = GREATER(y, top);
    retro_four lower = LESSER(y + 1, bottom);
    retro_four area = (last - first) * (lower - upper);
    /* Subtracts the area that each corner cuts off. The loops repeat only for a pixel that straddles the box's middle,
     * and so can touch more than one corner. */
    retro_flags is_west = first < west_end;
    retro_flags is_east = ~is_west;
    do {
      retro_flags is_north = upper < north_end;
      retro_flags is_south = ~is_north;
      retro_four u[] = {is_west ? west - LESSER(last, west_end) : GREATER(first, east_end) - east,
                        is_west   ? west - first
                        : is_east ? last - east
                                  : -all};
      retro_four cut = 0;
      do {
        retro_four v[] = {is_north ? north - LESSER(lower, north_end) : GREATER(upper, south_end) - south,
                          is_north   ? north - upper
                          : is_south ? lower - south
                                     : -all};
        retro_cut_corner(&cut, u, v, box.radius);
        is_south = is_north & (lower > south_end);
        is_north = 0;
      } while (__builtin_reduce_or(is_south));
      area -= cut;
      is_east = is_west & (last > east_end);
      is_west = 0;
    } while (__builtin_reduce_or(is_east));
    area = GREATER(area, none);
    area = LESSER(area, all) * 255 + 0.5;
    *a->coverage = area.x;
    *b->coverage = area.y;
    *c->coverage = area.z;
    *d->coverage = area.w;
  }
}

/* Returns how far the rounded corners move the outline in from the left and right sides at height `y`. */
INLINE double retro_inset(retro_box box, double y) {
  double rise = box.radius - LESSER(y - box.top, box.bottom - y);
  double square = box.radius * box.radius - rise * rise;
  return rise > 0 ? box.radius - __builtin_elementwise_sqrt(GREATER(square, 0.0)) : 0;
}

/* Away from the corners, a pixel's coverage is its horizontal coverage times its vertical coverage. */
INLINE void retro_cover_straight(retro_box box, int32_t x, int32_t y, ptrdiff_t width, ptrdiff_t height,
                                 uint8_t *coverages, ptrdiff_t stride) {
  for (ptrdiff_t row = 0, alike; row < height; row += alike) {
    uint8_t *line = coverages + row * stride;
    double down = GREATER(LESSER((double)(y + row + 1), box.bottom) - GREATER((double)(y + row), box.top), 0.0);
    ptrdiff_t start = 0;
    ptrdiff_t end = width;
    while (start < end && (x + start < box.left || x + end > box.right)) {
      ptrdiff_t column = x + start < box.left ? start++ : --end;
      double across = LESSER((double)(x + column + 1), box.right) - GREATER((double)(x + column), box.left);
      line[column] = GREATER(across, 0.0) * down * 255 + 0.5;
    }
    if (start < end) __builtin_memset(line + start, down * 255 + 0.5, end - start);
    alike = down == 1 ? LESSER(retro_floor(box.bottom) - y, height) - row : 1;
    if (alike > 1) retro_copy((retro_rows){line + stride, stride}, line, 0, width, alike - 1);
  }
}

/* Writes the coverage of the `width` by `height` pixels at (`x`, `y`). Only the pixels that the outline crosses are
 * computed one by one; the rest are filled as spans. */
KERNEL(retro_cover,
       (retro_box box, int32_t x, int32_t y, ptrdiff_t width, ptrdiff_t height, uint8_t *coverages, ptrdiff_t stride),
       (box, x, y, width, height, coverages, stride)) {
  if (box.radius == 0 || (x >= box.left + box.radius && x + width <= box.right - box.radius) ||
      (y >= box.top + box.radius && y + height <= box.bottom - box.radius)) {
    retro_cover_straight(box, x, y, width, height, coverages, stride);
    return;
  }
  /* If the box's middle lies on a pixel's edge or centre, the lower rows are copied from their mirror images above. */
  double middle = (box.top + box.bottom) / 2;
  ptrdiff_t mirror = (ptrdiff_t)(2 * middle) == 2 * middle ? (ptrdiff_t)(2 * middle) - 1 - 2 * (ptrdiff_t)y : -1;
  ptrdiff_t count = 0;
  retro_pixel crossed[64];
  double below = 0;
  double last = -__builtin_inf();
  for (ptrdiff_t row = 0; row < height; row++) {
    if (mirror - row >= 0 && mirror - row < row) continue;
    uint8_t *line = coverages + row * stride;
    double upper = GREATER((double)(y + row), box.top);
    double lower = LESSER((double)(y + row + 1), box.bottom);
    retro_set(line, 0, width);
    if (lower <= upper) continue;
    double above = upper == last ? below : retro_inset(box, upper);
    below = retro_inset(box, lower);
    last = lower;
    double most = GREATER(above, below);
    double least = middle <= upper ? above : middle >= lower ? below : retro_inset(box, middle);
    /* The first and third values are rounded down. The other two are negated around the floor, which rounds them up. */
    const retro_four none = 0;
    const retro_four all = width;
    const retro_four signs = {1, -1, 1, -1};
    retro_four places = {box.left + least, box.left + most, box.right - most, box.right - least};
    places = __builtin_elementwise_floor(places * signs) * signs - x;
    places = GREATER(places, none);
    places = LESSER(places, all);
    ptrdiff_t start = places.x;
    ptrdiff_t end = GREATER(places.x, places.w);
    ptrdiff_t solid_start = LESSER((ptrdiff_t)places.y, end);
    ptrdiff_t solid_end = GREATER(solid_start, LESSER((ptrdiff_t)places.z, end));
    retro_set(line + solid_start, (lower - upper) * 255 + 0.5, solid_end - solid_start);
    for (ptrdiff_t column = start == solid_start ? solid_end : start; column < end;) {
      if (count == 64) {
        retro_cover_pixels(box, crossed, count);
        count = 0;
      }
      crossed[count++] = (retro_pixel){x + column, y + row, line + column};
      if (++column == solid_start) column = solid_end;
    }
  }
  retro_cover_pixels(box, crossed, count);
  ptrdiff_t copy = GREATER(mirror / 2 + 1, 0);
  ptrdiff_t copies = LESSER(height, mirror + 1) - copy;
  if (copies > 0)
    retro_copy((retro_rows){coverages + copy * stride, stride}, coverages + (mirror - copy) * stride, -stride,
               width, copies);
}
