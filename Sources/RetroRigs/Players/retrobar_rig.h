// Plays the rigs that `retrobar rig --for c` writes. It is C99 and C++, with no heap and no global state.
//
//   #define RETROBAR_RIG_IMPLEMENTATION // in one file of the program
//   #include "hud.h"
//
//   static retrobar_rig_bar hp;
//   static char memory[HUD_RIG_MEMORY(200)];
//   if (retrobar_rig_init(&hp, &hud_rig, "hp", memory, sizeof memory)) puts(hp.message);
//   retrobar_rig_set(&hp, NULL, 73.0 / 120);
//   retrobar_rig_advance(&hp, seconds);
//   retrobar_rig_vertices(&hp, x, y, vertices, 6 * 200); // or retrobar_rig_draw()
//
// Lengths are pixels, times are seconds, and texts are UTF-8. A value's name of NULL means the main value. No other
// pointer may be NULL, unless its call says so. Separate bars work on separate threads.
#ifndef RETROBAR_RIG_H
#define RETROBAR_RIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A program may define these two otherwise, but alike in all its files.
#ifndef RETROBAR_RIG_TEXT_BYTES
// The room for a label's text, with the zero that ends it.
#define RETROBAR_RIG_TEXT_BYTES 64
#endif
#ifndef RETROBAR_RIG_STEPS
// The changes that a follower remembers during its delay, at least 2. Past that, it skips those that lie closest.
#define RETROBAR_RIG_STEPS 40
#endif

#ifdef __cplusplus
extern "C" {
#endif

// With any status but RETROBAR_RIG_OK, the bar's `message` says more.
typedef enum retrobar_rig_status {
  RETROBAR_RIG_OK = 0,
  RETROBAR_RIG_WARNING,      // a number was ignored, or a character has no glyph; the bar plays on
  RETROBAR_RIG_UNKNOWN_NAME, // no bar, value, state, label, frame, curve or pixel format is called that
  RETROBAR_RIG_SHORT_BUFFER, // the memory, the vertices, the pixels, or the room for a text
  RETROBAR_RIG_OTHER_FORMAT, // the rig needs another release of this file
  RETROBAR_RIG_REFUSED       // this bar or value cannot do that
} retrobar_rig_status;

typedef enum retrobar_rig_curve {
  RETROBAR_RIG_LINEAR,
  RETROBAR_RIG_EASE_IN,
  RETROBAR_RIG_EASE_OUT,
  RETROBAR_RIG_EASE_IN_EASE_OUT,
  RETROBAR_RIG_DEFAULT_CURVE, // Core Animation's, which CSS calls `ease`
  RETROBAR_RIG_HOLD
} retrobar_rig_curve;

typedef enum retrobar_rig_format {
  RETROBAR_RIG_RGBA,  // bytes in that order, with straight alpha
  RETROBAR_RIG_RGB565 // 16-bit words in the machine's byte order, with red on top and an ordered dither
} retrobar_rig_format;

// For retrobar_rig_set_color().
#define RETROBAR_RIG_OWN_COLOR (-1)

typedef struct retrobar_rig_page {
  const char *name; // of its PNG file
  int width, height;
  const uint8_t *pixels; // RGBA with straight alpha, or NULL if the rig was exported without --embed
} retrobar_rig_page;

// A rig. To draw from pages that you have loaded yourself, copy it, and give the copy your own `pages`.
typedef struct retrobar_rig_data {
  const int32_t *words;
  const double *numbers;
  const char *const *texts;
  const retrobar_rig_page *pages;
  int page_count;
} retrobar_rig_data;

// A part of a page, stretched over a part of the bar's picture, and then turned clockwise about its first corner.
typedef struct retrobar_rig_quad {
  int32_t page;
  float source[4], target[4]; // x, y, width and height
  float color[4];             // what the page's red, green, blue and alpha are multiplied by
  float cosine, sine;
} retrobar_rig_quad;

// It is laid out as SDL2's SDL_Vertex is.
typedef struct retrobar_rig_vertex {
  float x, y;
  uint8_t color[4];
  float u, v; // from 0 to 1 across the page
} retrobar_rig_vertex;

// It is empty when its width is 0.
typedef struct retrobar_rig_rect {
  int x, y, width, height;
} retrobar_rig_rect;

// The player's own types. They are here only for their sizes.
typedef struct rbr_step {
  double begins, ends, from, to;
  int curve;
} rbr_step;

typedef struct rbr_value {
  const struct rbr_rule *rule;
  rbr_step *first, *last, *limit; // the step that shows, the last that waits, and the last that there is room for
  bool has_history, is_set_by_host, is_awaited;
  double last_arrival;
} rbr_value;

typedef struct rbr_text {
  bool is_given;
  char bytes[RETROBAR_RIG_TEXT_BYTES];
} rbr_text;

// What a bar needs besides its quads. The last term is for alignment.
#define RETROBAR_RIG_BYTES(values, followers, labels, formulas)                                             \
  ((6 + (values) + (formulas)) * sizeof(double) + (values) * sizeof(rbr_value) +                            \
   (2 * (values) + (RETROBAR_RIG_STEPS - 2) * (followers)) * sizeof(rbr_step) + (formulas) * sizeof(bool) + \
   (labels) * sizeof(rbr_text) + 2 * sizeof(double))

typedef struct retrobar_rig_bar {
  // These are the player's own.
  bool is_stale, reads_time, awaits_value, lacks_room;
  retrobar_rig_status status;
  const retrobar_rig_data *rig;
  const struct rbr_design *design;
  const int32_t *words;
  rbr_value *values, *values_end;
  double *inputs, *results;
  bool *is_known;
  rbr_text *texts;
  retrobar_rig_quad *old_quads, *quads_end;
  int changed[4];

  // A program may read these.
  bool is_indeterminate;
  bool is_smooth; // whether to filter the pages linearly, or else to take the nearest pixel
  int width, height;
  double time;
  retrobar_rig_quad *quads; // bottom first, as of the last update
  int quad_count;

  // It may set these after retrobar_rig_init().
  // `done` follows retrobar_rig_animate() once: with true when the value and its followers are at rest, or with false
  // if another change comes first. `name` is NULL for the main value. With true, it may start the next animation.
  void (*done)(struct retrobar_rig_bar *bar, const char *name, bool arrived);
  void *context;
  uint32_t background;   // what retrobar_rig_draw() puts behind the bar, as 0xAARRGGBB; it starts clear
  bool keeps_background; // whether that call draws over what the rows hold instead

  char message[200]; // what went wrong last
} retrobar_rig_bar;

// Makes a bar with values and a clock of its own. The rig and the memory must outlast it, and nothing needs freeing.
// If this fails, every other call on the bar fails likewise.
retrobar_rig_status retrobar_rig_init(retrobar_rig_bar *bar, const retrobar_rig_data *rig, const char *name,
                                      void *memory, size_t length);

// Shows a value from 0 to 1 at once. This and the next two are safe to call in every frame.
retrobar_rig_status retrobar_rig_set(retrobar_rig_bar *bar, const char *name, double value);

// Heads for a value from what shows now.
retrobar_rig_status retrobar_rig_animate(retrobar_rig_bar *bar, const char *name, double value, double duration,
                                         retrobar_rig_curve curve);

// Glides after progress that arrives as a stream, at any rate.
retrobar_rig_status retrobar_rig_follow(retrobar_rig_bar *bar, const char *name, double value);

// Puts a named value in one of its states.
retrobar_rig_status retrobar_rig_set_state(retrobar_rig_bar *bar, const char *name, const char *state);

// Fires an effect. One that is running starts again.
retrobar_rig_status retrobar_rig_trigger(retrobar_rig_bar *bar, const char *name);

// Gets what a value shows now.
retrobar_rig_status retrobar_rig_get(retrobar_rig_bar *bar, const char *name, double *value);

// Moves the clock on, and calls `done` if that falls due.
retrobar_rig_status retrobar_rig_advance(retrobar_rig_bar *bar, double seconds);

// Shows the marquee in place of the value, or the value again.
retrobar_rig_status retrobar_rig_set_indeterminate(retrobar_rig_bar *bar, bool is_on);

// Sets the picture's length along the bar, as near as the rig allows. `width` and `height` tell the result.
retrobar_rig_status retrobar_rig_resize(retrobar_rig_bar *bar, int pixels);

// Sets the fill's colour to 0xRRGGBB, or to RETROBAR_RIG_OWN_COLOR.
retrobar_rig_status retrobar_rig_set_color(retrobar_rig_bar *bar, int32_t color);

// Gives a label a copy of a text, or with NULL its own again.
retrobar_rig_status retrobar_rig_set_label(retrobar_rig_bar *bar, const char *name, const char *text);

// Gets the x, y, width and height that a named layer, "track" or "fill" has now.
retrobar_rig_status retrobar_rig_frame(retrobar_rig_bar *bar, const char *name, float frame[4]);

// Brings `quads` up to date, as the next two calls also do. Unless `changed` is NULL, it gets a rectangle that holds
// every pixel which has changed since it was last asked for. At first, and after a resize, that is the whole picture.
retrobar_rig_status retrobar_rig_update(retrobar_rig_bar *bar, retrobar_rig_rect *changed);

// Writes two triangles for each of `quads`, which is 6 * `quad_count` vertices, with the picture's corner at x and y.
retrobar_rig_status retrobar_rig_vertices(retrobar_rig_bar *bar, float x, float y, retrobar_rig_vertex *vertices,
                                          size_t capacity);

// Draws an area of the picture. `pixels` is where the area's first pixel goes, `length` the bytes from there to the
// buffer's end, and `stride` the bytes from one row to the next. What lies outside the picture is background.
retrobar_rig_status retrobar_rig_draw(retrobar_rig_bar *bar, retrobar_rig_rect area, void *pixels, size_t length,
                                      size_t stride, retrobar_rig_format format);

#ifdef __cplusplus
}
#endif

#endif

#if defined(RETROBAR_RIG_IMPLEMENTATION) && !defined(RBR_IS_IMPLEMENTED)
#define RBR_IS_IMPLEMENTED

#include <limits.h>
#include <math.h>
#include <string.h>

// In order, the rest has: the tables, values over time, formulas, the way from items to quads, vertices, and pixels.

// The records in a rig's `words`. FlatRig.swift, in RetroProgressBar's source, describes them.

typedef int32_t rbr_number_index, rbr_text_index, rbr_formula_index, rbr_list;

typedef struct rbr_root {
  int32_t format;
  rbr_list page_names, bar_names, bars;
} rbr_root;

typedef struct rbr_design {
  int32_t size[2];
  rbr_number_index scale;
  int32_t is_smooth, axis, zoom, least_length, most_length;
  rbr_text_index fixed, uncolored;
  int32_t marquee;
  rbr_list value_names, values, label_names, frame_names, frames, formulas, items, label_fonts;
} rbr_design;

typedef struct rbr_rule {
  int32_t kind, has_start;
  rbr_number_index start;
  int32_t source;
  rbr_number_index delay, duration;
  int32_t event;
  rbr_list details;
} rbr_rule;

typedef struct rbr_table {
  rbr_formula_index by;
  rbr_list at, entries;
} rbr_table;

typedef struct rbr_quad {
  int32_t kind, page;
  rbr_number_index source[4], target[4], opacity;
  rbr_formula_index edges[2];
} rbr_quad;

// A choice is a flip-book without the last field.
typedef struct rbr_flip_book {
  int32_t kind;
  rbr_table table;
  rbr_list items;
} rbr_flip_book;

typedef struct rbr_slide {
  int32_t kind;
  rbr_formula_index start, end;
  int32_t beyond;
  rbr_list items;
} rbr_slide;

typedef struct rbr_group {
  int32_t kind;
  rbr_formula_index opacity, tint[3], cosine, sine, x, y;
  rbr_list items;
} rbr_group;

typedef struct rbr_label {
  int32_t kind;
  rbr_table table;
  int32_t name;
  rbr_list baked;
  rbr_number_index x, y, align;
  rbr_list font;
  rbr_formula_index shift, room;
  int32_t steps;
  rbr_number_index middle, gap;
} rbr_label;

typedef struct rbr_glyph {
  int32_t character;
  rbr_number_index advance;
  rbr_list quads;
} rbr_glyph;

enum { RBR_FORMAT = 2 };
enum { RBR_NO_MARQUEE, RBR_MARQUEE_OFF, RBR_MARQUEE_ON, RBR_MARQUEE_UNTIL_VALUE };
enum { RBR_PLAIN, RBR_FOLLOWER, RBR_STATES, RBR_EFFECT, RBR_SUM_OF_VALUES };
enum { RBR_NO_EVENT, RBR_FALLS, RBR_RISES, RBR_FILLS, RBR_EMPTIES };
enum { RBR_INPUT, RBR_SUM, RBR_PRODUCT, RBR_MINIMUM, RBR_MAXIMUM, RBR_FLOOR, RBR_TABLE };
enum { RBR_TIME, RBR_INDETERMINATE, RBR_LENGTH, RBR_COLOR, RBR_VALUES = RBR_COLOR + 3 };
enum { RBR_QUAD, RBR_CHOICE, RBR_FLIP_BOOK, RBR_SLIDE, RBR_GROUP, RBR_LABEL };
enum { RBR_CLEAR, RBR_PAD, RBR_REPEAT };

// GCC would copy the functions that have this into each caller, even when it is asked for small code.
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define RBR_SHARED __attribute__((noinline))
#else
#define RBR_SHARED
#endif

static int32_t rbr_count(const retrobar_rig_bar *bar, rbr_list list) { return bar->words[list]; }

static int32_t rbr_entry(const retrobar_rig_bar *bar, rbr_list list, int32_t index) {
  return bar->words[list + 1 + index];
}

static const int32_t *rbr_record(const retrobar_rig_bar *bar, rbr_list list, int32_t index) {
  return bar->words + rbr_entry(bar, list, index);
}

RBR_SHARED static double rbr_number(const retrobar_rig_bar *bar, rbr_number_index index) {
  return bar->rig->numbers[index];
}

// Quads and curves are in single precision, which small processors have in hardware. What decides a jump is not.
RBR_SHARED static float rbr_rough_number(const retrobar_rig_bar *bar, rbr_number_index index) {
  return (float)rbr_number(bar, index);
}

static double rbr_listed_number(const retrobar_rig_bar *bar, rbr_list list, int32_t index) {
  return rbr_number(bar, rbr_entry(bar, list, index));
}

static const char *rbr_listed_text(const retrobar_rig_bar *bar, rbr_list list, int32_t index) {
  return bar->rig->texts[rbr_entry(bar, list, index)];
}

static double rbr_min(double first, double second) { return first < second ? first : second; }

static double rbr_max(double first, double second) { return first > second ? first : second; }

static double rbr_fraction(double value) { return rbr_min(rbr_max(value, 0), 1); }

RBR_SHARED static int rbr_clamp(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

// Rounds as every player does. Languages' own functions differ on halves.
RBR_SHARED static int32_t rbr_round(float value) {
  const int32_t whole = (int32_t)(value + 0.5f);
  return whole - ((float)whole > value + 0.5f);
}

// Adds to the bar's message, with `detail` in place of a percent sign.
static void rbr_say(retrobar_rig_bar *bar, const char *message, const char *detail) {
  char *next = bar->message + strlen(bar->message);
  const char *last = next + sizeof bar->message - 1;
  for (; *message && next < last; message++) {
    if (*message != '%') *next++ = *message;
    while (*message == '%' && detail && *detail && next < last) *next++ = *detail++;
  }
  *next = 0;
}

static retrobar_rig_status rbr_fail(retrobar_rig_bar *bar, retrobar_rig_status status, const char *message,
                                    const char *detail) {
  bar->message[0] = 0;
  rbr_say(bar, message, detail);
  bar->status = status;
  return status;
}

static retrobar_rig_status rbr_refuse(retrobar_rig_bar *bar, const char *message, const char *detail) {
  return rbr_fail(bar, RETROBAR_RIG_REFUSED, message, detail);
}

static retrobar_rig_status rbr_fail_as_short(retrobar_rig_bar *bar, const char *subject) {
  return rbr_fail(bar, RETROBAR_RIG_SHORT_BUFFER, "too little room for the %", subject);
}

// Every call on a bar that could not be made fails as retrobar_rig_init() did.
static retrobar_rig_status rbr_fail_as_unmade(retrobar_rig_bar *bar) {
  return bar->status ? bar->status : rbr_refuse(bar, "call retrobar_rig_init", NULL);
}

// Returns the index of a name in a list of texts, or else leaves the message and returns -1. With `lowers`, the name is
// taken in lower case.
static int32_t rbr_find(retrobar_rig_bar *bar, rbr_list names, const char *name, bool lowers, const char *message) {
  for (int32_t index = 0; name && index < rbr_count(bar, names); index++) {
    const char *known = rbr_listed_text(bar, names, index);
    for (const char *given = name; *known++ == *given + 32 * (lowers && *given >= 'A' && *given <= 'Z'); given++) {
      if (!*given) return index;
    }
  }
  rbr_fail(bar, RETROBAR_RIG_UNKNOWN_NAME, message, name);
  for (int32_t index = 0; index < rbr_count(bar, names); index++) {
    rbr_say(bar, index ? " %" : "; known: %", rbr_listed_text(bar, names, index));
  }
  return -1;
}

// Values over time. This follows Playback.swift and ValueHistory.swift, which the live bar runs.

// Sixty steps of 1/60 s may add up to a little less than a second.
#define RBR_CLOCK_TOLERANCE 1e-9
// The clock stops after 30,000 years, while a double still tells one frame from the next.
#define RBR_LAST_TIME 1e12

// The curve of a follower's own steps, which its rule has as samples.
enum { RBR_SAMPLED = RETROBAR_RIG_HOLD + 1 };

static float rbr_bezier(float t, float first, float second) {
  return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

// How far a step has come when `fraction` of its time has passed.
static float rbr_progress(const retrobar_rig_bar *bar, int curve, rbr_list samples, float fraction) {
  // The control points x1, y1 and x2 of the curves that ease. Each has 1 for y2.
  static const float controls[][3] = {{0.42f, 0, 1}, {0, 0, 0.58f}, {0.42f, 0, 0.58f}, {0.25f, 0.1f, 0.25f}};
  if (curve == RETROBAR_RIG_LINEAR) return fraction;
  if (curve == RETROBAR_RIG_HOLD) return 0;
  if (curve == RBR_SAMPLED) {
    const int32_t last = rbr_count(bar, samples) - 1;
    const float place = fraction * (float)last;
    const int32_t index = (int32_t)place;
    const float before = rbr_rough_number(bar, rbr_entry(bar, samples, index));
    const float after = rbr_rough_number(bar, rbr_entry(bar, samples, index + (index < last)));
    return before + (after - before) * (place - (float)index);
  }
  const float *points = controls[curve - RETROBAR_RIG_EASE_IN];
  float t = 0;
  float step = 1;
  for (int halvings = 0; halvings < 24; halvings++) {
    step /= 2;
    if (rbr_bezier(t + step, points[0], points[2]) <= fraction) t += step;
  }
  return rbr_bezier(t, points[1], 1);
}

// The last step that has begun by `time`.
static rbr_step *rbr_begun(const rbr_value *value, double time) {
  rbr_step *step = value->first;
  while (step < value->last && step[1].begins <= time) step++;
  return step;
}

static double rbr_step_at(const retrobar_rig_bar *bar, const rbr_value *value, const rbr_step *step, double time) {
  if (time >= step->ends) return step->to;
  const float fraction = (float)((time - step->begins) / (step->ends - step->begins));
  const float progress = rbr_progress(bar, step->curve, value->rule->details, fraction);
  // A curve can overshoot.
  return rbr_fraction(step->from + (step->to - step->from) * (double)progress);
}

// Where the value's own steps have brought it at `time`.
static double rbr_own(const retrobar_rig_bar *bar, const rbr_value *value, double time) {
  return rbr_step_at(bar, value, rbr_begun(value, time), time);
}

// When the value stops moving. A step to where it already is does not count.
static double rbr_rest_time(const rbr_value *value) {
  const rbr_step *step = value->last;
  while (step > value->first && step->from == step->to) step--;
  if (step->from == step->to) return 0;
  return step < value->last && step[1].begins < step->ends ? step[1].begins : step->ends;
}

static bool rbr_watches(const retrobar_rig_bar *bar, const rbr_value *watcher, const rbr_value *value, int kind) {
  return watcher->rule->kind == kind && &bar->values[watcher->rule->source] == value;
}

// When a value and its followers are at rest.
static double rbr_arrival(const retrobar_rig_bar *bar, const rbr_value *value) {
  double time = value->last->ends;
  for (const rbr_value *other = bar->values; other < bar->values_end; other++) {
    if (rbr_watches(bar, other, value, RBR_FOLLOWER)) time = rbr_max(time, rbr_rest_time(other));
  }
  return time;
}

RBR_SHARED static int32_t rbr_change_between(double from, double to) {
  return to < from ? RBR_FALLS : to > from ? RBR_RISES : RBR_NO_EVENT;
}

// Whether a follower may show `own` while its leader shows `lead`. Otherwise it shows the leader's value.
static bool rbr_may_lag(const rbr_value *follower, double own, double lead) {
  const int32_t lags = follower->rule->event;
  return lags == RBR_NO_EVENT || lags == rbr_change_between(own, lead);
}

// Under a marquee, a sum leaves out the main value.
static double rbr_shown(const retrobar_rig_bar *bar, const rbr_value *value, bool is_marquee) {
  const rbr_rule *rule = value->rule;
  if (rule->kind == RBR_SUM_OF_VALUES) {
    double total = 0;
    for (int32_t index = 0; index < rbr_count(bar, rule->details); index += 2) {
      const int32_t term = rbr_entry(bar, rule->details, index + 1);
      if (term == 0 && is_marquee) continue;
      total += rbr_listed_number(bar, rule->details, index) * rbr_shown(bar, &bar->values[term], false);
    }
    return rbr_min(total, 1);
  }
  const double own = rbr_own(bar, value, bar->time);
  if (rule->kind != RBR_FOLLOWER) return own;
  const double lead = rbr_shown(bar, &bar->values[rule->source], false);
  return (value->has_history || rule->has_start) && rbr_may_lag(value, own, lead) ? own : lead;
}

// Leaves the value a single step, which ended before the clock began.
static void rbr_reset(rbr_value *value, double start) {
  value->last = value->first;
  value->last->begins = value->last->ends = -1;
  value->last->from = value->last->to = start;
  value->has_history = false;
}

// Says where the first step will start from, unless that is known.
static void rbr_begin_at(rbr_value *value, double start) {
  if (!value->has_history) rbr_reset(value, start);
  value->has_history = true;
}

static void rbr_cancel_after(rbr_value *value, double time) { value->last = rbr_begun(value, time); }

// Moves the steps from `from` on, so that they begin at `to`.
static void rbr_move_steps(rbr_value *value, const rbr_step *from, rbr_step *to) {
  memmove(to, from, (size_t)(value->last + 1 - from) * sizeof *from);
  value->last += to - from;
}

// Drops the waiting step whose neighbours lie closest.
static void rbr_thin_out(rbr_value *value) {
  rbr_step *closest = value->last;
  float least = INFINITY;
  for (rbr_step *step = value->first + 1; step < value->last; step++) {
    const float span = (float)(step[1].begins - step[-1].begins);
    if (span >= least) continue;
    closest = step;
    least = span;
  }
  rbr_move_steps(value, closest + 1, closest);
}

// Forgets the steps that are past, and inserts one by its time. It need not be the last, since a follower has steps
// that lie in the future.
static void rbr_add(const retrobar_rig_bar *bar, rbr_value *value, const rbr_step *added) {
  const double time = added->begins;
  rbr_move_steps(value, rbr_begun(value, bar->time), value->first);
  rbr_step *step = rbr_begun(value, time);
  // It replaces a step of the same instant, so that any number of calls between two frames take the room of one.
  if (step->begins != time) {
    if (value->last == value->limit) rbr_thin_out(value);
    step = rbr_begun(value, time) + 1;
    rbr_move_steps(value, step, step + 1);
  }
  for (*step = *added; step < value->last; step++) step[1].from = rbr_step_at(bar, value, step, step[1].begins);
}

// Makes an effect jump to `strength`, and fall from there to 0.
static void rbr_fire(const retrobar_rig_bar *bar, rbr_value *effect, double time, double strength) {
  effect->has_history = true;
  rbr_cancel_after(effect, time);
  const double lasts = rbr_number(bar, effect->rule->duration) * strength;
  const rbr_step fall = {time, time + lasts, strength, 0, RETROBAR_RIG_LINEAR};
  rbr_add(bar, effect, &fall);
}

static void rbr_fire_unless_running(const retrobar_rig_bar *bar, rbr_value *effect, double time) {
  if (time >= effect->last->ends - RBR_CLOCK_TOLERANCE) rbr_fire(bar, effect, time, 1);
}

// Whether an effect fires when the value that it watches arrives at `target`.
static bool rbr_awaits(const rbr_value *effect, double target) {
  return effect->rule->event >= RBR_FILLS && target == (effect->rule->event == RBR_FILLS);
}

// Makes a follower jump to its leader if it is on the wrong side of it.
static void rbr_keep_up(const retrobar_rig_bar *bar, rbr_value *follower, double lead) {
  const double own = rbr_own(bar, follower, bar->time);
  if (rbr_may_lag(follower, own, lead)) return;
  const rbr_step jump = {bar->time, bar->time, own, lead, RETROBAR_RIG_LINEAR};
  rbr_cancel_after(follower, jump.begins);
  rbr_add(bar, follower, &jump);
}

// Adds a follower's late copy of its leader's step.
static void rbr_repeat(const retrobar_rig_bar *bar, rbr_value *follower, double target) {
  const rbr_rule *rule = follower->rule;
  // A trail that already heads past the target is left to finish. Otherwise slow healing would restart it for ever.
  if (rule->event != RBR_NO_EVENT && rbr_may_lag(follower, target, follower->last->to)) return;
  const double time = bar->time + rbr_number(bar, rule->delay);
  const double origin = rbr_own(bar, follower, time);
  // A trail never grows by itself: only its leader pushes it the other way.
  const double goal = rbr_may_lag(follower, origin, target) ? target : origin;
  const rbr_step copy = {time, time + rbr_number(bar, rule->duration), origin, goal, RBR_SAMPLED};
  rbr_add(bar, follower, &copy);
}

// Adds a step of one value, which starts from what that shows, and what the step causes in the others.
static void rbr_take_step(retrobar_rig_bar *bar, rbr_value *value, rbr_step *step) {
  const double target = step->to;
  const double before = rbr_shown(bar, value, false);
  rbr_begin_at(value, before);
  value->is_set_by_host = true;
  if (value->rule->kind == RBR_EFFECT) {
    const rbr_value *source = &bar->values[value->rule->source];
    rbr_fire(bar, value, bar->time, target);
    // An arrival that was waiting must now take this run of the effect into account.
    if (source->last->ends > bar->time && rbr_awaits(value, source->last->to)) {
      rbr_fire_unless_running(bar, value, source->last->ends);
    }
    return;
  }
  // A small heal during an animated fall is no hit, although the bar still moves down.
  const int32_t change = rbr_change_between(before, target);
  const bool is_event = change != RBR_NO_EVENT && change == rbr_change_between(value->last->to, target);
  step->from = rbr_own(bar, value, bar->time);
  rbr_add(bar, value, step);
  const double after = rbr_shown(bar, value, false);
  for (rbr_value *other = bar->values; other < bar->values_end; other++) {
    const rbr_rule *rule = other->rule;
    if (rbr_watches(bar, other, value, RBR_FOLLOWER)) {
      rbr_begin_at(other, rule->has_start ? rbr_number(bar, rule->start) : before);
      rbr_keep_up(bar, other, before);
      rbr_keep_up(bar, other, after);
      rbr_repeat(bar, other, target);
    } else if (rbr_watches(bar, other, value, RBR_EFFECT)) {
      // The new step interrupts any arrival that the effect was waiting for.
      rbr_cancel_after(other, bar->time);
      if (is_event && rule->event == change) {
        rbr_fire_unless_running(bar, other, bar->time);
      } else if (rbr_awaits(other, target) && change != RBR_NO_EVENT) {
        rbr_fire_unless_running(bar, other, step->ends);
      }
    }
  }
}

// What is set before the clock starts is where the bar begins, and leaves no trail.
static void rbr_start_at(retrobar_rig_bar *bar, rbr_value *value, double start) {
  rbr_reset(value, start);
  for (rbr_value *other = bar->values; other < bar->values_end; other++) {
    if (rbr_watches(bar, other, value, RBR_FOLLOWER) && !other->is_set_by_host) {
      rbr_reset(other, rbr_number(bar, other->rule->start));
    }
  }
}

// Whether the value already heads for the step's target, and arrives no later.
static bool rbr_is_redundant(const rbr_value *value, const rbr_step *step) {
  return value->has_history && value->last->to == step->to && value->last->ends <= step->ends;
}

static void rbr_report(retrobar_rig_bar *bar, const rbr_value *value, bool arrived) {
  const int32_t index = (int32_t)(value - bar->values);
  if (bar->done) bar->done(bar, index ? rbr_listed_text(bar, bar->design->value_names, index) : NULL, arrived);
}

// Finds a value whose kind has a bit in `kinds`, or else leaves a status and a message and returns NULL.
static rbr_value *rbr_find_value(retrobar_rig_bar *bar, const char *name, int kinds, const char *refusal) {
  if (!bar->design) {
    rbr_fail_as_unmade(bar);
    return NULL;
  }
  const int32_t index = name ? rbr_find(bar, bar->design->value_names, name, false, "unknown value '%'") : 0;
  if (index < 0) return NULL;
  if (kinds >> bar->values[index].rule->kind & 1) return &bar->values[index];
  rbr_refuse(bar, refusal, name);
  return NULL;
}

static retrobar_rig_status rbr_warn_of_number(retrobar_rig_bar *bar, const char *subject) {
  return rbr_fail(bar, RETROBAR_RIG_WARNING, "ignored a % that is not a finite number", subject);
}

typedef enum rbr_manner { RBR_SETS, RBR_ANIMATES, RBR_FOLLOWS, RBR_CHOOSES_STATE } rbr_manner;

// What the calls that change a value share.
static retrobar_rig_status rbr_change(retrobar_rig_bar *bar, const char *name, double number, double duration,
                                      int curve, rbr_manner manner) {
  const int numeric = 1 << RBR_PLAIN | 1 << RBR_FOLLOWER | 1 << RBR_EFFECT;
  const int kinds = manner == RBR_CHOOSES_STATE ? 1 << RBR_STATES : numeric;
  rbr_value *value = rbr_find_value(bar, name, kinds, "'%' takes no number");
  if (!value) return bar->status;
  if (isnan(number)) return rbr_warn_of_number(bar, "value");
  if (value == bar->values && bar->awaits_value) bar->is_indeterminate = false;
  rbr_step step = {bar->time, rbr_max(bar->time + duration, bar->time), 0, rbr_fraction(number), curve};
  const bool is_awaited = manner == RBR_ANIMATES && bar->done;
  const bool had_arrived = bar->time + RBR_CLOCK_TOLERANCE >= rbr_arrival(bar, value);
  const bool interrupts = value->is_awaited;
  const bool is_input = value->rule->kind == RBR_PLAIN || manner == RBR_CHOOSES_STATE;
  // A game sets its health in every frame. If each call started a new step, the value would never arrive. From rest, a
  // step that goes nowhere still delays `done`.
  if ((is_input || manner == RBR_FOLLOWS) && rbr_is_redundant(value, &step) && !(is_awaited && had_arrived)) {
    value->is_awaited = interrupts || is_awaited;
    return RETROBAR_RIG_OK;
  }
  if (manner == RBR_FOLLOWS) {
    // Each move outlasts the wait for the next report.
    const rbr_step *last = value->last;
    const float wait = (float)(bar->time - last->begins);
    const float lasts = wait > 0 ? 1.25f * wait : (float)(last->ends - last->begins);
    if (lasts < 0.25f) step.ends = bar->time + (lasts > 0.2f ? (double)lasts : 0.2);
  }
  if (value->rule->kind == RBR_PLAIN && step.ends == 0 && value->last->ends <= 0) rbr_start_at(bar, value, step.to);
  rbr_take_step(bar, value, &step);
  value->is_awaited = is_awaited;
  if (interrupts) rbr_report(bar, value, had_arrived);
  return RETROBAR_RIG_OK;
}

// Whether a number is neither infinite nor NaN. It reads the exponent, which takes less code than isfinite().
static bool rbr_is_finite(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (bits >> 52 & 0x7FF) != 0x7FF;
}

retrobar_rig_status retrobar_rig_set(retrobar_rig_bar *bar, const char *name, double value) {
  return rbr_change(bar, name, value, 0, RETROBAR_RIG_LINEAR, RBR_SETS);
}

retrobar_rig_status retrobar_rig_animate(retrobar_rig_bar *bar, const char *name, double value, double duration,
                                         retrobar_rig_curve curve) {
  if ((unsigned)curve > RETROBAR_RIG_HOLD) return rbr_fail(bar, RETROBAR_RIG_UNKNOWN_NAME, "unknown curve", NULL);
  const bool is_finite = rbr_is_finite(duration);
  const retrobar_rig_status status =
      rbr_change(bar, name, value, is_finite ? duration : 0, (int)curve, RBR_ANIMATES);
  return status || is_finite ? status : rbr_warn_of_number(bar, "duration");
}

retrobar_rig_status retrobar_rig_follow(retrobar_rig_bar *bar, const char *name, double value) {
  return rbr_change(bar, name, value, 0.25, RETROBAR_RIG_LINEAR, RBR_FOLLOWS);
}

retrobar_rig_status retrobar_rig_set_state(retrobar_rig_bar *bar, const char *name, const char *state) {
  const rbr_value *value = rbr_find_value(bar, name, 1 << RBR_STATES, "'%' has no states");
  const int32_t index = value ? rbr_find(bar, value->rule->details, state, true, "unknown state '%'") : -1;
  if (index < 0) return bar->status;
  const int32_t last = rbr_count(bar, value->rule->details) - 1;
  return rbr_change(bar, name, (double)index / (last ? last : 1), 0, RETROBAR_RIG_LINEAR, RBR_CHOOSES_STATE);
}

retrobar_rig_status retrobar_rig_trigger(retrobar_rig_bar *bar, const char *name) {
  const rbr_value *effect = rbr_find_value(bar, name, 1 << RBR_EFFECT, "'%' is not an effect");
  return effect ? retrobar_rig_set(bar, name, 1) : bar->status;
}

retrobar_rig_status retrobar_rig_get(retrobar_rig_bar *bar, const char *name, double *value) {
  const rbr_value *found = rbr_find_value(bar, name, 0xFF, NULL);
  *value = found ? rbr_shown(bar, found, false) : 0;
  return found ? RETROBAR_RIG_OK : bar->status;
}

// The awaited value that arrives first, if any does by `goal`.
static rbr_value *rbr_next_due(const retrobar_rig_bar *bar, double goal) {
  rbr_value *due = NULL;
  for (rbr_value *value = bar->values; value < bar->values_end; value++) {
    if (!value->is_awaited) continue;
    const double arrival = rbr_arrival(bar, value);
    // A `done` that keeps starting steps of no length would never return, so the next of them waits for the next frame.
    if (arrival >= goal || arrival <= value->last_arrival) continue;
    due = value;
    goal = arrival;
  }
  return due;
}

retrobar_rig_status retrobar_rig_advance(retrobar_rig_bar *bar, double seconds) {
  if (!bar->design) return rbr_fail_as_unmade(bar);
  if (!rbr_is_finite(seconds)) return rbr_warn_of_number(bar, "time step");
  const double goal = rbr_min(bar->time + seconds, RBR_LAST_TIME);
  const double horizon = goal + RBR_CLOCK_TOLERANCE;
  for (rbr_value *value = bar->values; value < bar->values_end; value++) value->last_arrival = -1;
  // `done` sees the clock at the arrival, so what it starts does not depend on the frame rate.
  for (rbr_value *due; (due = rbr_next_due(bar, horizon)) != NULL;) {
    due->last_arrival = rbr_arrival(bar, due);
    due->is_awaited = false;
    bar->time = rbr_max(bar->time, due->last_arrival);
    rbr_report(bar, due, true);
  }
  bar->time = rbr_max(bar->time, goal);
  // An end that is a rounding error away is reached, so that the exact value shows.
  for (const rbr_value *value = bar->values; value < bar->values_end; value++) {
    if (value->last->ends <= horizon) bar->time = rbr_max(bar->time, value->last->ends);
  }
  return RETROBAR_RIG_OK;
}

// Formulas. This follows RigFormula.swift.

static void rbr_set_input(retrobar_rig_bar *bar, int32_t input, double number) {
  if (bar->inputs[input] == number) return;
  bar->inputs[input] = number;
  if (input == RBR_TIME && !bar->reads_time) return;
  memset(bar->is_known, 0, (size_t)rbr_count(bar, bar->design->formulas) * sizeof *bar->is_known);
  bar->reads_time = false;
  bar->is_stale = true;
}

// Brings the clock and the values into the inputs.
static void rbr_sample(retrobar_rig_bar *bar) {
  int32_t input = RBR_VALUES;
  rbr_set_input(bar, RBR_TIME, bar->time + RBR_CLOCK_TOLERANCE);
  rbr_set_input(bar, RBR_INDETERMINATE, bar->is_indeterminate);
  for (const rbr_value *value = bar->values; value < bar->values_end; value++) {
    rbr_set_input(bar, input++, rbr_shown(bar, value, bar->is_indeterminate));
  }
}

// The last index of a sorted list of numbers whose entry is not above `input`, or 0 if there is none.
static int32_t rbr_last_not_above(const retrobar_rig_bar *bar, rbr_list list, double input) {
  int32_t low = 0;
  for (int32_t high = rbr_count(bar, list); high - low > 1;) {
    const int32_t middle = (low + high) / 2;
    if (rbr_listed_number(bar, list, middle) <= input) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

static double rbr_look_up(const retrobar_rig_bar *bar, rbr_list xs, rbr_list ys, double input) {
  const int32_t index = rbr_last_not_above(bar, xs, input);
  const double x = rbr_listed_number(bar, xs, index);
  const double y = rbr_listed_number(bar, ys, index);
  if (input <= x || index + 1 == rbr_count(bar, xs)) return y;
  return y + (rbr_listed_number(bar, ys, index + 1) - y) * (input - x) / (rbr_listed_number(bar, xs, index + 1) - x);
}

// Works out a formula when it is asked for, at most once for a set of inputs.
static double rbr_solve(retrobar_rig_bar *bar, rbr_formula_index index) {
  if (bar->is_known[index]) return bar->results[index];
  const int32_t *formula = rbr_record(bar, bar->design->formulas, index);
  const int32_t operation = formula[0];
  double result;
  if (operation == RBR_INPUT) {
    if (formula[1] == RBR_TIME) bar->reads_time = true;
    result = bar->inputs[formula[1]];
  } else if (operation == RBR_SUM) {
    result = rbr_number(bar, formula[1]);
    for (int32_t term = 0; term < rbr_count(bar, formula[2]); term += 2) {
      const double operand = rbr_solve(bar, rbr_entry(bar, formula[2], term + 1));
      result += rbr_listed_number(bar, formula[2], term) * operand;
    }
  } else {
    result = rbr_solve(bar, formula[1]);
    // A product of 0 reads no further, so that a hidden animation does not keep a bar awake.
    if (operation == RBR_PRODUCT && result != 0) result *= rbr_solve(bar, formula[2]);
    if (operation == RBR_MINIMUM) result = rbr_min(result, rbr_solve(bar, formula[2]));
    if (operation == RBR_MAXIMUM) result = rbr_max(result, rbr_solve(bar, formula[2]));
    if (operation == RBR_FLOOR) result = floor(result);
    if (operation == RBR_TABLE) result = rbr_look_up(bar, formula[2], formula[3], result);
  }
  bar->is_known[index] = true;
  bar->results[index] = result;
  return result;
}

static float rbr_solve_roughly(retrobar_rig_bar *bar, rbr_formula_index index) { return (float)rbr_solve(bar, index); }

static int32_t rbr_choose(retrobar_rig_bar *bar, const rbr_table *table) {
  return rbr_entry(bar, table->entries, rbr_last_not_above(bar, table->at, rbr_solve(bar, table->by)));
}

// What has changed. A box is the left, top, right and bottom edges of some pixels.

// How many of the last frame's quads are searched for the like of a new one.
enum { RBR_SEARCH_LENGTH = 32 };

RBR_SHARED static bool rbr_is_turned(const retrobar_rig_quad *quad) { return quad->cosine != 1 || quad->sine != 0; }

// Bit 0 of `corner` stands for the quad's right side, and bit 1 for its bottom.
static void rbr_find_corner(const retrobar_rig_quad *quad, int corner, float point[2]) {
  const float x = corner & 1 ? quad->target[2] : 0;
  const float y = corner & 2 ? quad->target[3] : 0;
  point[0] = quad->target[0] + quad->cosine * x - quad->sine * y;
  point[1] = quad->target[1] + quad->sine * x + quad->cosine * y;
}

// The pixels whose centres a quad can cover.
static void rbr_find_box(const retrobar_rig_quad *quad, int box[4]) {
  box[0] = box[1] = INT_MAX;
  box[2] = box[3] = INT_MIN;
  for (int corner = 0; corner < 4; corner++) {
    float point[2];
    rbr_find_corner(quad, corner, point);
    for (int axis = 0; axis < 2; axis++) {
      const int edge = (int)(point[axis] + 0.5f);
      if (edge < box[axis]) box[axis] = edge;
      if (edge > box[axis + 2]) box[axis + 2] = edge;
    }
  }
}

static void rbr_mark_box(retrobar_rig_bar *bar, const int box[4]) {
  const bool is_first = bar->changed[0] == bar->changed[2];
  if (box[0] == box[2] || box[1] == box[3]) return;
  for (int edge = 0; edge < 4; edge++) {
    if (is_first || (box[edge] < bar->changed[edge]) == (edge < 2)) bar->changed[edge] = box[edge];
  }
}

static void rbr_mark_quad(retrobar_rig_bar *bar, const retrobar_rig_quad *quad) {
  int box[4];
  rbr_find_box(quad, box);
  rbr_mark_box(bar, box);
}

// Marks the pixels between the ends of two quads that are alike.
static void rbr_mark_ends(retrobar_rig_bar *bar, const retrobar_rig_quad *old, const retrobar_rig_quad *quad) {
  const int32_t axis = bar->design->axis;
  int before[4], box[4];
  rbr_find_box(old, before);
  for (int32_t edge = axis; edge < 4; edge += 2) {
    rbr_find_box(quad, box);
    const int after = box[edge];
    const int32_t earlier = before[edge] < after ? axis : axis + 2;
    box[earlier] = before[edge];
    box[earlier ^ 2] = after;
    rbr_mark_box(bar, box);
  }
}

// Whether two quads overlap, and show the same there. They may end elsewhere along the bar, as a fill does that grows.
static bool rbr_are_alike(const retrobar_rig_bar *bar, const retrobar_rig_quad *old, const retrobar_rig_quad *quad) {
  const int32_t axis = bar->design->axis;
  const float zoom = (float)bar->design->zoom;
  const float shift = quad->target[axis] - old->target[axis];
  const float growth = quad->target[axis + 2] - old->target[axis + 2];
  if (shift >= old->target[axis + 2] || -shift >= quad->target[axis + 2]) return false;
  retrobar_rig_quad moved = *old;
  // One line that is stretched can have any ends, and so can a picture that is only cut.
  const bool is_line = old->source[axis + 2] == 1;
  if (!rbr_is_turned(old) && (is_line || old->source[axis + 2] * zoom == old->target[axis + 2])) {
    moved.target[axis] += shift;
    moved.target[axis + 2] += growth;
    if (!is_line) {
      moved.source[axis] += shift / zoom;
      moved.source[axis + 2] += growth / zoom;
    }
  }
  return memcmp(&moved, quad, sizeof moved) == 0;
}

// The first of the last frame's remaining quads that is like this one, or NULL.
static const retrobar_rig_quad *rbr_find_like(const retrobar_rig_bar *bar, const retrobar_rig_quad *quad) {
  const retrobar_rig_quad *old = bar->old_quads;
  for (int count = 0; count < RBR_SEARCH_LENGTH && old < bar->quads_end; count++, old++) {
    if (rbr_are_alike(bar, old, quad)) return old;
  }
  return NULL;
}

static void rbr_drop_until(retrobar_rig_bar *bar, const retrobar_rig_quad *end) {
  while (bar->old_quads < end) rbr_mark_quad(bar, bar->old_quads++);
}

// Adds a finished quad. The last frame's wait at the end of the same array, and are dropped as they are passed.
static void rbr_keep(retrobar_rig_bar *bar, const retrobar_rig_quad *quad) {
  const retrobar_rig_quad *like = rbr_find_like(bar, quad);
  if (like) {
    rbr_drop_until(bar, like);
    rbr_mark_ends(bar, bar->old_quads++, quad);
  } else {
    rbr_mark_quad(bar, quad);
  }
  retrobar_rig_quad *place = &bar->quads[bar->quad_count];
  bar->lacks_room = place == bar->quads_end;
  if (bar->lacks_room) return;
  rbr_drop_until(bar, place + 1);
  *place = *quad;
  bar->quad_count++;
}

// From items to quads. This follows RigPlayer.swift.

// A flip-book, a slide or a group that lies round an item. Each changes the quads that pass out through it.
typedef struct rbr_scope {
  const struct rbr_scope *outer;
  const int32_t *item;
} rbr_scope;

// Cuts a quad to a span of one axis, with its source in proportion, and tells whether anything is left.
static bool rbr_crop(retrobar_rig_quad *quad, int32_t axis, float from, float to) {
  float *source = quad->source + axis;
  float *target = quad->target + axis;
  if (!(from < to)) return false;
  const float ratio = source[2] / target[2];
  source[0] += (from - target[0]) * ratio;
  if (to - from != target[2]) source[2] = (to - from) * ratio;
  target[0] = from;
  target[2] = to - from;
  return true;
}

static float rbr_later(float first, float second) { return first > second ? first : second; }

static float rbr_earlier(float first, float second) { return first < second ? first : second; }

// Cuts a quad to the picture, applies the zoom, and keeps what is left.
static void rbr_finish(retrobar_rig_bar *bar, retrobar_rig_quad *quad) {
  const int32_t zoom = bar->design->zoom;
  for (int32_t axis = 0; axis < 2 && !rbr_is_turned(quad); axis++) {
    const float *target = quad->target + axis;
    const int32_t size = (axis ? bar->height : bar->width) / zoom;
    if (!rbr_crop(quad, axis, rbr_later(target[0], 0), rbr_earlier(target[0] + target[2], (float)size))) return;
  }
  for (int index = 0; index < 4; index++) quad->target[index] *= (float)zoom;
  rbr_keep(bar, quad);
}

static void rbr_apply_group(retrobar_rig_bar *bar, const rbr_group *group, retrobar_rig_quad *quad) {
  const float cosine = rbr_solve_roughly(bar, group->cosine);
  const float sine = rbr_solve_roughly(bar, group->sine);
  const float x = quad->target[0];
  const float y = quad->target[1];
  for (int channel = 0; channel < 4; channel++) {
    quad->color[channel] *= rbr_solve_roughly(bar, channel < 3 ? group->tint[channel] : group->opacity);
  }
  quad->target[0] = cosine * x - sine * y + rbr_solve_roughly(bar, group->x);
  quad->target[1] = sine * x + cosine * y + rbr_solve_roughly(bar, group->y);
  // Turns do not nest.
  if (rbr_is_turned(quad)) return;
  quad->cosine = cosine;
  quad->sine = sine;
}

static void rbr_pass_out(retrobar_rig_bar *bar, const rbr_scope *scope, retrobar_rig_quad *quad);

static float rbr_nearest_pixel(double place) { return (float)floor(place + 0.5); }

// Passes on what shows of a slide through one of its quads.
static void rbr_apply_slide(retrobar_rig_bar *bar, const rbr_scope *scope, const retrobar_rig_quad *window) {
  const rbr_slide *slide = (const rbr_slide *)scope->item;
  const int32_t axis = bar->design->axis;
  const float left = window->target[axis];
  const float right = left + window->target[axis + 2];
  const int pads = slide->beyond == RBR_PAD;
  const bool repeats = slide->beyond == RBR_REPEAT;
  double start = rbr_solve(bar, slide->start);
  const double period = rbr_solve(bar, slide->end) - start;
  if (!(period >= 1)) return;
  if (repeats) start += period * floor(((double)left - start) / period);
  // Copy 0 lies from the start to the end. If the slide pads, copies -1 and 1 are its first and its last pixel.
  for (int copy = -pads; repeats || copy <= pads; copy++) {
    retrobar_rig_quad part = *window;
    float *source = part.source + axis;
    float *target = part.target + axis;
    float from = rbr_nearest_pixel(start);
    float to = from;
    target[0] = (float)start;
    target[2] = (float)period;
    if (pads && copy != 0) {
      if (copy < 0) {
        from = left;
      } else {
        to = right;
        source[0] += source[2] - 1;
      }
      source[2] = 1;
      target[0] = from;
      target[2] = to - from;
    } else {
      start += period;
      to = rbr_nearest_pixel(start);
    }
    if (from >= right) return;
    if (rbr_crop(&part, axis, rbr_later(from, left), rbr_earlier(to, right))) rbr_pass_out(bar, scope->outer, &part);
  }
}

static void rbr_pass_out(retrobar_rig_bar *bar, const rbr_scope *scope, retrobar_rig_quad *quad) {
  for (; scope && *scope->item != RBR_SLIDE; scope = scope->outer) {
    if (*scope->item == RBR_GROUP) {
      rbr_apply_group(bar, (const rbr_group *)scope->item, quad);
    } else {
      const int32_t *origin = bar->words + rbr_choose(bar, &((const rbr_flip_book *)scope->item)->table);
      quad->page = origin[0];
      quad->source[0] += (float)origin[1];
      quad->source[1] += (float)origin[2];
    }
  }
  if (scope) {
    rbr_apply_slide(bar, scope, quad);
  } else {
    rbr_finish(bar, quad);
  }
}

static void rbr_read_quad(retrobar_rig_bar *bar, const rbr_quad *item, retrobar_rig_quad *quad) {
  const int32_t axis = bar->design->axis;
  quad->page = item->page;
  for (int index = 0; index < 4; index++) {
    quad->source[index] = rbr_rough_number(bar, item->source[index]);
    quad->target[index] = rbr_rough_number(bar, item->target[index]);
    quad->color[index] = index < 3 ? 1 : rbr_rough_number(bar, item->opacity);
  }
  quad->cosine = 1;
  quad->sine = 0;
  const float start = rbr_solve_roughly(bar, item->edges[0]);
  quad->target[axis] += start;
  quad->target[axis + 2] += rbr_solve_roughly(bar, item->edges[1]) - start;
}

// Reads one code point, and moves past it. Bytes that are not UTF-8 give one that has no glyph.
static uint32_t rbr_read_character(const char **text) {
  uint32_t character = (uint8_t)*(*text)++;
  if (character < 0x80) return character;
  if (character < 0xC2 || (**text & 0xC0) != 0x80) return 0xFFFD;
  character &= character < 0xE0 ? 0x1F : character < 0xF0 ? 0x0F : 0x07;
  while ((**text & 0xC0) == 0x80) character = character << 6 | (uint32_t)(*(*text)++ & 0x3F);
  return character;
}

static const rbr_glyph *rbr_find_glyph(const retrobar_rig_bar *bar, rbr_list font, uint32_t character) {
  for (int32_t index = 0; index < rbr_count(bar, font); index++) {
    const rbr_glyph *glyph = (const rbr_glyph *)rbr_record(bar, font, index);
    if ((uint32_t)glyph->character == character) return glyph;
  }
  return NULL;
}

// A character that has no glyph is as wide as a digit.
static float rbr_advance_of(const retrobar_rig_bar *bar, rbr_list font, uint32_t character) {
  const rbr_glyph *glyph = rbr_find_glyph(bar, font, character);
  if (!glyph) glyph = rbr_find_glyph(bar, font, '0');
  return glyph ? rbr_rough_number(bar, glyph->advance) : 0;
}

// A text that is being set.
typedef struct rbr_line {
  const rbr_scope *scope;
  rbr_list font;
  float pen, scale;
  // Where a glyph's origin goes: a column from the pen's pixel, and a row of the picture.
  float origin[2];
  int32_t part; // 0 for the outlines, and 1 for the faces
} rbr_line;

static void rbr_add_glyph(retrobar_rig_bar *bar, const rbr_line *line, uint32_t character) {
  const rbr_glyph *glyph = rbr_find_glyph(bar, line->font, character);
  if (!glyph) return;
  const int32_t places = rbr_count(bar, glyph->quads) / 2;
  const int32_t place = rbr_round(line->pen * (float)places);
  const int32_t within = (place % places + places) % places;
  const int32_t pixel = (place - within) / places;
  const int32_t item = rbr_entry(bar, glyph->quads, 2 * within + line->part);
  if (!item) return;
  retrobar_rig_quad quad;
  rbr_read_quad(bar, (const rbr_quad *)(bar->words + item), &quad);
  for (int axis = 0; axis < 2; axis++) {
    float *target = quad.target + axis;
    const int32_t start = rbr_round(line->origin[axis] + target[0] * line->scale);
    const int32_t end = rbr_round(line->origin[axis] + (target[0] + target[2]) * line->scale);
    target[0] = (float)(start + (axis ? 0 : pixel));
    target[2] = (float)(end - start);
  }
  rbr_pass_out(bar, line->scope, &quad);
}

static void rbr_add_text(retrobar_rig_bar *bar, const rbr_scope *scope, const rbr_label *label, const char *text) {
  float width = -rbr_rough_number(bar, label->gap);
  for (const char *next = text; *next;) width += rbr_advance_of(bar, label->font, rbr_read_character(&next));
  float scale = 1;
  if (label->room && width > 0) {
    const float steps = (float)label->steps;
    scale = rbr_earlier(rbr_later(rbr_solve_roughly(bar, label->room), 0) / width, 1);
    if (label->steps) scale = (float)rbr_clamp((int)(scale * steps + 1e-4f), 1, label->steps) / steps;
  }
  const float middle = rbr_rough_number(bar, label->middle);
  const float start = rbr_rough_number(bar, label->x) + rbr_solve_roughly(bar, label->shift);
  rbr_line line = {scope, label->font, 0, scale, {0, middle + (rbr_rough_number(bar, label->y) - middle) * scale}, 0};
  // All outlines lie under all faces.
  for (; line.part < 2; line.part++) {
    line.pen = start - rbr_rough_number(bar, label->align) * width * scale;
    for (const char *next = text; *next;) {
      const uint32_t character = rbr_read_character(&next);
      // A missing character is the ten digits on top of one another, which cannot be misread as one of them.
      const bool is_missing = character != ' ' && !rbr_find_glyph(bar, label->font, character);
      for (uint32_t digit = '0'; is_missing && digit <= '9'; digit++) rbr_add_glyph(bar, &line, digit);
      rbr_add_glyph(bar, &line, character);
      line.pen += rbr_advance_of(bar, label->font, character) * scale;
    }
  }
}

static void rbr_add_items(retrobar_rig_bar *bar, const rbr_scope *scope, rbr_list items);

static void rbr_add_label(retrobar_rig_bar *bar, const rbr_scope *scope, const rbr_label *label) {
  if (label->name && bar->texts[label->name - 1].is_given) {
    rbr_add_text(bar, scope, label, bar->texts[label->name - 1].bytes);
  } else if (rbr_count(bar, label->table.entries)) {
    rbr_add_text(bar, scope, label, bar->rig->texts[rbr_choose(bar, &label->table)]);
  } else {
    rbr_add_items(bar, scope, label->baked);
  }
}

static void rbr_add_items(retrobar_rig_bar *bar, const rbr_scope *scope, rbr_list items) {
  for (int32_t index = 0; index < rbr_count(bar, items); index++) {
    const int32_t *item = rbr_record(bar, items, index);
    const rbr_scope inner = {scope, item};
    if (*item == RBR_QUAD) {
      retrobar_rig_quad quad;
      rbr_read_quad(bar, (const rbr_quad *)item, &quad);
      if (quad.target[bar->design->axis + 2] > 0) rbr_pass_out(bar, scope, &quad);
    } else if (*item == RBR_CHOICE) {
      rbr_add_items(bar, scope, rbr_choose(bar, (const rbr_table *)(item + 1)));
    } else if (*item == RBR_FLIP_BOOK) {
      const rbr_flip_book *book = (const rbr_flip_book *)item;
      if (rbr_choose(bar, &book->table)) rbr_add_items(bar, &inner, book->items);
    } else if (*item == RBR_SLIDE) {
      rbr_add_items(bar, &inner, ((const rbr_slide *)item)->items);
    } else if (*item == RBR_GROUP) {
      const rbr_group *group = (const rbr_group *)item;
      if (rbr_solve(bar, group->opacity) > 0) rbr_add_items(bar, &inner, group->items);
    } else {
      rbr_add_label(bar, scope, (const rbr_label *)item);
    }
  }
}

retrobar_rig_status retrobar_rig_update(retrobar_rig_bar *bar, retrobar_rig_rect *changed) {
  if (changed) memset(changed, 0, sizeof *changed);
  if (!bar->design) return rbr_fail_as_unmade(bar);
  rbr_sample(bar);
  if (bar->is_stale) {
    bar->old_quads = bar->quads_end - bar->quad_count;
    memmove(bar->old_quads, bar->quads, (size_t)bar->quad_count * sizeof *bar->quads);
    bar->quad_count = 0;
    bar->is_stale = bar->lacks_room = false;
    rbr_add_items(bar, NULL, bar->design->items);
    rbr_drop_until(bar, bar->quads_end);
  }
  if (bar->lacks_room) return rbr_fail_as_short(bar, "quads");
  if (!changed) return RETROBAR_RIG_OK;
  int *box = bar->changed;
  for (int edge = 0; edge < 4; edge++) box[edge] = rbr_clamp(box[edge], 0, edge & 1 ? bar->height : bar->width);
  const retrobar_rig_rect rect = {box[0], box[1], box[2] - box[0], box[3] - box[1]};
  if (rect.height > 0) *changed = rect;
  memset(bar->changed, 0, sizeof bar->changed);
  return RETROBAR_RIG_OK;
}

// The bar's other calls.

static void rbr_set_length(retrobar_rig_bar *bar, int pixels) {
  const int32_t length = (pixels + bar->design->zoom / 2) / bar->design->zoom;
  int *side = bar->design->axis ? &bar->height : &bar->width;
  if (*side == length * bar->design->zoom) return;
  *side = length * bar->design->zoom;
  bar->changed[0] = bar->changed[1] = 0;
  bar->changed[2] = bar->width;
  bar->changed[3] = bar->height;
  rbr_set_input(bar, RBR_LENGTH, length);
}

// Takes an array from the caller's memory.
static void *rbr_take(char **memory, size_t count, size_t size) {
  void *taken = *memory;
  *memory += count * size;
  return taken;
}

static char *rbr_aligned(char *memory) { return memory + (0 - (uintptr_t)memory) % sizeof(double); }

retrobar_rig_status retrobar_rig_init(retrobar_rig_bar *bar, const retrobar_rig_data *rig, const char *name,
                                      void *memory, size_t length) {
  const rbr_root *root = (const rbr_root *)rig->words;
  memset(bar, 0, sizeof *bar);
  bar->rig = rig;
  bar->words = rig->words;
  if (root->format != RBR_FORMAT) {
    return rbr_fail(bar, RETROBAR_RIG_OTHER_FORMAT, "the rig's format is not 2", NULL);
  }
  const int32_t found = rbr_find(bar, root->bar_names, name, false, "unknown bar '%'");
  if (found < 0) return RETROBAR_RIG_UNKNOWN_NAME;
  const rbr_design *design = (const rbr_design *)rbr_record(bar, root->bars, found);
  const size_t values = (size_t)rbr_count(bar, design->values);
  const size_t labels = (size_t)rbr_count(bar, design->label_names);
  const size_t formulas = (size_t)rbr_count(bar, design->formulas);
  size_t followers = 0;
  for (size_t index = 0; index < values; index++) {
    followers += ((const rbr_rule *)rbr_record(bar, design->values, (int32_t)index))->kind == RBR_FOLLOWER;
  }
  const size_t needed = RETROBAR_RIG_BYTES(values, followers, labels, formulas);
  if (!memory || length < needed) return rbr_fail_as_short(bar, "bar");

  char *next = rbr_aligned((char *)memset(memory, 0, needed));
  bar->inputs = (double *)rbr_take(&next, RBR_VALUES + values, sizeof(double));
  bar->results = (double *)rbr_take(&next, formulas, sizeof(double));
  bar->values = (rbr_value *)rbr_take(&next, values, sizeof(rbr_value));
  bar->values_end = bar->values + values;
  for (size_t index = 0; index < values; index++) {
    rbr_value *value = &bar->values[index];
    value->rule = (const rbr_rule *)rbr_record(bar, design->values, (int32_t)index);
    const size_t capacity = value->rule->kind == RBR_FOLLOWER ? RETROBAR_RIG_STEPS : 2;
    value->first = (rbr_step *)rbr_take(&next, capacity, sizeof(rbr_step));
    value->limit = value->first + capacity - 1;
    rbr_reset(value, rbr_number(bar, value->rule->start));
  }
  bar->is_known = (bool *)rbr_take(&next, formulas, sizeof(bool));
  bar->texts = (rbr_text *)rbr_take(&next, labels, sizeof(rbr_text));
  bar->quads = (retrobar_rig_quad *)(void *)rbr_aligned(next);
  bar->quads_end = bar->quads + (length - needed) / sizeof *bar->quads;

  bar->design = design;
  bar->is_smooth = design->is_smooth != 0;
  *(design->axis ? &bar->width : &bar->height) = design->size[1 - design->axis];
  rbr_set_length(bar, design->size[design->axis]);
  retrobar_rig_set_color(bar, RETROBAR_RIG_OWN_COLOR);
  bar->is_indeterminate = design->marquee >= RBR_MARQUEE_ON;
  bar->awaits_value = design->marquee == RBR_MARQUEE_UNTIL_VALUE;
  return RETROBAR_RIG_OK;
}

retrobar_rig_status retrobar_rig_set_indeterminate(retrobar_rig_bar *bar, bool is_on) {
  if (!bar->design) return rbr_fail_as_unmade(bar);
  if (is_on && bar->design->marquee == RBR_NO_MARQUEE) {
    return rbr_refuse(bar, "exported with --no-marquee", NULL);
  }
  bar->awaits_value = false;
  bar->is_indeterminate = is_on;
  return RETROBAR_RIG_OK;
}

retrobar_rig_status retrobar_rig_resize(retrobar_rig_bar *bar, int pixels) {
  const rbr_design *design = bar->design;
  if (!design) return rbr_fail_as_unmade(bar);
  if (design->fixed) {
    return rbr_refuse(bar, "cannot resize: %", bar->rig->texts[design->fixed]);
  }
  rbr_set_length(bar, rbr_clamp(pixels, design->least_length, design->most_length));
  return RETROBAR_RIG_OK;
}

retrobar_rig_status retrobar_rig_set_color(retrobar_rig_bar *bar, int32_t color) {
  const rbr_design *design = bar->design;
  if (!design) return rbr_fail_as_unmade(bar);
  if (design->uncolored && color != RETROBAR_RIG_OWN_COLOR) {
    return rbr_refuse(bar, "cannot recolour: %", bar->rig->texts[design->uncolored]);
  }
  if (color < RETROBAR_RIG_OWN_COLOR || color > 0xFFFFFF) {
    return rbr_refuse(bar, "a colour is 0xRRGGBB", NULL);
  }
  for (int channel = 0; channel < 3; channel++) {
    const int32_t level = color < 0 ? -255 : color >> (16 - 8 * channel) & 255;
    rbr_set_input(bar, RBR_COLOR + channel, level / 255.0);
  }
  return RETROBAR_RIG_OK;
}

retrobar_rig_status retrobar_rig_set_label(retrobar_rig_bar *bar, const char *name, const char *text) {
  if (!bar->design) return rbr_fail_as_unmade(bar);
  const int32_t index = rbr_find(bar, bar->design->label_names, name, false, "unknown label '%'");
  if (index < 0) return RETROBAR_RIG_UNKNOWN_NAME;
  rbr_text *own = &bar->texts[index];
  const char *next = text ? text : "";
  const size_t size = strlen(next) + 1;
  if (size > sizeof own->bytes) return rbr_fail_as_short(bar, "text");
  if (own->is_given != (text != NULL) || memcmp(own->bytes, next, size) != 0) bar->is_stale = true;
  own->is_given = text != NULL;
  memcpy(own->bytes, next, size);
  while (*next) {
    if (!rbr_find_glyph(bar, rbr_entry(bar, bar->design->label_fonts, index), rbr_read_character(&next))) {
      return rbr_fail(bar, RETROBAR_RIG_WARNING, "'%' needs more --glyphs", text);
    }
  }
  return RETROBAR_RIG_OK;
}

retrobar_rig_status retrobar_rig_frame(retrobar_rig_bar *bar, const char *name, float frame[4]) {
  memset(frame, 0, 4 * sizeof *frame);
  if (!bar->design) return rbr_fail_as_unmade(bar);
  const int32_t found = rbr_find(bar, bar->design->frame_names, name, false, "unknown frame '%'");
  if (found < 0) return RETROBAR_RIG_UNKNOWN_NAME;
  const rbr_formula_index *formulas = rbr_record(bar, bar->design->frames, found);
  rbr_sample(bar);
  for (int index = 0; index < 4; index++) {
    frame[index] = rbr_solve_roughly(bar, formulas[index]) * (float)bar->design->zoom;
  }
  return RETROBAR_RIG_OK;
}

// Vertices.

// A quad's colour as bytes.
static void rbr_find_levels(const retrobar_rig_quad *quad, uint8_t levels[4]) {
  for (int channel = 0; channel < 4; channel++) {
    levels[channel] = (uint8_t)rbr_clamp((int)(quad->color[channel] * 255 + 0.5f), 0, 255);
  }
}

retrobar_rig_status retrobar_rig_vertices(retrobar_rig_bar *bar, float x, float y, retrobar_rig_vertex *vertices,
                                          size_t capacity) {
  // Both triangles run anticlockwise on the screen, which OpenGL takes for the front.
  static const uint8_t corners[6] = {0, 2, 3, 0, 3, 1};
  const retrobar_rig_status status = retrobar_rig_update(bar, NULL);
  if (status) return status;
  if (capacity / 6 < (size_t)bar->quad_count) return rbr_fail_as_short(bar, "vertices");
  for (const retrobar_rig_quad *quad = bar->quads; quad < bar->quads + bar->quad_count; quad++) {
    const retrobar_rig_page *page = &bar->rig->pages[quad->page];
    for (int index = 0; index < 6; index++, vertices++) {
      const int corner = corners[index];
      float point[2];
      rbr_find_corner(quad, corner, point);
      vertices->x = x + point[0];
      vertices->y = y + point[1];
      // SDL's software renderer truncates these, and paints white if a slice then has no width. So they err upwards.
      vertices->u = (quad->source[0] + (float)(corner & 1) * quad->source[2] + 1.0f / 512) / (float)page->width;
      vertices->v = (quad->source[1] + (float)(corner >> 1) * quad->source[3] + 1.0f / 512) / (float)page->height;
      rbr_find_levels(quad, vertices->color);
    }
  }
  return RETROBAR_RIG_OK;
}

// Pixels. A pixel is a word with red in its low byte and alpha in its high one. Two channels are worked on at once.

// Quads are blended in a tile on the stack, so that a pixel of the rows is rounded once and written once.
enum { RBR_TILE_WIDTH = 32, RBR_TILE_HEIGHT = 8 };

#define RBR_EVEN_BYTES UINT32_C(0x00FF00FF)
#define RBR_OPAQUE UINT32_C(0xFF000000)

// Multiplies each channel by `level` / 255.
static uint32_t rbr_scale(uint32_t pixel, uint32_t level) {
  uint32_t even = (pixel & RBR_EVEN_BYTES) * level + 0x00800080;
  uint32_t odd = (pixel >> 8 & RBR_EVEN_BYTES) * level + 0x00800080;
  even += even >> 8 & RBR_EVEN_BYTES;
  odd += odd >> 8 & RBR_EVEN_BYTES;
  return (even >> 8 & RBR_EVEN_BYTES) | (odd & ~RBR_EVEN_BYTES);
}

// `share` is the second pixel's, out of 256.
static uint32_t rbr_mix(uint32_t first, uint32_t second, uint32_t share) {
  const uint32_t even = (first & RBR_EVEN_BYTES) * (256 - share) + (second & RBR_EVEN_BYTES) * share + 0x00800080;
  const uint32_t odd =
      (first >> 8 & RBR_EVEN_BYTES) * (256 - share) + (second >> 8 & RBR_EVEN_BYTES) * share + 0x00800080;
  return (even >> 8 & RBR_EVEN_BYTES) | (odd & ~RBR_EVEN_BYTES);
}

RBR_SHARED static uint32_t rbr_premultiplied(uint32_t pixel) { return rbr_scale(pixel | RBR_OPAQUE, pixel >> 24); }

static uint32_t rbr_read_rgba(const uint8_t *bytes) {
  return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t rbr_read_between(const uint8_t *bytes, uint32_t share) {
  return share ? rbr_mix(rbr_read_rgba(bytes), rbr_read_rgba(bytes + 4), share) : rbr_read_rgba(bytes);
}

// The page's colour at a place, in 65,536ths of a pixel. It is filtered as a GPU does it.
static uint32_t rbr_read_page(const retrobar_rig_page *page, bool is_smooth, uint32_t u, uint32_t v) {
  // In 256ths from the first pixel's centre.
  const uint32_t mask = is_smooth ? UINT32_MAX : ~UINT32_C(255);
  const uint32_t x = (uint32_t)rbr_clamp((int)(u >> 8 & mask) - 128 * is_smooth, 0, (page->width - 1) << 8);
  const uint32_t y = (uint32_t)rbr_clamp((int)(v >> 8 & mask) - 128 * is_smooth, 0, (page->height - 1) << 8);
  const size_t stride = 4 * (size_t)page->width;
  const uint8_t *bytes = page->pixels + (y >> 8) * stride + 4 * (x >> 8);
  const uint32_t upper = rbr_read_between(bytes, x & 255);
  return y & 255 ? rbr_mix(upper, rbr_read_between(bytes + stride, x & 255), y & 255) : upper;
}

static uint32_t rbr_tinted(uint32_t pixel, const uint8_t color[4]) {
  if (rbr_read_rgba(color) == UINT32_MAX) return pixel;
  uint32_t tinted = 0;
  for (int channel = 0; channel < 4; channel++) {
    tinted |= ((pixel >> 8 * channel & 255) * color[channel] + 127) / 255 << 8 * channel;
  }
  return tinted;
}

// A place or a step on a page, in 65,536ths. What is negative wraps round.
static uint32_t rbr_fixed(float pixels) {
  return (uint32_t)(int32_t)(rbr_earlier(rbr_later(pixels, -32000), 32000) * 65536 + 0.5f);
}

// Blends a quad into the pixels of `box`, which `tile` holds.
static void rbr_paint(const retrobar_rig_bar *bar, const retrobar_rig_quad *quad, const int box[4], uint32_t *tile) {
  int own[4], part[4];
  rbr_find_box(quad, own);
  for (int edge = 0; edge < 4; edge++) part[edge] = rbr_clamp(own[edge], box[edge & 1], box[edge | 2]);
  if (part[0] == part[2]) return;
  // Each row is measured from a column that does not depend on the area, so a pixel is the same in whichever it lies.
  const int first = rbr_clamp(part[0] & -RBR_TILE_WIDTH, own[0], part[0]);
  const bool is_turned = rbr_is_turned(quad);
  uint8_t color[4];
  rbr_find_levels(quad, color);

  for (int y = part[1]; y < part[3]; y++) {
    const float from_left = (float)first + 0.5f - quad->target[0];
    const float from_top = (float)y + 0.5f - quad->target[1];
    uint32_t place[2], step[2], start[2], size[2];
    for (int axis = 0; axis < 2; axis++) {
      const float *source = quad->source + axis;
      // A line that is stretched takes nothing from the lines beside it.
      const bool is_line = source[2] == 1 && !is_turned;
      const float ratio = is_line ? 0 : source[2] / quad->target[axis + 2];
      const float across = ratio * (axis ? -quad->sine : quad->cosine);
      const float down = ratio * (axis ? quad->cosine : quad->sine);
      const float offset = across * from_left + down * from_top;
      start[axis] = rbr_fixed(source[0]);
      size[axis] = is_turned ? rbr_fixed(source[2]) : UINT32_MAX;
      step[axis] = rbr_fixed(across);
      place[axis] = rbr_fixed(is_line ? 0.5f : offset) + step[axis] * (uint32_t)(part[0] - first);
    }
    uint32_t *pixel = tile + (y - box[1]) * RBR_TILE_WIDTH + part[0] - box[0];
    // Neighbours are mostly equal, so the last one's work is used again.
    uint32_t plain = 0, shaded = 0;
    for (int x = part[0]; x < part[2]; x++, pixel++, place[0] += step[0], place[1] += step[1]) {
      if (x == part[0] || (step[0] | step[1])) {
        if (place[0] > size[0] || place[1] > size[1]) continue;
        const uint32_t next =
            rbr_read_page(&bar->rig->pages[quad->page], bar->is_smooth, start[0] + place[0], start[1] + place[1]);
        if (next != plain) shaded = rbr_premultiplied(rbr_tinted(next, color));
        plain = next;
      }
      if (shaded) *pixel = shaded >= RBR_OPAQUE ? shaded : shaded + rbr_scale(*pixel, 255 - (shaded >> 24));
    }
  }
}

// A pixel of the rows, premultiplied.
static uint32_t rbr_load(const uint8_t *bytes, size_t size) {
  if (size == 4) return rbr_premultiplied(rbr_read_rgba(bytes));
  uint16_t word;
  memcpy(&word, bytes, sizeof word);
  // A channel's top bits are repeated below it, so that its highest level becomes 255.
  const uint32_t red_and_blue = (uint32_t)(word >> 11) << 3 | (uint32_t)(word & 31) << 19;
  const uint32_t green = (uint32_t)(word >> 5 & 63) << 10;
  return RBR_OPAQUE | red_and_blue | (red_and_blue >> 5 & 0x070007) | green | (green >> 6 & 0x300);
}

static void rbr_store_rgba(uint8_t *bytes, uint32_t pixel) {
  const uint32_t alpha = pixel >> 24;
  for (int channel = 0; channel < 3; channel++) {
    const uint32_t level = pixel >> 8 * channel & 255;
    bytes[channel] = (uint8_t)(alpha == 0 || alpha == 255 ? level : (level * 255 + alpha / 2) / alpha);
  }
  bytes[3] = (uint8_t)alpha;
}

// `threshold` is from 0 to 254.
static uint32_t rbr_dithered(uint32_t pixel, uint32_t threshold) {
  const uint32_t red = ((pixel & 255) * 31 + threshold) / 255;
  const uint32_t green = ((pixel >> 8 & 255) * 63 + threshold) / 255;
  const uint32_t blue = ((pixel >> 16 & 255) * 31 + threshold) / 255;
  return red << 11 | green << 5 | blue;
}

static uint32_t rbr_truncated(uint32_t pixel) {
  return (pixel & 0xF8) << 8 | (pixel >> 5 & 0x7E0) | (pixel >> 19 & 31);
}

// Draws the pixels of `box`, which fit a tile. `rows` is where the first of them goes, and `size` the bytes of each.
static void rbr_draw_tile(const retrobar_rig_bar *bar, const int box[4], uint8_t *rows, size_t stride, size_t size) {
  // The 4 x 4 Bayer matrix. It depends only on the position, so still pixels do not flicker.
  static const uint8_t ranks[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  const uint32_t given = bar->background;
  const uint32_t background = rbr_premultiplied((given & ~RBR_EVEN_BYTES) | (given >> 16 & 255) | (given & 255) << 16);
  uint32_t tile[RBR_TILE_HEIGHT * RBR_TILE_WIDTH];
  memset(tile, 0, sizeof tile);
  for (int index = 0; index < bar->quad_count; index++) rbr_paint(bar, &bar->quads[index], box, tile);
  for (int y = box[1]; y < box[3]; y++) {
    const uint32_t *next = tile + (y - box[1]) * RBR_TILE_WIDTH;
    uint8_t *bytes = rows + (size_t)(y - box[1]) * stride;
    for (int x = box[0]; x < box[2]; x++, bytes += size) {
      uint32_t pixel = *next++;
      const bool is_clear = pixel == 0;
      if (is_clear && bar->keeps_background) continue;
      if (pixel < RBR_OPAQUE) {
        pixel += rbr_scale(bar->keeps_background ? rbr_load(bytes, size) : background, 255 - (pixel >> 24));
      }
      if (size == 4) {
        rbr_store_rgba(bytes, pixel);
      } else {
        // A dithered background would show as a box on a screen of the same colour.
        const uint16_t word =
            (uint16_t)(is_clear ? rbr_truncated(pixel) : rbr_dithered(pixel, ranks[y & 3][x & 3] * 16u + 7));
        memcpy(bytes, &word, sizeof word);
      }
    }
  }
}

retrobar_rig_status retrobar_rig_draw(retrobar_rig_bar *bar, retrobar_rig_rect area, void *pixels, size_t length,
                                      size_t stride, retrobar_rig_format format) {
  const size_t size = format == RETROBAR_RIG_RGBA ? 4 : 2;
  const retrobar_rig_status status = retrobar_rig_update(bar, NULL);
  if (status || area.width <= 0 || area.height <= 0) return status;
  if ((unsigned)format > RETROBAR_RIG_RGB565) return rbr_fail(bar, RETROBAR_RIG_UNKNOWN_NAME, "unknown format", NULL);
  // With this, no edge of a tile overflows.
  if ((unsigned)(area.x | area.y | area.width | area.height) > 0xFFFFF) {
    return rbr_refuse(bar, "the area is out of range", NULL);
  }
  const size_t row = size * (size_t)area.width;
  if (!pixels || stride < row || length < row || (length - row) / stride < (size_t)area.height - 1) {
    return rbr_fail_as_short(bar, "rows");
  }
  for (int index = 0; index < bar->rig->page_count; index++) {
    const retrobar_rig_page *page = &bar->rig->pages[index];
    if (!page->pixels) return rbr_refuse(bar, "'%' has no pixels; use --embed", page->name);
  }
  int box[4];
  for (box[1] = area.y; box[1] < area.y + area.height; box[1] = box[3]) {
    box[3] = rbr_clamp(box[1] + RBR_TILE_HEIGHT, 0, area.y + area.height);
    for (box[0] = area.x; box[0] < area.x + area.width; box[0] = box[2]) {
      box[2] = rbr_clamp((box[0] & -RBR_TILE_WIDTH) + RBR_TILE_WIDTH, 0, area.x + area.width);
      uint8_t *rows = (uint8_t *)pixels + (size_t)(box[1] - area.y) * stride + (size_t)(box[0] - area.x) * size;
      rbr_draw_tile(bar, box, rows, stride, size);
    }
  }
  return RETROBAR_RIG_OK;
}

#endif
