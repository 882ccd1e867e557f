#include "players.h"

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
retro_text retro_embedded_retrobar_rig_h = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar_rig.h" suffix(, 0)
};
retro_text retro_embedded_swift_player = (const unsigned char[]){
#embed "../RetroRigs/Players/Swift/RetroBarRig.swift" suffix(, 0)
};
retro_text retro_embedded_swift_player_parts = (const unsigned char[]){
#embed "../RetroRigs/Players/Swift/RigTables.swift" suffix(, '\n',)
#embed "../RetroPlayback/Playback.swift" suffix(, '\n',)
#embed "../RetroPlayback/ValueHistory.swift" suffix(, '\n',)
#embed "../RetroPlayback/ValueRule.swift" suffix(, '\n',)
#embed "../RetroPlayback/Timeline.swift" suffix(, '\n',)
#embed "../RetroPlayback/TimingCurve.swift" suffix(, '\n',)
#embed "../RetroPlayback/Rig/RigFormula.swift" suffix(, '\n',)
#embed "../RetroPlayback/Rig/RigItem.swift" suffix(, '\n',)
#embed "../RetroPlayback/Rig/RigPlayer.swift" suffix(, '\n',)
#embed "../RetroPlayback/Rig/RigPicture.swift" suffix(, 0)
};
retro_text retro_embedded_retrobar_element_js = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar-element.js" suffix(, 0)
};
retro_text retro_embedded_retrobar_element_d_ts = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar-element.d.ts" suffix(, 0)
};
retro_text retro_embedded_retrobar_node_gd = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar_node.gd" suffix(, 0)
};
retro_text retro_embedded_retrobar_node_3_gd = (const unsigned char[]){
#embed "../RetroRigs/Players/retrobar_node_3.gd" suffix(, 0)
};
