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
