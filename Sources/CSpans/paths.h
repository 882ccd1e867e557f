/* The coverage of polygons and of short strokes. */
#include "kernel.h"

/* The part of an edge that lies in one row. `steepness` is its height for each column, and `sign` is that of its side. */
typedef struct { float left, right, height, steepness, sign; } retro_part;

/* A way down one side of a polygon, which has come to (`x`, `y`) on the edge that ends at the corner `next`. */
typedef struct {
  ptrdiff_t next, step;
  float x, y, start_x, start_y, slope, steepness;
} retro_side;

/* Goes on down to `floor`, or to the corner `bottom`, and adds what it passes to `parts`. */
INLINE retro_part *retro_descend(retro_side *side, float floor, const float *corners, ptrdiff_t count, ptrdiff_t bottom, retro_part *parts) {
  while (side->y < floor) {
    const float *end = corners + 2 * side->next;
    if (end[1] > side->y) {
      float y = LESSER(floor, end[1]), x = side->start_x + side->slope * (y - side->start_y);
      *parts++ = (retro_part){LESSER(x, side->x), GREATER(x, side->x), y - side->y, side->steepness, side->step};
      side->x = x, side->y = y;
    } else if (side->next == bottom) {
      break;
    } else {
      side->next = (side->next + side->step + count) % count;
      float run = corners[2 * side->next] - end[0], drop = GREATER(corners[2 * side->next + 1] - side->y, 1e-9f);
      side->x = side->start_x = end[0], side->start_y = side->y;
      side->slope = run / drop, side->steepness = drop / GREATER(__builtin_fabsf(run), 1e-9f);
    }
  }
  return parts;
}

/* Comparing takes one instruction, where the built-in minimum takes three to sort out what is not a number. */
#define RETRO_CLAMPED(numbers, most) LESSER(GREATER(numbers, (retro_floats)0), (retro_floats)(most))

/* Writes the exact area of a polygon to clear shares. No row may cross it more than twice, and its `count` corners, as
 * x and y in turn, lie within the shares. `parts` has room for two more than the corners. */
KERNEL(retro_cover_polygon, (const float *corners, ptrdiff_t count, uint8_t *shares, ptrdiff_t stride, int32_t width, retro_part *parts),
       (corners, count, shares, stride, width, parts)) {
  ptrdiff_t top = 0, bottom = 0;
  for (ptrdiff_t index = 1; index < count; index++) {
    if (corners[2 * index + 1] < corners[2 * top + 1]) top = index;
    if (corners[2 * index + 1] > corners[2 * bottom + 1]) bottom = index;
  }
  retro_side one = {.next = top, .step = 1, .y = corners[2 * top + 1]}, other = {.next = top, .step = -1, .y = one.y};
  for (int32_t row = one.y; row < corners[2 * bottom + 1]; row++) {
    retro_part *end = retro_descend(&one, row + 1, corners, count, bottom, parts);
    end = retro_descend(&other, row + 1, corners, count, bottom, end);
    float first = width, last = 0;
    for (const retro_part *part = parts; part < end; part++) first = LESSER(first, part->left), last = GREATER(last, part->right);
    /* Past the last part the sides cancel, so eight pixels that run on into the next row leave it clear. */
    for (int32_t x = GREATER(first, 0.0f); x < LESSER(last, (float)width); x += 8) {
      retro_floats columns = (retro_floats){0, 1, 2, 3, 4, 5, 6, 7} + (float)x, area = 0;
      for (const retro_part *part = parts; part < end; part++) {
        retro_floats past = columns - part->left, before = RETRO_CLAMPED(past * part->steepness, part->height);
        retro_floats within = RETRO_CLAMPED((past + 1) * part->steepness, part->height) - before;
        retro_floats middle = (RETRO_CLAMPED(-past, 1) + RETRO_CLAMPED(part->right - columns, 1)) * 0.5f;
        area += (before + within * (1 - middle)) * part->sign;
      }
      area = RETRO_CLAMPED(__builtin_elementwise_abs(area), 1) * 255 + 0.5f;
      *(retro_bytes *)(shares + row * stride + x) = __builtin_convertvector(__builtin_convertvector(area, retro_integers), retro_bytes);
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
