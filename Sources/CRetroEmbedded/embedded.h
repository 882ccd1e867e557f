/* Text files that are compiled in, each with a zero at its end. The package manager's own way, an array literal in
 * Swift, takes over a minute to build for these. */
#pragma once

typedef const unsigned char *const _Nonnull retro_text;

/* The preview page. */
extern retro_text retro_embedded_page_html;
extern retro_text retro_embedded_page_css;
extern retro_text retro_embedded_page_js;
extern retro_text retro_embedded_shared_css;
extern retro_text retro_embedded_shared_js;

/* The rigs' players. */
extern retro_text retro_embedded_retrobar_rig_js;
extern retro_text retro_embedded_retrobar_rig_d_ts;
extern retro_text retro_embedded_retrobar_rig_lua;
extern retro_text retro_embedded_retrobar_rig_gd;

/* The editor's page. */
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
