// It compiles only if the player has all that its declaration promises. .ci/lint-scripts makes the copy.
import * as player from "../../.build/types/player";
import * as declared from "../../Sources/RetroRigs/Players/retrobar-rig";

export const loadRig: typeof declared.loadRig = player.loadRig;
export const Rig: typeof declared.Rig = player.Rig;
export const bar: declared.Bar = new player.Rig({}, []).bar("hp");
