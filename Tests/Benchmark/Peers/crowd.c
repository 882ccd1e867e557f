/* 500 bars of 64 x 12, of which every tenth is hit twice a second. Usage: crowd bars|rectangles
 * Prints the seconds that a frame takes, and the bytes that each bar holds. The rectangles are a plain Cairo health bar. */
#include <cairo.h>
#include <malloc.h>
#include <retrobar.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { COUNT = 500, WIDTH = 64, HEIGHT = 12, WARM_UP = 120, FRAMES = 600 };

static unsigned char pixels[COUNT][HEIGHT][WIDTH * 4];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static double health(int index, int frame) { return index % 10 ? 0.7 : 1 - 0.1 * ((frame + index) / 30 % 8); }

static int draw_bar(retrobar *bar, int index, int frame) {
  int is_hit = frame == 0 || health(index, frame) != health(index, frame - 1);
  return (is_hit && retrobar_animate(bar, health(index, frame), 0.5, "linear")) || retrobar_advance(bar, 1.0 / 60) ||
         retrobar_render_changes(bar, pixels[index], sizeof pixels[0], WIDTH * 4, RETROBAR_FORMAT_BGRA_PREMULTIPLIED, NULL);
}

static void draw_rectangles(cairo_t *context, int index, int frame) {
  double shares[] = {1, health(index, frame > 30 ? frame - 30 : 0), health(index, frame)};
  for (int layer = 0; layer < 3; layer++) {
    cairo_set_source_rgb(context, layer > 0, 0.4 * layer, 0.1);
    cairo_rectangle(context, 0, index * HEIGHT, WIDTH * shares[layer], HEIGHT);
    cairo_fill(context);
  }
}

int main(int count, char **words) {
  static retrobar *bars[COUNT];
  if (count != 2) return 1;
  int has_bars = !strcmp(words[1], "bars");
  cairo_t *context =
      cairo_create(cairo_image_surface_create_for_data(pixels[0][0], CAIRO_FORMAT_ARGB32, WIDTH, COUNT * HEIGHT, WIDTH * 4));
  size_t before = mallinfo2().uordblks;
  for (int index = 0; has_bars && index < COUNT; index++)
    if (retrobar_create("fighter", &bars[index]) || retrobar_set_size(bars[index], WIDTH, HEIGHT, 1)) return 1;
  double start = 0;
  for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
    if (frame == WARM_UP) start = now();
    for (int index = 0; index < COUNT; index++) {
      if (!has_bars) draw_rectangles(context, index, frame);
      else if (draw_bar(bars[index], index, frame)) return 1;
    }
  }
  printf("%g %zu\n", (now() - start) / FRAMES, (mallinfo2().uordblks - before) / COUNT);
}
