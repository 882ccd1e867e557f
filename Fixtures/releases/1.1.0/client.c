/* A program written against 1.1.0, with that release's declarations. It must pass against every later library. */
#include <assert.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

typedef struct retrobar retrobar;
typedef struct { int x, y, width, height; } retrobar_rect;
const char *retrobar_last_error(void);
void retrobar_destroy(retrobar *);
int retrobar_open(const char *, retrobar **), retrobar_update(retrobar *, const char *);
int retrobar_set_value(retrobar *, double), retrobar_follow(retrobar *, double);
int retrobar_set_named(retrobar *, const char *, double), retrobar_advance(retrobar *, double);
int retrobar_current(const retrobar *, double *, double *);
int retrobar_render_changes(retrobar *, void *, size_t, size_t, int, retrobar_rect *);

int main(void) {
  static unsigned char pixels[10][100][4];
  retrobar *bar;
  retrobar_rect written;
  double value, time;
  FILE *file = fopen("two.json", "w");
  fputs("{ version: 1, size: [100, 10], color: 'red', values: { buffer: 0 }, layers: ["
        "{ kind: 'color', name: 'ahead', color: 'blue', value: 'buffer', within: 'fill' },"
        "{ kind: 'color', within: 'fill' }] }", file);
  fclose(file);
  assert(retrobar_open("none.json", &bar) == 2 && strstr(retrobar_last_error(), "none.json"));
  assert(!retrobar_open("two.json", &bar));
  assert(!retrobar_set_value(bar, 0.25) && !retrobar_set_named(bar, "buffer", 0.5));
  assert(retrobar_set_named(bar, "nobody", 0.5) == 2);
  assert(!retrobar_render_changes(bar, pixels, sizeof pixels, 400, 0, &written) && written.width == 100);
  assert(!memcmp(pixels[5][24], "\377\0\0\377\0\0\377\377", 8));
  assert(!memcmp(pixels[5][49], "\0\0\377\377\0\0\0\0", 8));
  assert(!retrobar_render_changes(bar, pixels, sizeof pixels, 400, 0, &written) && written.width == 0);

  assert(!retrobar_update(bar, "{ overrides: { ahead: { color: 'lime' } } }"));
  assert(!retrobar_render_changes(bar, pixels, sizeof pixels, 400, 0, NULL));
  assert(!memcmp(pixels[5][30], "\0\377\0\377", 4));
  assert(retrobar_update(bar, "{ colour: 'red' }") == 2 && strstr(retrobar_last_error(), "colour"));

  assert(!retrobar_follow(bar, 0.75) && !retrobar_current(bar, &value, &time) && value == 0.25);
  assert(!retrobar_advance(bar, 0.5) && !retrobar_current(bar, &value, &time) && value == 0.75);
  retrobar_destroy(bar);
  return 0;
}
