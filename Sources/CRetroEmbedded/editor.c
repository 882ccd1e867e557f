#include "editor.h"

retro_text retro_embedded_editor_html = (const unsigned char[]){
#embed "../RetroEditor/Page/editor.html" suffix(, 0)
};
retro_text retro_embedded_editor_css = (const unsigned char[]){
#embed "../RetroEditor/Page/editor.css" suffix(, 0)
};
retro_text retro_embedded_colors_js = (const unsigned char[]){
#embed "../RetroEditor/Page/colors.js" suffix(, 0)
};
retro_text retro_embedded_dialogs_js = (const unsigned char[]){
#embed "../RetroEditor/Page/dialogs.js" suffix(, 0)
};
retro_text retro_embedded_dom_js = (const unsigned char[]){
#embed "../RetroEditor/Page/dom.js" suffix(, 0)
};
retro_text retro_embedded_fields_js = (const unsigned char[]){
#embed "../RetroEditor/Page/fields.js" suffix(, 0)
};
retro_text retro_embedded_inspector_js = (const unsigned char[]){
#embed "../RetroEditor/Page/inspector.js" suffix(, 0)
};
retro_text retro_embedded_layers_js = (const unsigned char[]){
#embed "../RetroEditor/Page/layers.js" suffix(, 0)
};
retro_text retro_embedded_main_js = (const unsigned char[]){
#embed "../RetroEditor/Page/main.js" suffix(, 0)
};
retro_text retro_embedded_player_js = (const unsigned char[]){
#embed "../RetroEditor/Page/player.js" suffix(, 0)
};
retro_text retro_embedded_schema_js = (const unsigned char[]){
#embed "../RetroEditor/Page/schema.js" suffix(, 0)
};
retro_text retro_embedded_source_js = (const unsigned char[]){
#embed "../RetroEditor/Page/source.js" suffix(, 0)
};
retro_text retro_embedded_stage_js = (const unsigned char[]){
#embed "../RetroEditor/Page/stage.js" suffix(, 0)
};
retro_text retro_embedded_store_js = (const unsigned char[]){
#embed "../RetroEditor/Page/store.js" suffix(, 0)
};
retro_text retro_embedded_transport_js = (const unsigned char[]){
#embed "../RetroEditor/Page/transport.js" suffix(, 0)
};
retro_text retro_embedded_tree_js = (const unsigned char[]){
#embed "../RetroEditor/Page/tree.js" suffix(, 0)
};
