/* Draws a bar into its own Cairo context, as on a 2x display, and saves host.png.
 * cc cairo_host.c $(pkg-config --cflags --libs retrobar cairo) */
#include <cairo.h>
#include <retrobar.h>
#include <stdio.h>

int main(void) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 480, 32);
  cairo_surface_set_device_scale(surface, 2, 2);
  cairo_t *context = cairo_create(surface);

  retrobar *bar;
  int failed = retrobar_create("aqua", &bar) || retrobar_set_size(bar, 240, 16, 1) ||
               retrobar_draw(bar, 0.6, 0.25, context);
  if (failed) fprintf(stderr, "%s\n", retrobar_last_error());
  else failed = cairo_surface_write_to_png(surface, "host.png");

  retrobar_destroy(bar);
  cairo_destroy(context);
  cairo_surface_destroy(surface);
  return failed;
}
