// Plays the lines of ../job.py from standard input, and writes an answer to each, and then screenshot.rgba.
// It keeps a picture of each bar up to date by the rectangles that changed, and stops if that misses a pixel.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hud.h"
#include "mixed.h"
#include "sample.h"

enum { MOST_QUADS = 2000, MOST_PAGES = 8, MOST_WORDS = 8, MOST_PIXELS = 1 << 20 };

static retrobar_rig_data rig;
static retrobar_rig_page pages[MOST_PAGES];
static retrobar_rig_bar bar;
static char memory[MIXED_RIG_MEMORY(MOST_QUADS)];
static uint8_t kept[4 * MOST_PIXELS], whole[4 * MOST_PIXELS], *screenshot;
static size_t screenshot_width, screenshot_bytes;

static void stop(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static void require(retrobar_rig_status status) {
  if (status) stop(bar.message);
}

// Each page's pixels lie beside its PNG file, with .rgba added to the name.
static void load(const retrobar_rig_data *data) {
  rig = *data;
  rig.pages = pages;
  for (int index = 0; index < rig.page_count; index++) {
    const size_t size = 4 * (size_t)(data->pages[index].width * data->pages[index].height);
    char name[100];
    snprintf(name, sizeof name, "%s.rgba", data->pages[index].name);
    FILE *file = fopen(name, "rb");
    uint8_t *pixels = realloc((void *)pages[index].pixels, size);
    if (!file || !pixels || fread(pixels, size, 1, file) != 1) stop(name);
    fclose(file);
    pages[index] = data->pages[index];
    pages[index].pixels = pixels;
  }
}

static void check_changes(void) {
  const retrobar_rig_rect all = {0, 0, bar.width, bar.height};
  const size_t stride = 4 * (size_t)bar.width;
  retrobar_rig_rect changed;
  require(retrobar_rig_update(&bar, &changed));
  const size_t first = (size_t)changed.y * stride + 4 * (size_t)changed.x;
  require(retrobar_rig_draw(&bar, changed, kept + first, sizeof kept - first, stride, RETROBAR_RIG_RGBA));
  require(retrobar_rig_draw(&bar, all, whole, sizeof whole, stride, RETROBAR_RIG_RGBA));
  if (memcmp(kept, whole, stride * (size_t)bar.height) != 0) stop("a pixel changed outside the rectangle");
}

static void draw(size_t x, size_t y) {
  const retrobar_rig_rect all = {0, 0, bar.width, bar.height};
  const size_t stride = 4 * screenshot_width;
  const size_t first = y * stride + 4 * x;
  bar.keeps_background = true;
  require(retrobar_rig_draw(&bar, all, screenshot + first, screenshot_bytes - first, stride, RETROBAR_RIG_RGBA));
  bar.keeps_background = false;
}

static void print_quads(void) {
  check_changes();
  for (const retrobar_rig_quad *quad = bar.quads; quad < bar.quads + bar.quad_count; quad++) {
    printf("%d ", (int)quad->page);
    for (int index = 0; index < 8; index++) printf("%f ", (double)(index < 4 ? quad->source : quad->target)[index % 4]);
    for (int index = 0; index < 4; index++) printf("%f ", (double)quad->color[(index + 3) % 4]);
    printf("%f %f ", (double)quad->cosine, (double)quad->sine);
  }
}

static int32_t color_of(char *const words[]) {
  if (!words[0]) return RETROBAR_RIG_OWN_COLOR;
  if (!words[1]) return (int32_t)strtol(words[0] + 1, NULL, 16);
  int32_t color = 0;
  for (int channel = 0; channel < 3; channel++) color = color << 8 | (int32_t)(255 * atof(words[channel]) + 0.5);
  return color;
}

static retrobar_rig_status set(double value, double duration, const char *curve, const char *name) {
  static const char *const curves[] = {"linear", "easeIn", "easeOut", "easeInEaseOut", "default", "hold"};
  int index = 0;
  while (index < 6 && strcmp(curves[index], curve) != 0) index++;
  if (duration == 0) return retrobar_rig_set(&bar, name, value);
  return retrobar_rig_animate(&bar, name, value, duration, (retrobar_rig_curve)index);
}

// The calls that have an answer.
static retrobar_rig_status ask(const char *call, const char *word) {
  retrobar_rig_status status = RETROBAR_RIG_OK;
  if (strcmp(call, "quads") == 0) {
    print_quads();
  } else if (strcmp(call, "get") == 0) {
    double value;
    status = retrobar_rig_get(&bar, word, &value);
    printf("%f", value);
  } else if (strcmp(call, "where") == 0) {
    float frame[4];
    status = retrobar_rig_frame(&bar, word, frame);
    for (int index = 0; index < 4; index++) printf("%f ", (double)frame[index]);
  } else if (strcmp(call, "resize") == 0) {
    status = retrobar_rig_resize(&bar, atof(word) < 1e9 ? (int)(atof(word) + 0.5) : INT32_MAX);
    printf("%d %d", bar.width, bar.height);
  } else if (strcmp(call, "idle") == 0) {
    // Nothing is ever allocated, so the answer is the width that a still frame must draw again.
    retrobar_rig_rect changed;
    check_changes();
    require(retrobar_rig_advance(&bar, 1));
    status = retrobar_rig_update(&bar, &changed);
    printf("%d", changed.width);
  } else {
    stop(call);
  }
  return status;
}

static retrobar_rig_status run(const char *call, char *const words[]) {
  const double first = words[0] ? atof(words[0]) : 0;
  const double second = words[1] ? atof(words[1]) : 0;
  if (strcmp(call, "bar") == 0) return retrobar_rig_init(&bar, &rig, words[0], memory, sizeof memory);
  if (strcmp(call, "set") == 0) return set(first, second, words[2], words[3]);
  if (strcmp(call, "follow") == 0) return retrobar_rig_follow(&bar, words[1], first);
  if (strcmp(call, "advance") == 0) return retrobar_rig_advance(&bar, first);
  if (strcmp(call, "marquee") == 0) return retrobar_rig_set_indeterminate(&bar, first != 0);
  if (strcmp(call, "state") == 0) return retrobar_rig_set_state(&bar, words[0], words[1]);
  if (strcmp(call, "trigger") == 0) return retrobar_rig_trigger(&bar, words[0]);
  if (strcmp(call, "color") == 0) return retrobar_rig_set_color(&bar, color_of(words));
  if (strcmp(call, "label") == 0) return retrobar_rig_set_label(&bar, words[0], words[1]);
  if (strcmp(call, "rig") == 0) {
    load(strcmp(words[0], "hud") == 0 ? &hud_rig : strcmp(words[0], "mixed") == 0 ? &mixed_rig : &sample_rig);
  } else if (strcmp(call, "draw") == 0) {
    draw((size_t)first, (size_t)second);
  } else if (strcmp(call, "size") == 0) {
    screenshot_width = (size_t)first;
    screenshot_bytes = 4 * screenshot_width * (size_t)second;
    screenshot = calloc(screenshot_bytes, 1);
  } else {
    return ask(call, words[0]);
  }
  return RETROBAR_RIG_OK;
}

int main(void) {
  for (char line[1000]; fgets(line, sizeof line, stdin);) {
    const char *call = strtok(line, "\t\n");
    char *words[MOST_WORDS];
    for (int index = 0; index < MOST_WORDS; index++) words[index] = strtok(NULL, "\t\n");
    const retrobar_rig_status status = run(call, words);
    puts(status == RETROBAR_RIG_OK || status == RETROBAR_RIG_WARNING ? "" : bar.message);
  }
  FILE *file = fopen("screenshot.rgba", "wb");
  return !file || fwrite(screenshot, screenshot_bytes, 1, file) != 1 || fclose(file);
}
