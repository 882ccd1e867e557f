/* The coverage of polygons and of short strokes. */
#include "spans.h"

/* Comparing takes one instruction, where the built-in minimum takes three to sort out what is not a number. */
#define RETRO_CLAMPED(numbers, most) LESSER(GREATER(numbers, (retro_floats)0), (retro_floats)(most))

/* The part of an edge that lies in one row. The area of a pixel to its right changes evenly, by `gain` levels a column,
 * while the pixel's centre is within `inner` of the `middle`. It then bends, and stops changing at `outer`. */
typedef struct { float middle, inner, outer, gain, bend; } retro_part;

/* A way down one side of a polygon, which has come to `y` on the edge that ends at the corner `next`. */
typedef struct {
  ptrdiff_t next, step;
  float y, start_x, start_y, end_y, slope;
} retro_side;

#define RETRO_X_OF(side, y) ((side)->start_x + (side)->slope * ((y) - (side)->start_y))

/* The next `height` of the side's edge. */
INLINE retro_part retro_part_of(const retro_side *side, float height) {
  float run = GREATER(__builtin_fabsf(side->slope) * height, 1e-4f), longer = GREATER(run, 1.0f), shorter = LESSER(run, 1.0f);
  float gain = 255 * side->step * height / longer;
  return (retro_part){RETRO_X_OF(side, side->y + height / 2), (longer - shorter) / 2, (longer + shorter) / 2, gain, gain / (2 * shorter)};
}

/* Goes on down to `floor`, or to the corner `bottom`, and adds what it passes to `parts`. */
INLINE retro_part *retro_descend(retro_side *side, float floor, const float *corners, ptrdiff_t count, ptrdiff_t bottom, retro_part *parts) {
  while (side->y < floor) {
    if (side->end_y > side->y) {
      float y = LESSER(floor, side->end_y);
      *parts++ = retro_part_of(side, y - side->y);
      side->y = y;
    } else if (side->next == bottom) {
      break;
    } else {
      side->start_x = corners[2 * side->next], side->start_y = side->y;
      side->next += side->step;
      side->next = side->next < 0 ? count - 1 : side->next == count ? 0 : side->next;
      side->end_y = corners[2 * side->next + 1];
      side->slope = (corners[2 * side->next] - side->start_x) / GREATER(side->end_y - side->y, 1e-9f);
    }
  }
  return parts;
}

/* Adds the area of eight pixels that lies to the right of a part, less half its height: the two sides' halves cancel. */
INLINE void retro_add_part(retro_floats *area, const retro_floats *centers, retro_part part) {
  retro_floats offset = *centers - part.middle, distance = __builtin_elementwise_abs(offset);
  distance = LESSER(distance, (retro_floats)part.outer);
  retro_floats bent = GREATER(distance, (retro_floats)part.inner) - part.inner, size = distance * part.gain - bent * bent * part.bend;
  *area += (retro_floats)((retro_words)size ^ ((retro_words)offset & 0x80000000));
}

/* Where a polygon's coverage goes: to shares, or as a colour over pixels. Only the columns before `right` may change. */
typedef struct {
  void *column_zero;
  ptrdiff_t stride;
  float left, right;
  _Bool is_blended;
  uint32_t color;
} retro_target;

/* Covers the columns from `start` to `last` of the target's row. Two parts are by far the most common, and `is_pair`
 * keeps those out of memory. */
INLINE void retro_cover_row(const retro_part *parts, ptrdiff_t count, _Bool is_pair, ptrdiff_t start, ptrdiff_t last, retro_target target) {
  retro_floats centers = (retro_floats){0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f} + (float)start;
  for (ptrdiff_t x = start; x <= last; x += 8, centers += 8) {
    retro_floats area = -0.0f;
    retro_add_part(&area, &centers, parts[0]), retro_add_part(&area, &centers, parts[1]);
    for (const retro_part *part = parts + 2; !is_pair && part < parts + count; part++) retro_add_part(&area, &centers, *part);
    retro_integers levels = __builtin_convertvector(__builtin_elementwise_abs(area) + 0.5f, retro_integers);
    levels = __builtin_elementwise_min(levels, (centers < target.right) & 255);
    if (target.is_blended) retro_blend_eight(target.column_zero + 4 * x, target.color, &levels);
    else *(retro_bytes *)(target.column_zero + x) = __builtin_convertvector(levels, retro_bytes);
  }
}

/* Covers `count` rows in which neither side has a corner, from `y` on. */
INLINE void retro_cover_slab(const retro_side *one, const retro_side *other, float y, ptrdiff_t count, retro_target *target) {
  retro_part pair[] = {retro_part_of(one, 1), retro_part_of(other, 1)};
  for (; count > 0; count -= 8, y += 8) {
    const retro_floats heights = (retro_floats){0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f} + y;
    const retro_floats a = RETRO_X_OF(one, heights), b = RETRO_X_OF(other, heights);
    const retro_floats first = LESSER(a - pair[0].outer, b - pair[1].outer) + 0.5f, last = GREATER(a + pair[0].outer, b + pair[1].outer) - 0.5f;
    const retro_integers starts = __builtin_convertvector(GREATER(first, (retro_floats)target->left), retro_integers);
    const retro_integers lasts = __builtin_convertvector(LESSER(last, (retro_floats)target->right - 1), retro_integers);
    struct { float a[8], b[8]; int32_t starts[8], lasts[8]; } rows;
    __builtin_memcpy(rows.a, &a, 32), __builtin_memcpy(rows.b, &b, 32), __builtin_memcpy(rows.starts, &starts, 32), __builtin_memcpy(rows.lasts, &lasts, 32);
    for (ptrdiff_t row = 0; row < LESSER(count, 8); row++, target->column_zero += target->stride) {
      pair[0].middle = rows.a[row], pair[1].middle = rows.b[row];
      retro_cover_row(pair, 2, 1, rows.starts[row], rows.lasts[row], *target);
    }
  }
}

/* Works out the exact area of a polygon in `height` rows from `top` on. No row may cross it more than twice. Its `count`
 * corners are x and y in turn, and not negative. `parts` has room for two more than the corners.
 *
 * Shares must start out clear, and up to seven after each row may be cleared too. */
KERNEL(retro_cover_polygon, (const float *corners, ptrdiff_t count, retro_part *parts, float top, float height, retro_target target),
       (corners, count, parts, top, height, target)) {
  ptrdiff_t highest = 0, lowest = 0;
  for (ptrdiff_t index = 1; index < count; index++) {
    if (corners[2 * index + 1] < corners[2 * highest + 1]) highest = index;
    if (corners[2 * index + 1] > corners[2 * lowest + 1]) lowest = index;
  }
  retro_side one = {.next = highest, .step = 1, .y = corners[2 * highest + 1]}, other = {.next = highest, .step = -1, .y = one.y};
  retro_descend(&one, top, corners, count, lowest, parts);
  retro_descend(&other, top, corners, count, lowest, parts);
  for (float y = top, end = top + height; y < end; target.column_zero += target.stride) {
    ptrdiff_t plain_rows = LESSER(LESSER(one.end_y, other.end_y), end) - y;
    if (plain_rows > 0) {
      retro_cover_slab(&one, &other, y, plain_rows, &target);
      one.y = other.y = y += plain_rows;
    }
    if (y++ == end) break;
    retro_part *past = retro_descend(&other, y, corners, count, lowest, retro_descend(&one, y, corners, count, lowest, parts));
    float first = target.right, last = -1;
    for (const retro_part *part = parts; part < past; part++)
      first = LESSER(first, part->middle - part->outer + 0.5f), last = GREATER(last, part->middle + part->outer - 0.5f);
    if (past - parts >= 2) retro_cover_row(parts, past - parts, 0, GREATER(first, target.left), LESSER(last, target.right - 1), target);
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
