/* The rigs' players. */
#pragma once

#include "embedded.h"

extern retro_text retro_embedded_retrobar_rig_js;
extern retro_text retro_embedded_retrobar_rig_d_ts;
extern retro_text retro_embedded_retrobar_rig_lua;
extern retro_text retro_embedded_retrobar_rig_gd;
extern retro_text retro_embedded_retrobar_rig_h;
extern retro_text retro_embedded_swift_player;
extern retro_text retro_embedded_swift_player_parts;
extern retro_text retro_embedded_retrobar_element_js;
extern retro_text retro_embedded_retrobar_element_d_ts;
extern retro_text retro_embedded_retrobar_node_gd;
extern retro_text retro_embedded_retrobar_node_3_gd;
