/* A program written against 1.2.0, with that release's declarations. It must pass against every later library. */
#include <assert.h>
#include <string.h>

typedef struct retrobar retrobar;
typedef struct { int x, y, width, height; } retrobar_rect;
void retrobar_destroy(retrobar *);
int retrobar_create(const char *, retrobar **), retrobar_clone(const retrobar *, retrobar **);
int retrobar_set_value(retrobar *, double), retrobar_advance(retrobar *, double);
int retrobar_set_text(retrobar *, const char *, const char *), retrobar_set_range(retrobar *, double, double);
int retrobar_animate_named(retrobar *, const char *, double, double, const char *);
int retrobar_get_named(const retrobar *, const char *, double *), retrobar_is_animating(const retrobar *, int *);
int retrobar_layer_frame(retrobar *, const char *, retrobar_rect *), retrobar_warnings(retrobar *, const char **);

int main(void) {
  retrobar *first, *bar;
  retrobar_rect frame;
  const char *warnings;
  double buffer;
  int is_animating;
  assert(!retrobar_create("{ version: 1, size: [100, 10], values: { buffer: 0 }, layers: ["
                          "{ kind: 'color', name: 'ahead', value: 'buffer', within: 'fill' },"
                          "{ kind: 'label', name: 'counter', font: '5x7', fontSize: 8 }] }", &first));
  assert(!retrobar_set_value(first, 0.25) && !retrobar_clone(first, &bar));
  retrobar_destroy(first);
  assert(!retrobar_layer_frame(bar, "fill", &frame) && frame.width == 25);

  assert(!retrobar_animate_named(bar, "buffer", 1, 2, "linear") && !retrobar_advance(bar, 1));
  assert(!retrobar_get_named(bar, "buffer", &buffer) && buffer == 0.5);
  assert(!retrobar_is_animating(bar, &is_animating) && is_animating);
  assert(!retrobar_layer_frame(bar, "ahead", &frame) && frame.width == 50);

  assert(!retrobar_set_range(bar, 0, 120) && !retrobar_set_text(bar, "counter", "{value}"));
  assert(retrobar_set_text(bar, "counter", "\303\253") == 2);
  assert(!retrobar_warnings(bar, &warnings) && !strcmp(warnings, ""));
  retrobar_destroy(bar);
  return 0;
}
