/* The editor's page. */
#pragma once

#include "embedded.h"

extern retro_text retro_embedded_editor_html;
extern retro_text retro_embedded_editor_css;
extern retro_text retro_embedded_colors_js;
extern retro_text retro_embedded_dialogs_js;
extern retro_text retro_embedded_dom_js;
extern retro_text retro_embedded_fields_js;
extern retro_text retro_embedded_inspector_js;
extern retro_text retro_embedded_layers_js;
extern retro_text retro_embedded_main_js;
extern retro_text retro_embedded_player_js;
extern retro_text retro_embedded_schema_js;
extern retro_text retro_embedded_source_js;
extern retro_text retro_embedded_stage_js;
extern retro_text retro_embedded_store_js;
extern retro_text retro_embedded_transport_js;
extern retro_text retro_embedded_tree_js;
