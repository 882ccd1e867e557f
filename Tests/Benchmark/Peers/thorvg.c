/* The benchmark's pictures on ThorVG's CPU engine, on one thread. Like us it keeps its shapes, and copies what stands
 * still from a finished picture.
 *
 * thorvg classic|ring|skin|needle|trace WIDTH HEIGHT FRAMES SECONDS PASSES STILL.bgra SAMPLE.bgra ASSET
 *
 * Sizes are pixels. It prints the seconds a frame, and writes the frame at a quarter of a pass. ASSET is the scale for
 * `classic`, a font file for `ring`, and the fill's 6 x 6 premultiplied pixels for `skin`. The others ignore it. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The wheel has no header. These are from thorvg_capi.h of 1.0. */
typedef struct paint *paint;
typedef struct { float offset; uint8_t r, g, b, a; } stop;
typedef struct { float e11, e12, e13, e21, e22, e23, e31, e32, e33; } matrix;
enum { ARGB_PREMULTIPLIED = 1, ROUND_CAP = 1, ROUND_JOIN = 1 };
paint tvg_swcanvas_create(int), tvg_scene_new(void), tvg_shape_new(void), tvg_text_new(void), tvg_picture_new(void),
    tvg_linear_gradient_new(void);
int tvg_engine_init(unsigned), tvg_font_load(const char *);
int tvg_swcanvas_set_target(paint, uint32_t *, uint32_t, uint32_t, uint32_t, int), tvg_canvas_add(paint, paint),
    tvg_canvas_update(paint), tvg_canvas_draw(paint, bool), tvg_canvas_sync(paint);
int tvg_scene_add(paint, paint), tvg_scene_add_effect_drop_shadow(paint, int, int, int, int, double, double, double, int);
int tvg_paint_set_clip(paint, paint), tvg_paint_set_visible(paint, bool), tvg_paint_translate(paint, float, float),
    tvg_paint_set_transform(paint, const matrix *);
int tvg_shape_reset(paint), tvg_shape_append_rect(paint, float, float, float, float, float, float, bool),
    tvg_shape_move_to(paint, float, float), tvg_shape_cubic_to(paint, float, float, float, float, float, float),
    tvg_shape_set_fill_color(paint, uint8_t, uint8_t, uint8_t, uint8_t), tvg_shape_set_gradient(paint, paint),
    tvg_shape_set_stroke_color(paint, uint8_t, uint8_t, uint8_t, uint8_t), tvg_shape_set_stroke_width(paint, float),
    tvg_shape_set_stroke_cap(paint, int), tvg_shape_set_stroke_join(paint, int), tvg_shape_line_to(paint, float, float),
    tvg_shape_close(paint), tvg_shape_set_trimpath(paint, float, float, bool);
int tvg_linear_gradient_set(paint, float, float, float, float), tvg_gradient_set_color_stops(paint, const stop *, uint32_t);
int tvg_text_set_font(paint, const char *), tvg_text_set_size(paint, float), tvg_text_set_text(paint, const char *),
    tvg_text_set_color(paint, uint8_t, uint8_t, uint8_t), tvg_text_align(paint, float, float);
int tvg_picture_load_raw(paint, uint32_t *, uint32_t, uint32_t, int, bool);

static paint canvas;
static float width, height;
static const char *asset;

static paint added(paint parent, paint child) {
  (parent == canvas ? tvg_canvas_add : tvg_scene_add)(parent, child);
  return child;
}

static void read_file(const char *path, void *bytes, size_t count) {
  FILE *file = fopen(path, "rb");
  if (!file || fread(bytes, 1, count, file) != count) exit(1);
  fclose(file);
}

static void make_capsule(paint shape, float left, float top, float right, float bottom) {
  float radius = fminf(right - left, bottom - top) / 2;
  tvg_shape_reset(shape);
  if (radius > 0) tvg_shape_append_rect(shape, left, top, right - left, bottom - top, radius, radius, true);
}

static void shade(paint shape, float from_x, float to_x, float to_y, const stop stops[3]) {
  paint gradient = tvg_linear_gradient_new();
  tvg_linear_gradient_set(gradient, from_x, 0, to_x, to_y);
  tvg_gradient_set_color_stops(gradient, stops, 3);
  tvg_shape_set_gradient(shape, gradient);
}

static void show_classic(float value, float time) {
  static const stop blues[] = {{0, 77, 199, 255, 255}, {0.5, 0, 122, 255, 255}, {1, 0, 61, 128, 255}};
  static const stop light[] = {{0, 255, 255, 255, 0}, {0.5, 255, 255, 255, 179}, {1, 255, 255, 255, 0}};
  static paint body, outline, shimmer, band, glare;
  static bool was_empty = true;
  float point = atof(asset);
  if (!body) {
    body = added(canvas, tvg_shape_new());
    paint gloss = added(canvas, tvg_scene_new());
    tvg_paint_set_clip(gloss, outline = tvg_shape_new());
    band = added(shimmer = added(gloss, tvg_scene_new()), tvg_shape_new());
    tvg_scene_add_effect_drop_shadow(shimmer, 255, 255, 255, 255, 0, 0, 5 * point, 30);
    tvg_shape_set_fill_color(glare = added(gloss, tvg_shape_new()), 255, 255, 255, 77);
  }
  float tip = width * value - point, start = 2.5f * point, length = tip - 4 * point;
  make_capsule(body, point, point, tip, height - point);
  make_capsule(outline, point, point, tip, height - point);
  make_capsule(glare, start, 0, start + length, height / 2);
  /* A shape that was empty has lost its gradient. */
  if (was_empty) shade(body, 0, 0, height, blues);
  was_empty = tip <= point;
  bool shimmers = time < 1.5f && length > 0;
  tvg_paint_set_visible(shimmer, shimmers);
  if (!shimmers) return;
  float tail = start + length * (2 * time / 1.5f - 1);
  make_capsule(band, start, 0, start + length, height / 2);
  shade(band, tail, tail + length, 0, light);
}

static void show_ring(float value, float time) {
  static paint arc, label;
  static int shown = -1;
  const float thickness = 20, middle = width / 2, radius = middle - thickness / 2, cap = asinf(thickness / 2 / radius);
  if (!arc) {
    arc = added(canvas, tvg_shape_new());
    tvg_shape_set_stroke_color(arc, 0, 122, 255, 255);
    tvg_shape_set_stroke_width(arc, thickness);
    tvg_shape_set_stroke_cap(arc, ROUND_CAP);
    label = added(canvas, tvg_text_new());
    if (tvg_font_load(asset) || tvg_text_set_font(label, "DejaVuSans")) exit(1);
    tvg_text_set_size(label, 44 * 72.0f / 96);
    tvg_text_set_color(label, 0, 0, 0);
    tvg_text_align(label, 0.5, 0.5);
    tvg_paint_translate(label, middle, middle);
  }
  float sweep = 2 * M_PI * value - 2 * cap, pieces = ceilf(sweep / M_PI_2), step = sweep / pieces;
  float handle = radius * 4 / 3 * tanf(step / 4);
  tvg_shape_reset(arc);
  if (sweep > 0) tvg_shape_move_to(arc, middle + radius * sinf(cap), middle - radius * cosf(cap));
  for (int piece = 0; piece < pieces; piece++) {
    float from = cap + step * piece, x = middle + radius * sinf(from + step), y = middle - radius * cosf(from + step);
    tvg_shape_cubic_to(arc, middle + radius * sinf(from) + handle * cosf(from), middle - radius * cosf(from) + handle * sinf(from),
                       x - handle * cosf(from + step), y - handle * sinf(from + step), x, y);
  }
  if (shown == (int)(100 * value)) return;
  char text[16];
  snprintf(text, sizeof text, "%d%%", shown = 100 * value);
  tvg_text_set_text(label, text);
}

static void show_skin(float value, float time) {
  static const int cuts[] = {0, 1, 5, 6};
  static paint slices[9];
  static uint32_t image[6][6];
  if (!slices[0]) read_file(asset, image, sizeof image);
  float tip = fmaxf(roundf(16 + (width - 32) * value), 20);
  float xs[] = {16, 18, tip - 2, tip}, ys[] = {16, 18, height - 18, height - 16};
  for (int index = 0; index < 9; index++) {
    int column = index % 3, row = index / 3, across = cuts[column + 1] - cuts[column], down = cuts[row + 1] - cuts[row];
    if (!slices[index]) {
      uint32_t part[16];
      for (int y = 0; y < down; y++) memcpy(part + y * across, &image[cuts[row] + y][cuts[column]], 4 * across);
      tvg_picture_load_raw(slices[index] = added(canvas, tvg_picture_new()), part, across, down, ARGB_PREMULTIPLIED, true);
    }
    matrix place = {(xs[column + 1] - xs[column]) / across, 0, xs[column], 0, (ys[row + 1] - ys[row]) / down, ys[row], 0, 0, 1};
    tvg_paint_set_visible(slices[index], place.e11 > 0);
    tvg_paint_set_transform(slices[index], &place);
  }
}

static void show_needle(float value, float time) {
  static const float corners[][2] = {{-2, -80}, {2, -80}, {6, 0}, {4, 22}, {-4, 22}, {-6, 0}};
  static paint needle;
  if (!needle) {
    needle = added(canvas, tvg_shape_new());
    for (int index = 0; index < 6; index++) {
      (index ? tvg_shape_line_to : tvg_shape_move_to)(needle, corners[index][0], corners[index][1]);
    }
    tvg_shape_close(needle);
    tvg_shape_set_fill_color(needle, 255, 162, 31, 255);
    paint hub = added(canvas, tvg_shape_new());
    make_capsule(hub, 84, 84, 108, 108);
    tvg_shape_set_fill_color(hub, 216, 220, 228, 255);
  }
  float angle = (240 * value - 120) * M_PI / 180;
  matrix turn = {cosf(angle), -sinf(angle), width / 2, sinf(angle), cosf(angle), height / 2, 0, 0, 1};
  tvg_paint_set_transform(needle, &turn);
}

static void show_trace(float value, float time) {
  static paint heart;
  if (!heart) {
    heart = added(canvas, tvg_shape_new());
    tvg_shape_move_to(heart, 96, 172);
    tvg_shape_cubic_to(heart, -64, 72, 48, -28, 96, 52);
    tvg_shape_cubic_to(heart, 144, -28, 256, 72, 96, 172);
    tvg_shape_close(heart);
    tvg_shape_set_stroke_color(heart, 0, 122, 255, 255);
    tvg_shape_set_stroke_width(heart, 12);
    tvg_shape_set_stroke_cap(heart, ROUND_CAP);
    tvg_shape_set_stroke_join(heart, ROUND_JOIN);
  }
  tvg_shape_set_trimpath(heart, 0, value, true);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int count, char **words) {
  if (count != 10) return 2;
  void (*const pictures[128])(float, float) = {
      ['c'] = show_classic, ['r'] = show_ring, ['s'] = show_skin, ['n'] = show_needle, ['t'] = show_trace};
  void (*show)(float, float) = pictures[(int)words[1][0]];
  width = atof(words[2]), height = atof(words[3]), asset = words[9];
  int frames = atoi(words[4]), total = frames * atoi(words[6]);
  size_t size = 4 * (size_t)width * (size_t)height;
  uint32_t *still = malloc(size), *pixels = malloc(size);
  read_file(words[7], still, size);
  tvg_engine_init(0);
  tvg_swcanvas_set_target(canvas = tvg_swcanvas_create(0), pixels, width, width, height, ARGB_PREMULTIPLIED);
  double start = now();
  for (int frame = 0; frame <= total + frames / 4; frame++) {
    if (frame == total) printf("%.9f", (now() - start) / total);
    float share = (float)(frame % frames) / frames;
    show(share, share * atof(words[5]));
    memcpy(pixels, still, size);
    tvg_canvas_update(canvas);
    tvg_canvas_draw(canvas, false);
    tvg_canvas_sync(canvas);
  }
  return fwrite(pixels, size, 1, fopen(words[8], "wb")) != 1;
}
