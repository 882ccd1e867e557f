/* Computes the exact coverage of a polygon, eight pixels at a time. */
#include "spans.h"

/* The part of an edge that lies in one scanline. The area of a pixel to the right of the edge changes linearly, by
 * `gain` levels a column, while the pixel's centre is within `inner` of `middle`. Farther out the change is quadratic,
 * with the coefficient `bend`, and it stops at `outer`. */
typedef struct {
  float middle, inner, outer, gain, bend;
} retro_part;

/* A cursor that walks down one side of a polygon. It has reached `y` on the edge that ends at the corner `next`. */
typedef struct {
  ptrdiff_t next, step;
  float y, start_x, start_y, end_y, slope;
} retro_side;

#define RETRO_X_OF(side, y) ((side)->start_x + (side)->slope * ((y) - (side)->start_y))

/* Returns the part of the side's current edge from `side->y` down to `side->y + height`. */
INLINE retro_part retro_part_of(const retro_side *side, float height) {
  float run = GREATER(__builtin_fabsf(side->slope) * height, 1e-4f);
  float longer = GREATER(run, 1.0f);
  float shorter = LESSER(run, 1.0f);
  float gain = 255 * side->step * height / longer;
  return (retro_part){RETRO_X_OF(side, side->y + height / 2), (longer - shorter) / 2, (longer + shorter) / 2, gain,
                      gain / (2 * shorter)};
}

/* Advances the side down to the height `floor`, or to the corner `bottom` if that comes first. Appends the edge parts
 * that it passes to `parts`, and returns the new end of that list. */
INLINE retro_part *retro_descend(retro_side *side, float floor, const double *corners, ptrdiff_t count,
                                 ptrdiff_t bottom, retro_part *parts) {
  while (side->y < floor) {
    if (side->end_y > side->y) {
      float y = LESSER(floor, side->end_y);
      *parts++ = retro_part_of(side, y - side->y);
      side->y = y;
    } else if (side->next == bottom) {
      break;
    } else {
      side->start_x = corners[2 * side->next];
      side->start_y = side->y;
      side->next += side->step;
      side->next = side->next < 0 ? count - 1 : side->next == count ? 0 : side->next;
      side->end_y = corners[2 * side->next + 1];
      side->slope = ((float)corners[2 * side->next] - side->start_x) / GREATER(side->end_y - side->y, 1e-9f);
    }
  }
  return parts;
}

/* Adds, for eight pixels, the area to the right of an edge part minus half the part's height. Those offsets cancel
 * between the polygon's two sides. */
INLINE void retro_add_part(retro_floats *area, const retro_floats *centers, retro_part part) {
  retro_floats offset = *centers - part.middle;
  retro_floats distance = __builtin_elementwise_abs(offset);
  distance = LESSER(distance, (retro_floats)part.outer);
  retro_floats bent = GREATER(distance, (retro_floats)part.inner) - part.inner;
  retro_floats size = distance * part.gain - bent * bent * part.bend;
  *area += (retro_floats)((retro_words)size ^ ((retro_words)offset & 0x80000000));
}

/* The destination: either a coverage mask (`pixel_size` 1), or pixels over which an opaque colour is composited
 * (`pixel_size` 4). Only the columns from `left` up to but not including `right` change. */
typedef struct {
  void *column_zero;
  ptrdiff_t stride, pixel_size, left, right;
  uint32_t color;
  uint16_t rounding;
} retro_target;

/* Areas are queued and written in a separate loop, because the processor pipelines two short loops better than one long
 * one. */
typedef struct {
  retro_floats area;
  void *place;
} retro_eight;
typedef struct {
  retro_eight *first, *next;
} retro_queue;
enum {
  /* The largest width or height. Beyond it, corners would lose precision as floats, and Cairo's set-up cost no longer
   * matters. */
  retro_polygon_side = 512,
  retro_queue_length = 256,
  /* Up to eight full rows may be added to a queue that is almost full. */
  retro_queue_room = retro_queue_length + 8 * (retro_polygon_side / 8)
};

#define RETRO_COVERAGES(eight) RETRO_ROUNDED(__builtin_elementwise_abs((eight)->area))

KERNEL(retro_write_areas, (retro_queue queue, ptrdiff_t pixel_size, uint32_t color, uint16_t rounding),
       (queue, pixel_size, color, rounding)) {
  if (pixel_size == 1) {
    for (const retro_eight *eight = queue.first; eight < queue.next; eight++)
      *(retro_bytes *)eight->place = __builtin_convertvector(RETRO_COVERAGES(eight), retro_bytes);
  } else {
    for (const retro_eight *eight = queue.first; eight < queue.next; eight++)
      retro_opaque_over(eight->place, color, 0, (retro_halves[]){RETRO_BOTH_HALVES(RETRO_COVERAGES(eight))}, rounding);
  }
}

INLINE void retro_make_room(retro_queue *queue, const retro_target *target) {
  if (queue->next < queue->first + retro_queue_length) return;
  retro_write_areas(*queue, target->pixel_size, target->color, target->rounding);
  queue->next = queue->first;
}

/* Queues the coverage of the columns from `start` to `last` of the target's row. Most rows have exactly two edge parts,
 * and `is_pair` lets the compiler keep those in registers. */
INLINE void retro_cover_row(const retro_part *parts, ptrdiff_t count, _Bool is_pair, ptrdiff_t start, ptrdiff_t last,
                            retro_target target, retro_queue *queue) {
  retro_floats centers = (retro_floats){0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f} + (float)start;
  for (ptrdiff_t x = start; x <= last; x += 8, centers += 8) {
    retro_floats area = -0.0f;
    retro_add_part(&area, &centers, parts[0]);
    retro_add_part(&area, &centers, parts[1]);
    for (const retro_part *part = parts + 2; !is_pair && part < parts + count; part++)
      retro_add_part(&area, &centers, *part);
    if (__builtin_expect(x + 8 > target.right, 0)) area = centers < (float)target.right ? area : 0;
    *queue->next++ = (retro_eight){area, target.column_zero + x * target.pixel_size};
  }
}

/* Covers `count` rows in which neither side has a corner, from `y` on. */
INLINE void retro_cover_slab(const retro_side *one, const retro_side *other, float y, ptrdiff_t count,
                             retro_target *target, retro_queue *queue) {
  retro_part pair[] = {retro_part_of(one, 1), retro_part_of(other, 1)};
  for (; count > 0; count -= 8, y += 8) {
    const retro_floats heights = (retro_floats){0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f} + y;
    const retro_floats a = RETRO_X_OF(one, heights);
    const retro_floats b = RETRO_X_OF(other, heights);
    const retro_floats first = LESSER(a - pair[0].outer, b - pair[1].outer) + 0.5f;
    const retro_floats last = GREATER(a + pair[0].outer, b + pair[1].outer) - 0.5f;
    const retro_integers starts =
        __builtin_convertvector(GREATER(first, (retro_floats)(float)target->left), retro_integers);
    const retro_integers lasts =
        __builtin_convertvector(LESSER(last, (retro_floats)(target->right - 1.0f)), retro_integers);
    struct {
      float a[8], b[8];
      int32_t starts[8], lasts[8];
    } rows;
    __builtin_memcpy(rows.a, &a, 32);
    __builtin_memcpy(rows.b, &b, 32);
    __builtin_memcpy(rows.starts, &starts, 32);
    __builtin_memcpy(rows.lasts, &lasts, 32);
    for (ptrdiff_t row = 0; row < LESSER(count, 8); row++, target->column_zero += target->stride) {
      pair[0].middle = rows.a[row];
      pair[1].middle = rows.b[row];
      retro_cover_row(pair, 2, 1, rows.starts[row], rows.lasts[row], *target, queue);
    }
    retro_make_room(queue, target);
  }
}

/* Computes the exact coverage of a polygon in `height` scanlines from `top` on. The polygon must be monotone in y: two
 * sides lead down from its top and never cross. `corners` holds `count` pairs of x and y, each from 0 to
 * `retro_polygon_side`. `parts` is scratch memory for `count` + 2 elements.
 *
 * A coverage mask must start out as zeros, and up to seven bytes after each row may be zeroed too. */
KERNEL(retro_cover_polygon,
       (const double *corners, ptrdiff_t count, retro_part *parts, float top, float height, retro_target target),
       (corners, count, parts, top, height, target)) {
  ptrdiff_t highest = 0;
  ptrdiff_t lowest = 0;
  for (ptrdiff_t index = 1; index < count; index++) {
    if (corners[2 * index + 1] < corners[2 * highest + 1]) highest = index;
    if (corners[2 * index + 1] > corners[2 * lowest + 1]) lowest = index;
  }
  retro_eight eights[retro_queue_room];
  retro_queue queue = {eights, eights};
  retro_side one = {.next = highest, .step = 1, .y = corners[2 * highest + 1]};
  retro_side other = {.next = highest, .step = -1, .y = one.y};
  retro_descend(&one, top, corners, count, lowest, parts);
  retro_descend(&other, top, corners, count, lowest, parts);
  for (float y = top, end = top + height; y < end; target.column_zero += target.stride) {
    ptrdiff_t plain_rows = LESSER(LESSER(one.end_y, other.end_y), end) - y;
    if (plain_rows > 0) {
      retro_cover_slab(&one, &other, y, plain_rows, &target, &queue);
      y += plain_rows;
      one.y = other.y = y;
    }
    if (y == end) break;
    /* A row with a corner in it. */
    y++;
    retro_part *past = retro_descend(&one, y, corners, count, lowest, parts);
    past = retro_descend(&other, y, corners, count, lowest, past);
    float first = target.right;
    float last = -1;
    for (const retro_part *part = parts; part < past; part++) {
      first = LESSER(first, part->middle - part->outer + 0.5f);
      last = GREATER(last, part->middle + part->outer - 0.5f);
    }
    if (past - parts >= 2)
      retro_cover_row(parts, past - parts, 0, GREATER(first, target.left), LESSER(last, target.right - 1), target,
                      &queue);
    retro_make_room(&queue, &target);
  }
  retro_write_areas(queue, target.pixel_size, target.color, target.rounding);
}
