/* A host's loop on a theme or a document: advance, changed rectangle, render. Usage: host SCENE FRAMES
 * With -DONLY_CHANGES it has just the changes copied. */
#include <retrobar.h>
#include <stdlib.h>

static unsigned char pixels[48][640 * 4];

int main(int count, char **words) {
  retrobar *bar;
  if (count != 3 || retrobar_create(words[1], &bar) || retrobar_set_size(bar, 320, 24, 2)) return 1;
  for (int frame = 0; frame < atoi(words[2]); frame++) {
    retrobar_rect changed;
    if (frame % 270 == 0 && (retrobar_set_value(bar, 0) || retrobar_animate(bar, 1, 4.5, "linear"))) return 1;
    if (retrobar_advance(bar, 1.0 / 60) || retrobar_changed_rect(bar, &changed)) return 1;
#ifdef ONLY_CHANGES
    if (retrobar_render_changes(bar, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_BGRA_PREMULTIPLIED, NULL)) return 1;
#else
    double value, time;
    if (retrobar_current(bar, &value, &time)) return 1;
    if (retrobar_render(bar, value, time, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_BGRA_PREMULTIPLIED)) return 1;
#endif
  }
  retrobar_destroy(bar);
}
