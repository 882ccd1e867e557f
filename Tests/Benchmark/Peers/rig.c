/* The loop of host.c on the C player, with the rig in bar.h. Usage: rig FRAMES
 * It draws what changed in strips of RGB565, or with -DON_GPU makes vertices. It prints the RAM that the player needed
 * for the bar, and for its stack. Linked from `play` alone, it is the least that a device needs. */
#include <stdio.h>
#include <stdlib.h>

#include "bar.h"

enum { QUADS = 200, WIDTH = 640, ROWS = 8, STACK = 16384 };

static retrobar_rig_bar bar;
static char memory[BAR_RIG_MEMORY(QUADS)];

static int show(void) {
#ifdef ON_GPU
  static retrobar_rig_vertex vertices[6 * QUADS];
  return retrobar_rig_vertices(&bar, 0, 0, vertices, 6 * QUADS);
#else
  static uint16_t rows[ROWS][WIDTH];
  retrobar_rig_rect strip;
  if (retrobar_rig_update(&bar, &strip)) return 1;
  for (int bottom = strip.y + strip.height; strip.y < bottom; strip.y += ROWS) {
    strip.height = bottom - strip.y < ROWS ? bottom - strip.y : ROWS;
    if (retrobar_rig_draw(&bar, strip, rows, sizeof rows, sizeof rows[0], RETROBAR_RIG_RGB565)) return 1;
  }
  return 0;
#endif
}

/* Returns the most quads in a frame, or 0 on failure. */
int play(int frames) {
  int most = 0;
  if (retrobar_rig_init(&bar, &bar_rig, "bar", memory, sizeof memory)) return 0;
  for (int frame = 0; frame < frames; frame++) {
    if (frame % 270 == 0 && retrobar_rig_set(&bar, NULL, 0)) return 0;
    if (frame % 270 == 0 && retrobar_rig_animate(&bar, NULL, 1, 4.5, RETROBAR_RIG_LINEAR)) return 0;
    if (retrobar_rig_advance(&bar, 1.0 / 60) || show()) return 0;
    if (bar.quad_count > most) most = bar.quad_count;
  }
  return most;
}

/* Fills the stack below its caller with a pattern, and returns how much of the last filling was overwritten. */
__attribute__((noinline)) static int mark_stack(void) {
  volatile char stack[STACK];
  int untouched = 0;
  // cppcheck-suppress [uninitvar, legacyUninitvar]
  while (untouched < STACK && stack[untouched] == 0x5A) untouched++;
  for (int index = 0; index < STACK; index++) stack[index] = 0x5A;
  return STACK - untouched;
}

int main(int count, char **words) {
  if (count != 2) return 1;
  int frames = atoi(words[1]);
  mark_stack();
  int quads = play(frames), stack = mark_stack();
  printf("%d %d\n", (int)(sizeof bar + BAR_RIG_MEMORY(quads)), stack);
  return quads == 0;
}
