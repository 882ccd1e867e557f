/* Clones and texts. Usage: clones DOCUMENT create|clone|text|value, where the document has a label called "counter".
 * With create or clone it makes 500 bars and moves them, and prints the seconds and the bytes that each takes.
 * With text or value it changes that of one bar in every frame, and prints the seconds that a frame takes. */
#include <malloc.h>
#include <retrobar.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { COUNT = 500, FRAMES = 5000 };

static unsigned char pixels[48][640 * 4];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static size_t held(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

static int draw(retrobar *bar) {
  return retrobar_advance(bar, 1.0 / 60) ||
         retrobar_render_changes(bar, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_BGRA_PREMULTIPLIED, NULL);
}

static int make_many(const char *document, retrobar *original) {
  static retrobar *bars[COUNT];
  size_t before = held();
  double start = now();
  for (int index = 0; index < COUNT; index++)
    if (original ? retrobar_clone(original, &bars[index]) : retrobar_create(document, &bars[index])) return 1;
  double seconds = now() - start;
  for (int frame = 0; frame < 3; frame++)
    for (int index = 0; index < COUNT; index++)
      if (retrobar_set_value(bars[index], (index + 10.0 * frame) / 600) || draw(bars[index])) return 1;
  printf("%g %zu\n", seconds / COUNT, (held() - before) / COUNT);
  return 0;
}

/* Either way the label shows the same texts, from 0% to 100% and again. */
static int change_each_frame(retrobar *bar, int sets_text) {
  double start = now();
  for (int frame = 0; frame < FRAMES; frame++) {
    char text[8];
    snprintf(text, sizeof text, "%d%%", frame % 101);
    if (retrobar_set_value(bar, frame % 101 / 100.0) || (sets_text && retrobar_set_text(bar, "counter", text)) || draw(bar)) return 1;
  }
  printf("%g\n", (now() - start) / FRAMES);
  return 0;
}

int main(int count, char **words) {
  retrobar *bar;
  if (count != 3 || retrobar_create(words[1], &bar)) return 1;
  if (!strcmp(words[2], "create")) return make_many(words[1], NULL);
  if (!strcmp(words[2], "clone")) return make_many(words[1], bar);
  return change_each_frame(bar, !strcmp(words[2], "text"));
}
