/* Computes the coverage of a sheared rounded rectangle by cutting each scanline into trapezoids, or slabs. */
#include "corners.h"

/* The columns of one row in which a side changes the coverage. */
typedef struct {
  ptrdiff_t first, end;
} retro_columns;

/* The integral, up to `x`, of a function that rises linearly from 0 to 1 over the unit interval and is flat outside. */
INLINE double retro_clamp_integral(double x) { return x >= 1 ? x - 0.5 : GREATER(x, 0.0) * x / 2; }

/* Accumulates the area to the right of a straight side in `rises`, which holds the difference between each pixel's
 * coverage and that of the pixel to its left. */
INLINE void retro_add_side(retro_columns *columns, double from, double to, double weight, double *rises,
                           ptrdiff_t width) {
  double near = LESSER(from, to);
  double far = GREATER(from, to);
  double before = 0;
  if (near >= width) return;
  if (far <= 0) {
    *rises += weight;
    *columns = (retro_columns){0, GREATER(columns->end, 1)};
    return;
  }
  ptrdiff_t column = near > 0 ? (ptrdiff_t)near : 0;
  ptrdiff_t last = LESSER(retro_ceiling(far), width - 1);
  columns->first = LESSER(columns->first, column);
  columns->end = GREATER(columns->end, last + 1);
  /* Pixels beyond the side are wholly to its right, so the loop can stop there. */
  for (; column <= last && column < far; column++) {
    double edge = column + 1;
    double coverage = far - near < 1e-6
                          ? LESSER(edge - near, 1.0)
                          : (retro_clamp_integral(edge - near) - retro_clamp_integral(edge - far)) / (far - near);
    rises[column] += (coverage - before) * weight;
    before = coverage;
  }
  if (column <= last) rises[column] += (1 - before) * weight;
}

/* A cursor that writes one scanline of coverage from left to right. Neighbouring pixels are `step` bytes apart. */
typedef struct {
  uint8_t *coverages, coverage;
  ptrdiff_t step, x;
  double level;
} retro_line;

INLINE void retro_carry_on(retro_line *line, ptrdiff_t end) {
  if (line->step == 1 && line->x < end) {
    retro_set(line->coverages + line->x, line->coverage, end - line->x);
    line->x = end;
  }
  for (; line->x < end; line->x++) line->coverages[line->x * line->step] = line->coverage;
}

/* Writes coverage up to the end of `columns` by summing `rises`, and resets the entries that it has summed to zero. */
INLINE void retro_write_side(retro_line *line, retro_columns columns, double *rises) {
  if (columns.end > 0) retro_carry_on(line, columns.first);
  for (; line->x < columns.end; line->x++) {
    line->level += rises[line->x];
    rises[line->x] = 0;
    double level = GREATER(line->level, 0.0);
    line->coverages[line->x * line->step] = line->coverage = LESSER(level, 1.0) * 255 + 0.501;
  }
}

/* The x positions of the left and right sides at height `y`, relative to column `x`. `slope` is how far the sides move
 * for each pixel down. */
typedef struct {
  double left, right;
} retro_sides;

INLINE retro_sides retro_sides_at(retro_box box, double slope, double x, double y) {
  double shift = slope * (y - (box.top + box.bottom) / 2) - x;
  double inset = box.radius == 0 ? 0 : retro_inset(box, y);
  inset = LESSER(inset, (box.right - box.left) / 2);
  return (retro_sides){box.left + shift + inset, box.right + shift - inset};
}

/* Writes the coverage of the `width` by `height` pixels at (`x`, `y`), with a row's pixels `step` bytes apart. A
 * scanline is one slab, or eight where the corners curve. `rises` is scratch memory for `width` doubles. */
KERNEL(retro_cover_leaning,
       (retro_box box, double slope, _Bool is_smooth, int32_t x, int32_t y, ptrdiff_t width, ptrdiff_t height,
        uint8_t *coverages, ptrdiff_t step, ptrdiff_t stride, double *rises),
       (box, slope, is_smooth, x, y, width, height, coverages, step, stride, rises)) {
  __builtin_memset(rises, 0, width * sizeof *rises);
  for (double top = y; top < y + height; top++, coverages += stride) {
    double upper = GREATER(top, box.top);
    double lower = LESSER(top + 1, box.bottom);
    retro_columns left = {width, 0};
    retro_columns right = {width, 0};
    if (!is_smooth && top + 0.5 > box.top && top + 0.5 <= box.bottom) {
      retro_sides sides = retro_sides_at(box, slope, x, top + 0.5);
      double start = retro_floor(sides.left + 0.5);
      double end = retro_floor(sides.right + 0.5);
      retro_add_side(&left, start, start, 1, rises, width);
      retro_add_side(&right, end, end, -1, rises, width);
    } else if (is_smooth && lower > upper) {
      int count = box.radius > 0 && (upper < box.top + box.radius || lower > box.bottom - box.radius) ? 8 : 1;
      double slab = (lower - upper) / count;
      retro_sides above = retro_sides_at(box, slope, x, upper);
      for (int number = 1; number <= count; number++) {
        retro_sides below = retro_sides_at(box, slope, x, upper + slab * number);
        retro_add_side(&left, above.left, below.left, slab, rises, width);
        retro_add_side(&right, above.right, below.right, -slab, rises, width);
        above = below;
      }
    }
    retro_line line = {.coverages = coverages, .step = step};
    retro_write_side(&line, left, rises);
    retro_write_side(&line, right, rises);
    retro_carry_on(&line, width);
  }
}
