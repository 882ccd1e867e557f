/* The coverage of polygons and of short strokes. */
#include "kernel.h"

/* Comparing takes one instruction, where the built-in minimum takes three to sort out what is not a number. */
#define RETRO_CLAMPED(numbers, most) LESSER(GREATER(numbers, (retro_floats)0), (retro_floats)(most))

/* The part of an edge that lies in one row, over `run` columns. `height` is in levels, and has the sign of its side, as
 * has `bend`, which is half of that for each column. */
typedef struct { float left, run, height, bend; } retro_part;

/* A way down one side of a polygon, which has come to `y` on the edge that ends at the corner `next`. */
typedef struct {
  ptrdiff_t next, step;
  float y, start_x, start_y, end_y, slope, bend;
} retro_side;

/* Goes `height` further down the same edge. */
INLINE retro_part retro_follow(retro_side *side, float height) {
  float x = side->start_x + side->slope * (side->y - side->start_y), run = side->slope * height;
  side->y += height;
  return (retro_part){x + LESSER(run, 0.0f), __builtin_fabsf(run), height * (255 * side->step), side->bend};
}

/* Goes on down to `floor`, or to the corner `bottom`, and adds what it passes to `parts`. */
INLINE retro_part *retro_descend(retro_side *side, float floor, const float *corners, ptrdiff_t count, ptrdiff_t bottom, retro_part *parts) {
  while (side->y < floor) {
    if (side->end_y > side->y) {
      float y = LESSER(floor, side->end_y);
      *parts++ = retro_follow(side, y - side->y);
      side->y = y;
    } else if (side->next == bottom) {
      break;
    } else {
      side->start_x = corners[2 * side->next], side->start_y = side->y;
      side->next += side->step;
      side->next = side->next < 0 ? count - 1 : side->next == count ? 0 : side->next;
      side->end_y = corners[2 * side->next + 1];
      float run = corners[2 * side->next] - side->start_x, drop = GREATER(side->end_y - side->y, 1e-9f);
      side->slope = run / drop, side->bend = 127.5f * side->step * drop / GREATER(__builtin_fabsf(run), 1e-9f);
    }
  }
  return parts;
}

/* Writes the columns of `row` that the parts reach, from `left` to `right` at most, and perhaps seven more. */
INLINE void retro_cover_row(const retro_part *parts, ptrdiff_t count, float left, float right, uint8_t *row) {
  float first = right, last = left;
  for (ptrdiff_t index = 0; index < count; index++)
    first = LESSER(first, parts[index].left), last = GREATER(last, parts[index].left + parts[index].run);
  int32_t start = GREATER(first, left), end = LESSER(last, right - 1);
  retro_floats columns = (retro_floats){0, 1, 2, 3, 4, 5, 6, 7} + (float)start;
  for (ptrdiff_t x = start; x <= end; x += 8, columns += 8) {
    retro_floats area;
    for (ptrdiff_t index = 0; index < count; index++) {
      const retro_part part = parts[index];
      retro_floats past = columns - part.left, ends = columns - (part.left - 1);
      retro_floats from = RETRO_CLAMPED(past, part.run), to = RETRO_CLAMPED(ends, part.run);
      retro_floats beside = (to - from) * (to + from) * part.bend + RETRO_CLAMPED(ends - part.run, 1) * part.height;
      area = index == 0 ? beside : area + beside;
    }
    retro_integers levels = __builtin_convertvector(__builtin_elementwise_abs(area) + 0.5f, retro_integers);
    levels = __builtin_elementwise_max(__builtin_elementwise_min(levels, (retro_integers)255), (retro_integers)0);
    *(retro_bytes *)(row + x) = __builtin_convertvector(levels, retro_bytes);
  }
}

/* Writes the exact area of a polygon in `width` by `height` pixels from (`left`, `top`) on, and spoils up to 31 shares
 * after each row. No row may cross it more than twice. Its `count` corners are x and y in turn, and not negative.
 * `parts` has room for two more than the corners. */
KERNEL(retro_cover_polygon,
       (const float *corners, ptrdiff_t count, retro_part *parts, int32_t left, int32_t top, int32_t width, int32_t height,
        uint8_t *shares, ptrdiff_t stride),
       (corners, count, parts, left, top, width, height, shares, stride)) {
  ptrdiff_t first = 0, last = 0;
  for (ptrdiff_t index = 1; index < count; index++) {
    if (corners[2 * index + 1] < corners[2 * first + 1]) first = index;
    if (corners[2 * index + 1] > corners[2 * last + 1]) last = index;
  }
  retro_side one = {.next = first, .step = 1, .y = corners[2 * first + 1]}, other = {.next = first, .step = -1, .y = one.y};
  retro_descend(&one, top, corners, count, last, parts);
  retro_descend(&other, top, corners, count, last, parts);
  for (float floor = top + 1; floor <= top + height; floor++, shares += stride) {
#pragma nounroll
    for (ptrdiff_t x = 0; x < width; x += 32) *(volatile retro_words *)(shares + x) = 0;
    /* Most rows hold no corner. */
    if (floor <= LESSER(one.end_y, other.end_y)) {
      retro_cover_row((retro_part[]){retro_follow(&one, 1), retro_follow(&other, 1)}, 2, left, left + width, shares - left);
    } else {
      retro_part *end = retro_descend(&other, floor, corners, count, last, retro_descend(&one, floor, corners, count, last, parts));
      if (end > parts) retro_cover_row(parts, end - parts, left, left + width, shares - left);
    }
  }
}

/* Raises the shares to those of a line with round ends, whose `radius` is at least a pixel. */
KERNEL(retro_cover_capsule,
       (float from_x, float from_y, float to_x, float to_y, float radius, uint8_t *shares, ptrdiff_t stride, int32_t width,
        int32_t height),
       (from_x, from_y, to_x, to_y, radius, shares, stride, width, height)) {
  const retro_floats centers = {0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f};
  float run = to_x - from_x, drop = to_y - from_y, slowness = 1 / GREATER(run * run + drop * drop, 1e-12f);
  int32_t left = GREATER(LESSER(from_x, to_x) - radius, 0.0f), right = LESSER(GREATER(from_x, to_x) + radius + 1, (float)width);
  int32_t top = GREATER(LESSER(from_y, to_y) - radius, 0.0f), bottom = LESSER(GREATER(from_y, to_y) + radius + 1, (float)height);
  for (int32_t x = left; x < right; x += 8) {
    retro_floats across = centers + (x - from_x);
    retro_integers is_inside = centers < (float)(width - x);
    for (int32_t y = top; y < bottom; y++) {
      float down = y + 0.5f - from_y;
      retro_floats along = RETRO_CLAMPED((across * run + down * drop) * slowness, 1);
      retro_floats off_x = across - along * run, off_y = down - along * drop;
      retro_floats depth = radius + 0.5f - __builtin_elementwise_sqrt(off_x * off_x + off_y * off_y);
      retro_floats share = RETRO_CLAMPED(depth, 1);
      retro_bytes *eight = (retro_bytes *)(shares + y * stride + x);
      *eight = __builtin_elementwise_max(
          *eight, __builtin_convertvector(__builtin_convertvector(share * 255 + 0.5f, retro_integers) & is_inside, retro_bytes));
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
