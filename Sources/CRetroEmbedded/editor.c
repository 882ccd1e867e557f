#include "editor.h"

#include <string.h>

static const struct {
  const char *name;
  const unsigned char *text;
} files[] = {
  {"art.js", (const unsigned char[]){
#embed "../RetroEditor/Page/art.js" suffix(, 0)
  }},
  {"clipboard.js", (const unsigned char[]){
#embed "../RetroEditor/Page/clipboard.js" suffix(, 0)
  }},
  {"colors.js", (const unsigned char[]){
#embed "../RetroEditor/Page/colors.js" suffix(, 0)
  }},
  {"dialogs.js", (const unsigned char[]){
#embed "../RetroEditor/Page/dialogs.js" suffix(, 0)
  }},
  {"dom.js", (const unsigned char[]){
#embed "../RetroEditor/Page/dom.js" suffix(, 0)
  }},
  {"dragging.js", (const unsigned char[]){
#embed "../RetroEditor/Page/dragging.js" suffix(, 0)
  }},
  {"editor.css", (const unsigned char[]){
#embed "../RetroEditor/Page/editor.css" suffix(, 0)
  }},
  {"editor.html", (const unsigned char[]){
#embed "../RetroEditor/Page/editor.html" suffix(, 0)
  }},
  {"fields.js", (const unsigned char[]){
#embed "../RetroEditor/Page/fields.js" suffix(, 0)
  }},
  {"geometry.js", (const unsigned char[]){
#embed "../RetroEditor/Page/geometry.js" suffix(, 0)
  }},
  {"guides.js", (const unsigned char[]){
#embed "../RetroEditor/Page/guides.js" suffix(, 0)
  }},
  {"inspector.js", (const unsigned char[]){
#embed "../RetroEditor/Page/inspector.js" suffix(, 0)
  }},
  {"keptFiles.js", (const unsigned char[]){
#embed "../RetroEditor/Page/keptFiles.js" suffix(, 0)
  }},
  {"keying.js", (const unsigned char[]){
#embed "../RetroEditor/Page/keying.js" suffix(, 0)
  }},
  {"layers.js", (const unsigned char[]){
#embed "../RetroEditor/Page/layers.js" suffix(, 0)
  }},
  {"main.js", (const unsigned char[]){
#embed "../RetroEditor/Page/main.js" suffix(, 0)
  }},
  {"numbers.js", (const unsigned char[]){
#embed "../RetroEditor/Page/numbers.js" suffix(, 0)
  }},
  {"pictures.js", (const unsigned char[]){
#embed "../RetroEditor/Page/pictures.js" suffix(, 0)
  }},
  {"placement.js", (const unsigned char[]){
#embed "../RetroEditor/Page/placement.js" suffix(, 0)
  }},
  {"player.js", (const unsigned char[]){
#embed "../RetroEditor/Page/player.js" suffix(, 0)
  }},
  {"schema.js", (const unsigned char[]){
#embed "../RetroEditor/Page/schema.js" suffix(, 0)
  }},
  {"source.js", (const unsigned char[]){
#embed "../RetroEditor/Page/source.js" suffix(, 0)
  }},
  {"stage.js", (const unsigned char[]){
#embed "../RetroEditor/Page/stage.js" suffix(, 0)
  }},
  {"starters.js", (const unsigned char[]){
#embed "../RetroEditor/Page/starters.js" suffix(, 0)
  }},
  {"store.js", (const unsigned char[]){
#embed "../RetroEditor/Page/store.js" suffix(, 0)
  }},
  {"strip.js", (const unsigned char[]){
#embed "../RetroEditor/Page/strip.js" suffix(, 0)
  }},
  {"transport.js", (const unsigned char[]){
#embed "../RetroEditor/Page/transport.js" suffix(, 0)
  }},
  {"tree.js", (const unsigned char[]){
#embed "../RetroEditor/Page/tree.js" suffix(, 0)
  }},
  {"values.js", (const unsigned char[]){
#embed "../RetroEditor/Page/values.js" suffix(, 0)
  }},
  {"zoom.js", (const unsigned char[]){
#embed "../RetroEditor/Page/zoom.js" suffix(, 0)
  }},
};

const unsigned char *retro_embedded_editor_file(const char *name) {
  for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
    if (strcmp(files[index].name, name) == 0) return files[index].text;
  }
  return NULL;
}
