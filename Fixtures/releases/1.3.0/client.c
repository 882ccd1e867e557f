/* A program written against 1.3.0, with that release's declarations. It must pass against every later library. */
#include <assert.h>

typedef struct retrobar retrobar;
typedef struct { int x, y, width, height; } retrobar_rect;
void retrobar_destroy(retrobar *);
int retrobar_create(const char *, retrobar **), retrobar_set_value(retrobar *, double), retrobar_advance(retrobar *, double);
int retrobar_set_state(retrobar *, const char *, const char *), retrobar_trigger(retrobar *, const char *);
int retrobar_get_named(const retrobar *, const char *, double *);
int retrobar_layer_frame(retrobar *, const char *, retrobar_rect *);

int main(void) {
  retrobar *bar;
  retrobar_rect frame;
  double hit;
  assert(!retrobar_create("{ version: 1, size: [100, 10], exactFill: true, values: { hit: { lasts: 2 }, shield: 0.25,"
                          "total: { sum: ['bar', 'shield'] }, status: { states: ['normal', 'poisoned'] } }, layers: ["
                          "{ kind: 'color', name: 'ahead', value: 'total', within: 'fill' }] }", &bar));
  assert(!retrobar_set_value(bar, 0.5) && !retrobar_layer_frame(bar, "ahead", &frame) && frame.width == 75);

  assert(!retrobar_trigger(bar, "hit") && !retrobar_advance(bar, 1));
  assert(!retrobar_get_named(bar, "hit", &hit) && hit == 0.5);
  assert(!retrobar_set_state(bar, "status", "poisoned") && retrobar_set_state(bar, "status", "asleep"));
  retrobar_destroy(bar);
  return 0;
}
