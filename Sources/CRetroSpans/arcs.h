/* Cuts a ring's coverage down to an arc, which ends in two straight edges with optional round caps beyond them. Works
 * on four pixels at a time. */
#include "kernel.h"

typedef struct {
  double x, y;
} retro_point;

/* An arc, in pixels. `center` is in frame coordinates, and the centres of the `caps` are relative to `center`. */
typedef struct {
  retro_point center, caps[2];
  /* The inward normals of the two straight edges, which pass through the caps' centres. `body` is the angle between
   * those edges in degrees, and is negative when the caps have passed each other. */
  retro_point normals[2];
  double body, radius, thickness;
  _Bool has_caps, is_smooth;
} retro_arc;

/* Tests whether each of four points, relative to the centre, lies between the arc's ends. */
INLINE void retro_between_ends(retro_flags *result, const retro_arc *arc, const retro_four *x, const retro_four *y) {
  retro_flags in_cap[2];
  for (int end = 0; end < 2; end++) {
    retro_four u = *x - arc->caps[end].x;
    retro_four v = *y - arc->caps[end].y;
    in_cap[end] = (u * u + v * v) * 4 < arc->thickness * arc->thickness;
  }
  retro_flags after_start = *x * arc->normals[0].x + *y * arc->normals[0].y >= 0;
  retro_flags before_end = *x * arc->normals[1].x + *y * arc->normals[1].y > 0;
  *result = arc->body <= 180 ? after_start & before_end : after_start | before_end;
  if (arc->has_caps) *result |= in_cap[0] | in_cap[1];
  if (arc->body < 0) *result = in_cap[0] & in_cap[1];
}

/* Estimates one pixel's coverage from 144 samples on a Fibonacci lattice, where no two coverage a row or a column. */
INLINE double retro_sample_arc(const retro_arc *arc, double center_x, double center_y) {
  double inner = (arc->radius - arc->thickness) * (arc->radius - arc->thickness);
  double outer = arc->radius * arc->radius;
  retro_four column = {0.5, 1.5, 2.5, 3.5};
  retro_four row = {0.5, 89.5, 34.5, 123.5};
  retro_flags count = 0;
  retro_flags is_between;
  for (int step = 0; step < 36; step++) {
    retro_four x = center_x + column * (1.0 / 144) - 0.5;
    retro_four y = center_y + row * (1.0 / 144) - 0.5;
    retro_four square = x * x + y * y;
    retro_between_ends(&is_between, arc, &x, &y);
    count -= is_between & (square >= inner) & (square <= outer);
    column += 4;
    row = row + 68 > 144 ? row - 76 : row + 68;
  }
  return __builtin_reduce_add(count) / 144.0;
}

/* Replaces each pixel centre's signed distance inside a straight edge by the pixel's coverage on the inner side. */
INLINE void retro_coverage_inside(retro_four *depth, const retro_four *normal_x, const retro_four *normal_y) {
  const retro_four none = 0;
  const retro_four all = 1;
  const retro_four distance = __builtin_elementwise_abs(*depth);
  retro_four coverage = *depth > 0 ? all : none;
  if (__builtin_reduce_or(distance < 0.71)) {
    retro_four x = __builtin_elementwise_abs(*normal_x);
    retro_four y = __builtin_elementwise_abs(*normal_y);
    retro_four longer = GREATER(x, y);
    retro_four shorter = LESSER(x, y);
    retro_four tip = (longer + shorter) / 2 - distance;
    retro_four corner = tip > 0 ? tip * tip / (2 * longer * shorter) : none;
    retro_four crossed = distance < (longer - shorter) / 2 ? 0.5 + *depth / longer : *depth > 0 ? 1 - corner : corner;
    coverage = distance < 0.71 ? crossed : coverage;
  }
  *depth = coverage;
}

INLINE void retro_coverage_of_wedge(retro_four *wedge, const retro_arc *arc, const retro_four *x, const retro_four *y) {
  const retro_four none = 0;
  const retro_four all = 1;
  retro_four sides[2];
  for (int end = 0; end < 2; end++) {
    retro_four normal_x = arc->normals[end].x;
    retro_four normal_y = arc->normals[end].y;
    sides[end] = *x * normal_x + *y * normal_y;
    retro_coverage_inside(&sides[end], &normal_x, &normal_y);
  }
  /* The half-planes' coverages combine by minimum or maximum where the edges face the same way, and by addition where
   * the edges face each other. */
  if (arc->body < 0) *wedge = none;
  else if (arc->body < 90) *wedge = GREATER(sides[0] + sides[1] - 1, none);
  else if (arc->body <= 180) *wedge = LESSER(sides[0], sides[1]);
  else if (arc->body <= 270) *wedge = GREATER(sides[0], sides[1]);
  else *wedge = LESSER(sides[0] + sides[1], all);
}

INLINE void retro_coverage_of_cap(retro_four *coverage, const retro_arc *arc, int end, const retro_four *x,
                               const retro_four *y) {
  const double radius = arc->thickness / 2;
  const retro_four none = 0;
  const retro_four least = 1e-9;
  const retro_four u = *x - arc->caps[end].x;
  const retro_four v = *y - arc->caps[end].y;
  const retro_four square = u * u + v * v;
  retro_flags is_near = square < (radius + 1) * (radius + 1);
  *coverage = none;
  if (!arc->has_caps || !__builtin_reduce_or(is_near)) return;
  retro_four distance = __builtin_elementwise_sqrt(square);
  distance = GREATER(distance, least);
  retro_four normal_x = u * (1 / distance);
  retro_four normal_y = v * (1 / distance);
  /* Across a pixel the circle bends away from its tangent by 1 / 24r on average. */
  *coverage = radius - distance - 1 / (24 * GREATER(radius, 1.0));
  retro_coverage_inside(coverage, &normal_x, &normal_y);
  *coverage = is_near ? *coverage : none;
}

/* Turns the ring's coverage of four adjacent pixels, from 0 to 255, into the arc's coverage. */
INLINE void retro_cut_four(retro_four *levels, const retro_arc *arc, const retro_four *x, const retro_four *y) {
  const retro_four none = 0;
  const retro_four all = 255;
  const retro_four ring = *levels;
  if (!arc->is_smooth) {
    retro_flags is_between;
    retro_between_ends(&is_between, arc, x, y);
    *levels = (is_between & (ring > 0)) ? all : none;
    return;
  }
  retro_four wedge, first, last;
  retro_coverage_of_wedge(&wedge, arc, x, y);
  retro_flags is_apex = (__builtin_elementwise_abs(*x) < 1) & (__builtin_elementwise_abs(*y) < 1);
  retro_flags is_cut = (ring > 0) & ((wedge != 1) | is_apex);
  if (!__builtin_reduce_or(is_cut)) return;
  retro_coverage_of_cap(&first, arc, 0, x, y);
  retro_coverage_of_cap(&last, arc, 1, x, y);
  retro_four cap = arc->body < 0 ? LESSER(first, last) : GREATER(first, last);
  retro_four coverage = wedge + (1 - wedge) * cap;
  /* No formula holds where two edges cross in one pixel, nor for a tiny cap, so such pixels are supersampled. */
  retro_flags is_sampled = wedge > 0 ? ring < 255 : (first > 0) & (first < 1) & (last > 0) & (last < 1);
  if (arc->has_caps && arc->thickness < 4) is_sampled = (wedge != 0) | (cap != 0);
  is_sampled = (is_sampled | is_apex) & is_cut;
  if (__builtin_reduce_or(is_sampled))
    for (int lane = 0; lane < 4; lane++)
      if (is_sampled[lane]) coverage[lane] = retro_sample_arc(arc, (*x)[lane], (*y)[lane]);
  *levels = is_cut ? coverage * 255 + 0.5 : ring;
}

/* Turns a ring's coverage into the arc's, in place, for the `width` by `height` pixels at (`left`, `top`). */
KERNEL(retro_cut_ends,
       (retro_arc arc, int32_t left, int32_t top, int32_t width, int32_t height, uint8_t *coverages, ptrdiff_t stride),
       (arc, left, top, width, height, coverages, stride)) {
  typedef uint8_t bytes __attribute__((ext_vector_type(4), aligned(1)));
  typedef int32_t numbers __attribute__((ext_vector_type(4)));
  const numbers lanes = {0, 1, 2, 3};
  for (int32_t row = 0; row < height; row++) {
    const retro_four y = top + row + 0.5 - arc.center.y;
    for (int32_t column = 0; column < width; column += 4) {
      bytes *four = (bytes *)(coverages + row * stride + column);
      /* The last group of four may reach beyond the area. The bytes outside the area keep their values. */
      numbers old = __builtin_convertvector(*four, numbers);
      numbers is_inside = lanes < width - column;
      if (!__builtin_reduce_or(old & is_inside)) continue;
      retro_four levels = __builtin_convertvector(old & is_inside, retro_four);
      retro_four x = __builtin_convertvector(lanes + (left + column), retro_four) + 0.5 - arc.center.x;
      retro_cut_four(&levels, &arc, &x, &y);
      *four = __builtin_convertvector(is_inside ? __builtin_convertvector(levels, numbers) : old, bytes);
    }
  }
}
