/* RetroProgressBar for C and C++. Build with `pkg-config --cflags --libs retrobar`.
 *
 * A call that fails returns a status other than RETROBAR_OK, changes nothing, and leaves a message for
 * retrobar_last_error(). Use a handle from one thread at a time; separate handles work on separate threads.
 * Lengths are points, times are seconds, and values are clamped to 0 ... 1. NaN and infinity are errors. */
#ifndef RETROBAR_H
#define RETROBAR_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct retrobar retrobar;

/* This is cairo_t, named so that hosts without Cairo need none of its headers. */
struct _cairo;

typedef enum retrobar_status {
  RETROBAR_OK = 0,
  RETROBAR_NULL_POINTER = 1, /* a pointer that is needed was NULL */
  RETROBAR_FAILED = 2        /* anything else: a bad scene, number, size, buffer or context */
} retrobar_status;

/* The names give the order of the bytes in memory. */
typedef enum retrobar_format {
  RETROBAR_FORMAT_RGBA = 0,
  RETROBAR_FORMAT_BGRA = 1,
  RETROBAR_FORMAT_RGBA_PREMULTIPLIED = 2,
  RETROBAR_FORMAT_BGRA_PREMULTIPLIED = 3, /* Cairo's own, and the fastest */
  RETROBAR_FORMAT_RGB565 = 4              /* little-endian words, over black, with an ordered dither */
} retrobar_format;

/* A rectangle of pixels. It is empty when its width is 0. */
typedef struct retrobar_rect {
  int x, y, width, height;
} retrobar_rect;

/* The library's release, as "major.minor.patch". */
const char *retrobar_version(void);

/* The message of this thread's last failure, or "". It lasts until the thread's next failure. */
const char *retrobar_last_error(void);

/* Creates a bar from a theme's name or a scene document's UTF-8 text. Paths in the document are relative to the
 * working directory. On failure *bar is NULL. */
retrobar_status retrobar_create(const char *scene, retrobar **bar);

/* Creates a bar from a scene document's file. Paths in it, and in updates, are relative to the file. */
retrobar_status retrobar_open(const char *path, retrobar **bar);

/* Creates a bar with the scene, the values and the clock of another. The two share their images, their layout and the
 * pixels of static layers. They may then be used from different threads, and destroyed in any order. Cloning counts as
 * a use of `bar`. On failure *copy is NULL. */
retrobar_status retrobar_clone(const retrobar *bar, retrobar **copy);

/* Merges a JSON object of scene keys and "overrides" into the live scene, as in {"color": "red"}. The clock, the
 * running animation and the caches of unchanged layers are kept. "extraLayers" replace those of an earlier update.
 * "value", "time" and "timeline" are for exports, and do not move a live bar. */
retrobar_status retrobar_update(retrobar *bar, const char *json);

/* Sets the UTF-8 text of the label with this name. Placeholders such as {percent} work in the text. */
retrobar_status retrobar_set_text(retrobar *bar, const char *layer, const char *text);

/* Sets the numeric range that labels display. The value stays the same fraction of the range. */
retrobar_status retrobar_set_range(retrobar *bar, double least, double most);

/* Gets the current frame of a named layer, or of "bar", "track" or "fill", in the picture's pixels and before any
 * transform. Its edges are rounded to the nearest pixel, and it can reach beyond the picture. */
retrobar_status retrobar_layer_frame(retrobar *bar, const char *layer, retrobar_rect *rect);

/* Gets the scene's warnings, one on each line, or "". A warning describes something that draws, but probably not as
 * intended. The string is valid until the next call on this bar. */
retrobar_status retrobar_warnings(retrobar *bar, const char **lines);

/* Frees a bar. NULL is allowed. */
void retrobar_destroy(retrobar *bar);

/* Sets the size in points, and the scale in pixels per point. */
retrobar_status retrobar_set_size(retrobar *bar, double width, double height, double scale);

/* Gets the size of a frame: round(width * scale) by round(height * scale) pixels, times the scene's zoom. */
retrobar_status retrobar_pixel_size(const retrobar *bar, int *width, int *height);

/* Replaces the pixels with one whole frame. `length` is the buffer's size and `stride` the bytes from one row to the
 * next. The buffer needs no alignment, the last row needs no padding, and padding is left alone. Here and in
 * retrobar_draw(), the named values come from the live bar, and `value` is ignored while the bar is indeterminate. The
 * theme "spinner" is indeterminate until the live bar gets a value, or {"indeterminate": false}. */
retrobar_status retrobar_render(retrobar *bar, double value, double time,
                                void *pixels, size_t length, size_t stride, retrobar_format format);

/* Draws one frame over what is in a cairo_t, at its user origin, with one point to a user unit. The context's
 * transform, clip and device scale apply, in place of the bar's scale. Its state and path are left as they were. */
retrobar_status retrobar_draw(retrobar *bar, double value, double time, struct _cairo *context);

/* The live bar: a value that animates, on a clock that the host advances. Both start at 0. */

/* Shows a value at once, interrupting any animation. Here and in retrobar_animate(), the call does nothing if the bar
 * already has this target and will reach it no later. A game can therefore set the value in every frame. */
retrobar_status retrobar_set_value(retrobar *bar, double value);

/* Animates from the value that shows now. `curve` is "linear", "easeIn", "easeOut", "easeInEaseOut", "default" or
 * "x1,y1,x2,y2"; NULL means "easeInEaseOut". */
retrobar_status retrobar_animate(retrobar *bar, double value, double duration, const char *curve);

/* Smoothly follows progress that is reported repeatedly, at any rate. The displayed value never jumps or overshoots,
 * and reaches each reported value within a quarter of a second. */
retrobar_status retrobar_follow(retrobar *bar, double value);

/* Sets one of the scene's "values" at once. */
retrobar_status retrobar_set_named(retrobar *bar, const char *name, double value);

/* Animates one of the scene's "values", as retrobar_animate() does the main one. */
retrobar_status retrobar_animate_named(retrobar *bar, const char *name, double value, double duration, const char *curve);

/* Puts one of the scene's "values" in one of its states, as in retrobar_set_state(bar, "status", "poisoned"). */
retrobar_status retrobar_set_state(retrobar *bar, const char *name, const char *state);

/* Fires one of the scene's effects. An effect that is running starts again. */
retrobar_status retrobar_trigger(retrobar *bar, const char *name);

/* Gets what one of the scene's "values" shows now. */
retrobar_status retrobar_get_named(const retrobar *bar, const char *name, double *value);

/* Gets 1 while a value or a follower is still animating, and otherwise 0. A shimmer or a marquee does not count. */
retrobar_status retrobar_is_animating(const retrobar *bar, int *animating);

/* Advances the clock. */
retrobar_status retrobar_advance(retrobar *bar, double seconds);

/* Gets the value that shows now and the clock's time, to pass to retrobar_render() or retrobar_draw(). */
retrobar_status retrobar_current(const retrobar *bar, double *value, double *time);

/* Gets the rectangle in which the current frame differs from the last one that was rendered or drawn: the whole frame
 * if there was none, and an empty rectangle if nothing changed. Call this before rendering. After retrobar_draw() at a
 * scale other than the bar's, the rectangle covers the change at both scales. */
retrobar_status retrobar_changed_rect(retrobar *bar, retrobar_rect *rect);

/* Updates a buffer that holds the last rendered frame to the current frame, writing only the rectangle that differs.
 * The whole frame is written the first time, after a change of size, address, stride or format, and after the buffer
 * was cleared. `written`, which may be NULL, gets the rectangle that was written. */
retrobar_status retrobar_render_changes(retrobar *bar, void *pixels, size_t length, size_t stride,
                                        retrobar_format format, retrobar_rect *written);

/* Gets the seconds for which the host can sleep once it has drawn the current frame: 0 while anything moves, and
 * INFINITY if nothing will change until the host changes the bar. */
retrobar_status retrobar_next_change(const retrobar *bar, double *seconds);

#ifdef __cplusplus
}
#endif

#endif
