/* A host's loop on a theme or a document. Usage: host SCENE FRAMES moving|whole|idle
 * A moving bar has its changes copied, and a whole one all its pixels. An idle one is only asked. */
#include <retrobar.h>
#include <stdlib.h>
#include <string.h>

static unsigned char pixels[48][640 * 4];

static int render_changes(retrobar *bar) {
  return retrobar_render_changes(bar, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_BGRA_PREMULTIPLIED, NULL);
}

static int render_whole(retrobar *bar) {
  double value, time;
  return retrobar_current(bar, &value, &time) ||
         retrobar_render(bar, value, time, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_BGRA_PREMULTIPLIED);
}

int main(int count, char **words) {
  retrobar *bar;
  if (count != 4 || retrobar_create(words[1], &bar) || retrobar_set_size(bar, 320, 24, 2)) return 1;
  int frames = atoi(words[2]), is_idle = !strcmp(words[3], "idle"), is_whole = !strcmp(words[3], "whole");
  if (is_idle && retrobar_set_value(bar, 0.6)) return 1;
  for (int frame = 0; frame < frames; frame++) {
    retrobar_rect changed;
    double sleep;
    if (!is_idle && frame % 270 == 0 && (retrobar_set_value(bar, 0) || retrobar_animate(bar, 1, 4.5, "linear"))) return 1;
    if (retrobar_advance(bar, 1.0 / 60)) return 1;
    if (is_idle && (render_changes(bar) || retrobar_next_change(bar, &sleep))) return 1;
    if (!is_idle && (retrobar_changed_rect(bar, &changed) || (is_whole ? render_whole(bar) : render_changes(bar)))) return 1;
  }
  retrobar_destroy(bar);
}
