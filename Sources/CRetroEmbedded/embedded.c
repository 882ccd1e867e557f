#include "embedded.h"

retro_text retro_embedded_page_html = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/page.html" suffix(, 0)
};
retro_text retro_embedded_page_css = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/page.css" suffix(, 0)
};
retro_text retro_embedded_page_js = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/page.js" suffix(, 0)
};
retro_text retro_embedded_shared_css = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/shared.css" suffix(, 0)
};
retro_text retro_embedded_shared_js = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/shared.js" suffix(, 0)
};

retro_text retro_embedded_retrobar_rig_js = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar-rig.js" suffix(, 0)
};
retro_text retro_embedded_retrobar_rig_d_ts = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar-rig.d.ts" suffix(, 0)
};
retro_text retro_embedded_retrobar_rig_lua = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar_rig.lua" suffix(, 0)
};
retro_text retro_embedded_retrobar_rig_gd = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar_rig.gd" suffix(, 0)
};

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
