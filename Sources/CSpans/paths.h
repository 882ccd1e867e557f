/* The coverage of polygons and of short strokes. */
#include "kernel.h"

/* The columns of a row in which an edge has left something. */
typedef struct {
  int32_t first, last;
} retro_extent;

/* Adds to each cell how much more of its pixel than of the one before lies to the right of a part of an edge. */
INLINE void retro_add_edge(float *cells, retro_extent *extent, float left, float right, float height) {
  int32_t first = left, last = right;
  extent->first = LESSER(extent->first, first), extent->last = GREATER(extent->last, last);
  float rise = first < last ? height / (right - left) : 0;
  for (int32_t x = first; x <= last; x++) {
    float end = x < last ? x + 1 : right, part = x < last ? rise * (end - left) : height, beyond = part * ((left + end) / 2 - x);
    cells[x] += part - beyond, cells[x + 1] += beyond;
    left = end, height -= part;
  }
}

/* Writes the exact area of a polygon to clear shares. No row may cross it more than twice, and its `count` corners, as
 * x and y in turn, lie within the size. `cells` are `width` + 2 zeros a row, and `extents` has room for each row. */
static void retro_cover_polygon(const float *corners, ptrdiff_t count, uint8_t *shares, ptrdiff_t stride, int32_t width,
                                int32_t height, float *cells, retro_extent *extents) {
  for (int32_t y = 0; y < height; y++) extents[y] = (retro_extent){width, -1};
  for (ptrdiff_t index = 0; index < count; index++) {
    const float *from = corners + 2 * index, *to = corners + 2 * ((index + 1) % count);
    if (from[1] == to[1]) continue;
    const float *top = from[1] < to[1] ? from : to, *bottom = top == from ? to : from;
    float sign = top == from ? 1 : -1, run = bottom[0] - top[0], drop = bottom[1] - top[1], x = top[0], y = top[1];
    for (int32_t row = y; y < bottom[1]; row++) {
      float next_y = LESSER(row + 1.0f, bottom[1]), next_x = top[0] + run * ((next_y - top[1]) / drop);
      next_x = LESSER(GREATER(next_x, 0.0f), (float)width);
      retro_add_edge(cells + (ptrdiff_t)row * (width + 2), extents + row, LESSER(x, next_x), GREATER(x, next_x), sign * (next_y - y));
      x = next_x, y = next_y;
    }
  }
  for (ptrdiff_t y = 0; y < height; y++) {
    float area = 0;
    for (int32_t x = extents[y].first, last = LESSER(extents[y].last, width - 1); x <= last; x++) {
      area += cells[y * (width + 2) + x];
      shares[y * stride + x] = LESSER(__builtin_fabsf(area), 1.0f) * 255 + 0.5f;
    }
  }
}

/* Raises the shares to those of a line with round ends, whose `radius` is at least a pixel. */
KERNEL(retro_cover_capsule,
       (float from_x, float from_y, float to_x, float to_y, float radius, uint8_t *shares, ptrdiff_t stride, int32_t width,
        int32_t height),
       (from_x, from_y, to_x, to_y, radius, shares, stride, width, height)) {
  typedef int32_t integers __attribute__((ext_vector_type(8)));
  const retro_floats zero = 0, one = 1, centers = {0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f};
  float run = to_x - from_x, drop = to_y - from_y, slowness = 1 / GREATER(run * run + drop * drop, 1e-12f);
  int32_t left = GREATER(LESSER(from_x, to_x) - radius, 0.0f), right = LESSER(GREATER(from_x, to_x) + radius + 1, (float)width);
  int32_t top = GREATER(LESSER(from_y, to_y) - radius, 0.0f), bottom = LESSER(GREATER(from_y, to_y) + radius + 1, (float)height);
  for (int32_t x = left; x < right; x += 8) {
    retro_floats across = centers + (x - from_x);
    integers is_inside = centers < (float)(width - x);
    for (int32_t y = top; y < bottom; y++) {
      float down = y + 0.5f - from_y;
      retro_floats along = __builtin_elementwise_min(__builtin_elementwise_max((across * run + down * drop) * slowness, zero), one);
      retro_floats off_x = across - along * run, off_y = down - along * drop;
      retro_floats depth = radius + 0.5f - __builtin_elementwise_sqrt(off_x * off_x + off_y * off_y);
      retro_floats share = __builtin_elementwise_min(__builtin_elementwise_max(depth, zero), one);
      retro_bytes *eight = (retro_bytes *)(shares + y * stride + x);
      *eight = __builtin_elementwise_max(
          *eight, __builtin_convertvector(__builtin_convertvector(share * 255 + 0.5f, integers) & is_inside, retro_bytes));
    }
  }
}

/* Raises each share to that of `others`, where that is greater. */
static void retro_keep_greater(uint8_t *shares, ptrdiff_t stride, const uint8_t *others, ptrdiff_t other_stride, ptrdiff_t width,
                               ptrdiff_t height) {
  for (ptrdiff_t y = 0; y < height; y++, shares += stride, others += other_stride) {
    for (ptrdiff_t x = 0; width < 8 && x < width; x++) shares[x] = GREATER(shares[x], others[x]);
    /* The last eight may overlap those before, which does no harm. */
    for (ptrdiff_t x = 0; width >= 8 && x < width; x += 8) {
      retro_bytes *eight = (retro_bytes *)(shares + LESSER(x, width - 8));
      *eight = __builtin_elementwise_max(*eight, *(const retro_bytes *)(others + LESSER(x, width - 8)));
    }
  }
}
