#include <png.h>
#include <stdio.h>
#include <string.h>

/* libpng reports errors by longjmp, which Swift cannot take part in. libpng's simplified reader needs no longjmp, but
 * the version in Debian 12 scrambles interlaced 16-bit files. */

enum { retro_png_message_size = 128 };

typedef struct {
  const unsigned char *next;
  size_t left;
} retro_png_input;

static inline void retro_png_fail(png_structp png, const char *message) {
  snprintf((char *)png_get_error_ptr(png), retro_png_message_size, "%s", message);
  png_longjmp(png, 1);
}

static inline void retro_png_ignore(png_structp png, const char *message) {}

static inline void retro_png_take(png_structp png, unsigned char *bytes, size_t count) {
  retro_png_input *input = (retro_png_input *)png_get_io_ptr(png);
  if (count > input->left) png_error(png, "it is cut short");
  memcpy(bytes, input->next, count);
  input->next += count;
  input->left -= count;
}

/* Decodes a file of a known size to straight RGBA bytes. Returns 0 on failure, with the reason in `message`. */
static inline int retro_png_decode(const void *file, size_t length, size_t width, size_t height, unsigned char *pixels,
                                   char *message) {
  retro_png_input input = {(const unsigned char *)file, length};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, message, retro_png_fail, retro_png_ignore);
  png_infop info = png_create_info_struct(png);
  if (!info) {
    png_destroy_read_struct(&png, NULL, NULL);
    return 0;
  }
  if (setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return 0;
  }
  png_set_read_fn(png, &input, retro_png_take);
  png_read_info(png, info);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  if (png_get_rowbytes(png, info) != 4 * width) png_error(png, "its header is inconsistent");
  while (passes--)
    for (size_t y = 0; y < height; y++) png_read_row(png, pixels + 4 * width * y, NULL);
  png_read_end(png, NULL);
  png_destroy_read_struct(&png, &info, NULL);
  return 1;
}
