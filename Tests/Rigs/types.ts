// It compiles only if the scripts have all that their declarations promise. .ci/lint-scripts makes the copies.
import * as element from "../../.build/types/retrobar-element";
import * as player from "../../.build/types/retrobar-rig";
import * as declaredElement from "../../Sources/RetroRigs/Players/retrobar-element";
import * as declared from "../../Sources/RetroRigs/Players/retrobar-rig";

export const loadRig: typeof declared.loadRig = player.loadRig;
export const Rig: typeof declared.Rig = player.Rig;
export const bar: declared.Bar = new player.Rig({}, []).bar("hp");
export const retroBar: declaredElement.RetroBarElement = new element.RetroBarElement();

// The tag's name is enough for the types.
document.querySelector("retro-bar")?.withBar((shown) => shown.trigger("hit"));
document.createElement("retro-bar").value = null;
// @ts-expect-error The position can only be read.
document.createElement("retro-bar").position = 1;
