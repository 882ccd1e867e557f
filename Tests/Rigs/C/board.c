// The device of the manual's screen.c. It writes what its display shows at the end, and how many pixels it was sent.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 240 };

const char *screen_start(void);
const char *screen_tick(double progress, double seconds);

uint16_t framebuffer[WIDTH * HEIGHT];
static uint16_t display[WIDTH * HEIGHT];
static int sent;

void display_flush(int x, int y, int width, int height) {
  for (int row = y; row < y + height; row++) {
    memcpy(display + row * WIDTH + x, framebuffer + row * WIDTH + x, (size_t)width * sizeof *display);
  }
  sent += width * height;
}

int main(void) {
  const char *error = screen_start();
  for (int tick = 0; tick < 100 && !error; tick++) error = screen_tick(tick < 60 ? tick / 100.0 : 0.6, 0.02);
  if (error) return puts(error), 1;
  printf("%d\n", sent);
  FILE *file = fopen("display.rgb565", "wb");
  return !file || fwrite(display, sizeof display, 1, file) != 1 || fclose(file);
}
