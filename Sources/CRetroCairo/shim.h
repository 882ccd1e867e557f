#include <cairo.h>
#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fontconfig/fcfreetype.h>
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Returns an empty, unnamed file that no other program can change, or NULL. On Linux it needs no writable folder. */
static inline FILE *retro_nameless_file(void) {
#ifdef SYS_memfd_create
  const unsigned close_on_exec = 1;
  int descriptor = (int)syscall(SYS_memfd_create, "font", close_on_exec);
  if (descriptor >= 0) return fdopen(descriptor, "w+");
#endif
  return tmpfile();
}

/* Pango is loaded at run time, so its headers may be absent. These are the leading fields of its public structures. */
typedef struct retro_pango_list {
  const struct retro_pango_run *run;
  const struct retro_pango_list *next;
} retro_pango_list;

typedef struct {
  const void *layout;
  int start, length;
  const retro_pango_list *runs;
} retro_pango_line;

typedef struct {
  int offset, length, characters;
  void *engines[2], *font;
} retro_pango_item;

typedef struct {
  unsigned index;
  int width, x_offset, y_offset;
  unsigned attributes;
} retro_pango_glyph;

typedef struct {
  int count;
  const retro_pango_glyph *glyphs;
  const int *clusters;
} retro_pango_glyphs;

typedef struct retro_pango_run {
  const retro_pango_item *item;
  const retro_pango_glyphs *glyphs;
} retro_pango_run;

typedef struct {
  const void *kind;
  unsigned start, end;
} retro_pango_attribute;
