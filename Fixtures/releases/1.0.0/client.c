/* A program written against 1.0.0, with that release's declarations. It must pass against every later library. */
#include <assert.h>
#include <stddef.h>
#include <string.h>

typedef struct retrobar retrobar;
typedef struct { int x, y, width, height; } retrobar_rect;
const char *retrobar_version(void), *retrobar_last_error(void);
void retrobar_destroy(retrobar *);
int retrobar_create(const char *, retrobar **), retrobar_set_size(retrobar *, double, double, double);
int retrobar_pixel_size(const retrobar *, int *, int *), retrobar_draw(retrobar *, double, double, void *);
int retrobar_render(retrobar *, double, double, void *, size_t, size_t, int);
int retrobar_set_value(retrobar *, double), retrobar_animate(retrobar *, double, double, const char *);
int retrobar_advance(retrobar *, double), retrobar_current(const retrobar *, double *, double *);
int retrobar_changed_rect(retrobar *, retrobar_rect *), retrobar_next_change(const retrobar *, double *);

int main(void) {
  static unsigned char pixels[20][200][4];
  const char *scene = "{\"version\": 1, \"layers\": [{\"kind\": \"color\", \"color\": \"red\", \"within\": \"fill\"}]}";
  retrobar *bar;
  retrobar_rect changed;
  double value, time, idle;
  int width, height;
  assert(retrobar_version()[0] >= '1');
  assert(retrobar_create("no such theme", &bar) == 2 && strstr(retrobar_last_error(), "no such theme"));
  assert(!retrobar_create(scene, &bar) && !retrobar_set_size(bar, 100, 10, 2));
  assert(!retrobar_pixel_size(bar, &width, &height) && width == 200 && height == 20);
  assert(!retrobar_set_value(bar, 0.25) && !retrobar_render(bar, 0.25, 0, pixels, sizeof pixels, 800, 1));
  assert(!memcmp(pixels[5][49], "\0\0\377\377\0\0\0\0", 8));
  assert(!retrobar_animate(bar, 0.75, 1, "linear") && !retrobar_advance(bar, 0.5));
  assert(!retrobar_current(bar, &value, &time) && value == 0.5 && time == 0.5);
  assert(!retrobar_next_change(bar, &idle) && idle == 0);
  assert(!retrobar_changed_rect(bar, &changed) && changed.x == 50 && changed.width == 50);
  /* A render replaces every pixel, whatever the buffer held. */
  memset(pixels, 7, sizeof pixels);
  assert(!retrobar_render(bar, value, time, pixels, sizeof pixels, 800, 0));
  assert(!memcmp(pixels[5][0], "\377\0\0\377", 4) && !memcmp(pixels[5][199], "\0\0\0\0", 4));
  assert(retrobar_draw(bar, value, time, NULL) == 1);
  retrobar_destroy(bar);
  return 0;
}
