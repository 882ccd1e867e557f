/* What a live bar holds. Usage: growth DOCUMENT
 * It shows 1,000 different values on each of 20 clones, and prints the bytes for each clone after the first value and
 * after the last. Whatever the clones share is divided among them. */
#include <malloc.h>
#include <retrobar.h>
#include <stdio.h>

enum { COUNT = 20, VALUES = 1000 };

static unsigned char pixels[40][640 * 4];

static double held(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

static int show(retrobar *bar, double value) {
  return retrobar_set_value(bar, value) || retrobar_advance(bar, 1.0 / 60) ||
         retrobar_render_changes(bar, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_BGRA_PREMULTIPLIED, NULL);
}

int main(int count, char **words) {
  retrobar *original, *bars[COUNT];
  if (count != 2 || retrobar_create(words[1], &original) || retrobar_set_size(original, 320, 20, 2) || show(original, 0))
    return 1;
  double before = held(), at_first = 0;
  for (int index = 0; index < COUNT; index++)
    if (retrobar_clone(original, &bars[index])) return 1;
  for (int step = 1; step <= VALUES; step++) {
    for (int index = 0; index < COUNT; index++)
      if (show(bars[index], (double)step / VALUES)) return 1;
    if (step == 1) at_first = held();
  }
  double at_last = held();
  printf("%.0f %.0f\n", (at_first - before) / COUNT, (at_last - before) / COUNT);
}
