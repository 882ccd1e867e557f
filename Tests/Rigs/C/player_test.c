// What only the C player must do. It is also compiled as C++, and it includes the full library's header.
#include <math.h>
#include <retrobar.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "2 odd.h"
#include "2 odd@2x.h"
#include "mixed.h"
#include "sample.h"

#define EXPECT(condition) ((condition) || (failures++, printf("line %d: %s\n", __LINE__, #condition)))
#define EXPECT_OK(call) EXPECT((call) == RETROBAR_RIG_OK)
#define EXPECT_ERROR(call, status, words) EXPECT((call) == RETROBAR_RIG_##status && strstr(bar.message, words))

// As ODD_NAME in ../c_player.py.
#define ODD_NAME "a\"b\\c*/\?\?/%s\303\2511\360\237\230\200"

static int failures;
static retrobar_rig_bar bar;
static char memory[MIXED_RIG_MEMORY(300)];

static void make(const retrobar_rig_data *rig, const char *name) {
  EXPECT_OK(retrobar_rig_init(&bar, rig, name, memory, sizeof memory));
}

static double get(const char *name) {
  double value = -1;
  EXPECT_OK(retrobar_rig_get(&bar, name, &value));
  return value;
}

static retrobar_rig_rect changes(void) {
  retrobar_rig_rect changed;
  EXPECT_OK(retrobar_rig_update(&bar, &changed));
  return changed;
}

static void test_wrong_names(void) {
  float numbers[4];
  char long_name[500] = "";
  memset(long_name, 'x', sizeof long_name - 1);
  make(&mixed_rig, "hero");
  EXPECT_ERROR(retrobar_rig_set(&bar, "mana", 1), UNKNOWN_NAME, "unknown value 'mana'");
  EXPECT_ERROR(retrobar_rig_set(&bar, long_name, 1), UNKNOWN_NAME, "unknown value 'xxx");
  EXPECT_ERROR(retrobar_rig_set(&bar, "healed", 1), REFUSED, "'healed' takes no number");
  EXPECT_ERROR(retrobar_rig_set_state(&bar, "status", "asleep"), UNKNOWN_NAME, "unknown state 'asleep'; known: normal poisoned");
  EXPECT_ERROR(retrobar_rig_set_state(&bar, "status", NULL), UNKNOWN_NAME, "unknown state ''");
  EXPECT_ERROR(retrobar_rig_set_state(&bar, "shield", "on"), REFUSED, "'shield' has no states");
  EXPECT_ERROR(retrobar_rig_trigger(&bar, "shield"), REFUSED, "'shield' is not an effect");
  EXPECT_ERROR(retrobar_rig_set_label(&bar, "count", "7"), UNKNOWN_NAME, "unknown label 'count'");
  EXPECT_ERROR(retrobar_rig_frame(&bar, "fil", numbers), UNKNOWN_NAME, "unknown frame 'fil'");
  EXPECT_ERROR(retrobar_rig_animate(&bar, NULL, 1, 1, (retrobar_rig_curve)6), UNKNOWN_NAME, "unknown curve");
  EXPECT_ERROR(retrobar_rig_set_color(&bar, 0x7F000000), REFUSED, "0xRRGGBB");
  EXPECT_OK(retrobar_rig_set_state(&bar, "status", "Frozen"));
  EXPECT(get("status") == 1);
  make(&the_2_odd_rig, ODD_NAME);
  EXPECT_ERROR(retrobar_rig_set_indeterminate(&bar, true), REFUSED, "--no-marquee");
}

static void test_a_bar_that_was_not_made(void) {
  float numbers[4];
  retrobar_rig_data newer = sample_rig;
  const int32_t words[] = {3};
  newer.words = words;
  memset(&bar, 0, sizeof bar);
  EXPECT_ERROR(retrobar_rig_advance(&bar, 1), REFUSED, "retrobar_rig_init");
  EXPECT_ERROR(retrobar_rig_init(&bar, &newer, "sample", memory, sizeof memory), OTHER_FORMAT, "format is not 2");
  EXPECT_ERROR(retrobar_rig_init(&bar, &mixed_rig, "hp", memory, sizeof memory), UNKNOWN_NAME, "unknown bar 'hp'");
  EXPECT_ERROR(retrobar_rig_set(&bar, NULL, 1), UNKNOWN_NAME, "unknown bar 'hp'");
  EXPECT(retrobar_rig_resize(&bar, 99) && retrobar_rig_set_color(&bar, 0) && retrobar_rig_set_label(&bar, "a", "b"));
  EXPECT(retrobar_rig_frame(&bar, "fill", numbers) && retrobar_rig_set_indeterminate(&bar, true));
  EXPECT(retrobar_rig_follow(&bar, NULL, 1) && retrobar_rig_vertices(&bar, 0, 0, NULL, 0));
}

// Each block is exactly as long as the player is told, so that the sanitizer sees any byte beyond it.
static void test_short_buffers(void) {
  EXPECT_ERROR(retrobar_rig_init(&bar, &sample_rig, "sample", memory, SAMPLE_RIG_MEMORY(0) - 1), SHORT_BUFFER, "bar");
  make(&sample_rig, "sample");
  changes();
  const size_t count = (size_t)bar.quad_count;
  for (size_t offset = 0; offset < 8; offset++) {
    const size_t length = SAMPLE_RIG_MEMORY(count - offset % 2);
    char *block = (char *)malloc(offset + length);
    EXPECT_OK(retrobar_rig_init(&bar, &sample_rig, "sample", block + offset, length));
    EXPECT(retrobar_rig_update(&bar, NULL) == (offset % 2 ? RETROBAR_RIG_SHORT_BUFFER : RETROBAR_RIG_OK));
    EXPECT_OK(retrobar_rig_set_label(&bar, "counter", "1234567"));
    EXPECT_ERROR(retrobar_rig_update(&bar, NULL), SHORT_BUFFER, "room for the quads");
    EXPECT_OK(retrobar_rig_set_label(&bar, "counter", ""));
    EXPECT_OK(retrobar_rig_update(&bar, NULL));
    free(block);
  }

  make(&sample_rig, "sample");
  retrobar_rig_vertex *vertices = (retrobar_rig_vertex *)malloc(6 * count * sizeof *vertices);
  EXPECT_ERROR(retrobar_rig_vertices(&bar, 0, 0, vertices, 6 * count - 1), SHORT_BUFFER, "vertices");
  EXPECT_OK(retrobar_rig_vertices(&bar, 0, 0, vertices, 6 * count));
  free(vertices);

  const retrobar_rig_rect area = {45, 12, 5, 3}, before = {-1, 0, 5, 3};
  void *pixels = malloc(2 * 11 + 10);
  EXPECT_ERROR(retrobar_rig_draw(&bar, area, pixels, 31, 11, RETROBAR_RIG_RGB565), SHORT_BUFFER, "rows");
  EXPECT_ERROR(retrobar_rig_draw(&bar, area, pixels, 32, 9, RETROBAR_RIG_RGB565), SHORT_BUFFER, "rows");
  EXPECT_ERROR(retrobar_rig_draw(&bar, before, pixels, 32, 11, RETROBAR_RIG_RGB565), REFUSED, "area");
  EXPECT_OK(retrobar_rig_draw(&bar, area, pixels, 32, 11, RETROBAR_RIG_RGB565));

  char text[RETROBAR_RIG_TEXT_BYTES + 1] = "";
  memset(text, '1', RETROBAR_RIG_TEXT_BYTES);
  EXPECT_ERROR(retrobar_rig_set_label(&bar, "counter", text), SHORT_BUFFER, "text");
  EXPECT_OK(retrobar_rig_set_label(&bar, "counter", text + 1));

  make(&mixed_rig, "hero");
  EXPECT_ERROR(retrobar_rig_draw(&bar, area, pixels, 32, 11, RETROBAR_RIG_RGB565), REFUSED, "'mixed.png' has no");
  free(pixels);
}

static void test_odd_input(void) {
  make(&sample_rig, "sample");
  EXPECT_ERROR(retrobar_rig_set(&bar, NULL, nan("")), WARNING, "a value that is not");
  EXPECT_ERROR(retrobar_rig_animate(&bar, NULL, 1, HUGE_VAL, RETROBAR_RIG_HOLD), WARNING, "a duration that is not");
  EXPECT_ERROR(retrobar_rig_advance(&bar, HUGE_VAL), WARNING, "a time step that is not");
  EXPECT_ERROR(retrobar_rig_set_label(&bar, "counter", "7\xFF\x80\xE2\x82"), WARNING, "--glyphs");
  changes();
  make(&the_2_odd_rig, ODD_NAME);
  EXPECT_OK(retrobar_rig_set_label(&bar, "price", "\303\251\342\202\2547"));
  EXPECT_ERROR(retrobar_rig_set_label(&bar, "price", "\303\250"), WARNING, "--glyphs");
  make(&mixed_rig, "classic");
  EXPECT_OK(retrobar_rig_set_indeterminate(&bar, true));
  for (int step = 0; step < 3; step++) EXPECT_OK(retrobar_rig_advance(&bar, 1e308));
  EXPECT(changes().width == bar.width && bar.quad_count > 0);
}

static char reports[200];

static void report(retrobar_rig_bar *sender, const char *name, bool arrived) {
  const size_t used = strlen(reports);
  snprintf(reports + used, sizeof reports - used, "%s %d %.2f;", name ? name : "main", arrived, sender->time);
}

static void start_again(retrobar_rig_bar *sender, const char *name, bool arrived) {
  report(sender, name, arrived);
  EXPECT_OK(retrobar_rig_animate(sender, name, 1 - get(name), *(double *)sender->context, RETROBAR_RIG_LINEAR));
}

static void test_done(void) {
  make(&sample_rig, "sample");
  bar.done = report;
  retrobar_rig_set(&bar, NULL, 1);
  retrobar_rig_animate(&bar, NULL, 0.5, 1, RETROBAR_RIG_LINEAR);
  retrobar_rig_advance(&bar, 0.25);
  retrobar_rig_animate(&bar, "buffer", 1, 2, RETROBAR_RIG_LINEAR);
  // The second call changes nothing. The trail rests 0.9 s after the first.
  for (int count = 0; count < 2; count++) retrobar_rig_animate(&bar, NULL, 0, 0.5, RETROBAR_RIG_LINEAR);
  for (int count = 0; count < 2; count++) retrobar_rig_advance(&bar, 5);
  EXPECT(strcmp(reports, "main 0 0.25;main 1 1.15;buffer 1 2.25;") == 0);

  double duration = 1;
  *reports = 0;
  make(&mixed_rig, "classic");
  bar.done = start_again;
  bar.context = &duration;
  retrobar_rig_animate(&bar, NULL, 1, 1, RETROBAR_RIG_LINEAR);
  retrobar_rig_advance(&bar, 2.25);
  EXPECT(fabs(get(NULL) - 0.25) < 1e-6);
  duration = 0;
  retrobar_rig_advance(&bar, 1);
  EXPECT(strcmp(reports, "main 1 1.00;main 1 2.00;main 1 3.00;") == 0);
}

// The trail is 0.5 s late and takes 0.4 s, so it follows a steady fall by 0.9 s, however many steps are skipped.
static void test_a_follower_with_more_steps_than_room(void) {
  make(&sample_rig, "sample");
  for (int step = 0; step < 4000; step++) {
    retrobar_rig_set(&bar, NULL, 1 - step / 4000.0);
    retrobar_rig_advance(&bar, 0.001);
  }
  EXPECT(fabs(get("trail") - 0.9 / 4) < 0.01);
}

static void test_the_rectangle_is_small(void) {
  make(&the_2_odd_2x_rig, ODD_NAME);
  const int width = bar.width;
  retrobar_rig_set(&bar, NULL, 0.5);
  EXPECT(changes().width == width);
  retrobar_rig_advance(&bar, 1);
  EXPECT(changes().width == 0);
  retrobar_rig_set(&bar, NULL, 0.55);
  EXPECT_OK(retrobar_rig_update(&bar, NULL));
  const retrobar_rig_rect changed = changes();
  EXPECT(changed.width > 0 && changed.width < width / 8 && changed.x > width / 3);
  make(&the_2_odd_rig, ODD_NAME);
  EXPECT(2 * bar.width == width);
}

static void test_backgrounds(void) {
  // The last column is beyond the picture, and has the dither's lowest threshold.
  const retrobar_rig_rect area = {47, 8, 2, 1};
  uint8_t rgba[8] = {0};
  uint16_t words[2] = {0};
  make(&sample_rig, "sample");
  bar.background = 0x80FF0000;
  EXPECT_OK(retrobar_rig_draw(&bar, area, rgba, sizeof rgba, sizeof rgba, RETROBAR_RIG_RGBA));
  EXPECT(memcmp(rgba + 4, "\xFF\0\0\x80", 4) == 0);
  bar.background = 0xFF808080;
  EXPECT_OK(retrobar_rig_draw(&bar, area, words, sizeof words, sizeof words, RETROBAR_RIG_RGB565));
  EXPECT(words[1] == 0x8410);
  words[0] = 0;
  words[1] = 0x1234;
  bar.keeps_background = true;
  EXPECT_OK(retrobar_rig_draw(&bar, area, words, sizeof words, sizeof words, RETROBAR_RIG_RGB565));
  EXPECT(words[0] != 0 && words[1] == 0x1234);
}

int main(void) {
  test_wrong_names();
  test_a_bar_that_was_not_made();
  test_short_buffers();
  test_odd_input();
  test_done();
  test_a_follower_with_more_steps_than_room();
  test_the_rectangle_is_small();
  test_backgrounds();
  return failures != 0;
}
