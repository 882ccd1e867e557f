// The first steps of a design. Each is one click, which adds all that it needs and then shows the result.
import { render, view } from "./dom.js";
import { barSize } from "./geometry.js";
import { isEffect } from "./keying.js";
import { addLayer, freeName, model, ownerOf, pictureKeys, sceneOwner, siblingsOf, valueNames } from "./layers.js";
import { choosePicture } from "./pictures.js";
import { fire, jump, onFrame, player, setNamedValue, setValue } from "./player.js";
import { axisOf, fourSides, member, normalized } from "./schema.js";
import { find } from "./shared.js";
import { edit, onChange, settled, store, tell } from "./store.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {import("./store.js").Edit} Edit
 */

const arcKeys = ["start", "span", "thickness", "caps", "segments", "gap"];
const placeKeys = ["within", "inset", "frame", "pins"];

/** @type {(layer: ?Layer | undefined, key: string) => any} */
const keyOf = (layer, key) => member(layer?.keys, key) ?? undefined;
/** @type {(layer: ?Layer | undefined, kind: string) => boolean} */
const isKind = (layer, kind) => normalized(keyOf(layer, "kind")) === normalized(kind);
const hasBorderLayer = () => model().all.some(layer => isKind(layer, "borderGradient"));
/** @type {(stem: string) => string} */
const valueName = stem => freeName(stem, valueNames());
/** @type {(values: object) => Edit[]} */
const declaring = values =>
  Object.entries(values).map(([name, value]) => ({ action: "set", path: ["values", name], value }));
/** @type {(effect: string, peak: number) => object} */
const fading = (effect, peak) => ({ byValue: [0, peak].map((opacity, position) => [position, opacity]), of: effect });

/** @type {(layer: ?Layer) => boolean} */
function isCutByValue(layer) {
  if (!layer || keyOf(layer, "value") !== undefined) return false;
  const isWithinFill = normalized(keyOf(layer, "within")) === "fill" && !keyOf(layer, "frame");
  const hasShape = isKind(layer, "progressMask") || isKind(layer, "arc") || keyOf(layer, "advancesInBlocks");
  return isWithinFill || hasShape || isCutByValue(layer.mask);
}

/**
 * The top layer that shows the bar's main value at all times.
 * @type {(layers?: Layer[]) => Layer | undefined}
 */
function fillLayer(layers = model().roots) {
  return layers
    .filter(layer => !["never", "indeterminate"].includes(normalized(keyOf(layer, "visible"))))
    .filter(layer => keyOf(layer, "value") === undefined && !axisOf(keyOf(layer, "opacity")))
    .map(layer => (isCutByValue(layer) ? layer : keyOf(layer, "copies") ? undefined : fillLayer(layer.children)))
    .filter(Boolean)
    .pop();
}

/** @type {(layer: Layer, keys: string[]) => object} */
const picked = (layer, keys) => Object.fromEntries(keys.map(key => [key, member(layer.keys, key)]));

/**
 * Adds a layer under the fill, which spans from the main value to a named one.
 * @type {(name: string, color: string, value: string, values: object) => void}
 */
function addSpan(name, color, value, values) {
  const fill = fillLayer();
  const arc = [fill, fill?.mask].find(layer => isKind(layer, "arc"));
  const inset = keyOf(fill, "inset") ?? 0;
  const [top, right, bottom] = fourSides(axisOf(inset) ? 0 : inset);
  // The span is shifted by as much as the fill's tip is, so that the two meet.
  const shift = normalized(keyOf(fill, "within")) === "fill" ? right : 0;
  const sides = [top, shift, bottom, 0 - shift];
  const shape = arc
    ? { kind: "arc", ...picked(arc, [...arcKeys, ...placeKeys]), colors: [color] }
    : { kind: "color", color, within: "fill", inset: sides.some(Boolean) ? sides : undefined };
  const place = fill ? { parent: fill.parent, index: siblingsOf(fill).indexOf(fill) } : "top";
  // Under a picture, the span is as thick as the picture's middle. Following its ends too would take a rig too many looks.
  const mask = fill && isKind(fill, "image") ? { ...shapeOf(fill), inset: [0, -1000, 0, -1000] } : undefined;
  addLayer({ ...shape, name, value, from: "bar", visible: "determinate", mask }, place, declaring(values));
}

/**
 * A mask that cuts a child to the shape of an arc or a picture, which covers only part of its frame.
 * @type {(fill: Layer) => object | undefined}
 */
function shapeOf(fill) {
  if (isKind(fill, "arc")) return { kind: "arc", ...picked(fill, arcKeys), colors: ["black"] };
  return isKind(fill, "image") ? { kind: "image", ...picked(fill, pictureKeys) } : undefined;
}

/**
 * Adds a colour over the fill. As a child of the fill's layer, it follows any later change to that layer's place.
 * @type {(name: string, keys: object, values: object) => void}
 */
function addOverlay(name, keys, values) {
  const fill = fillLayer();
  const within = !fill || isKind(fill, "tile") ? "fill" : undefined;
  const mask = fill && shapeOf(fill);
  const place = fill ? { parent: fill, index: fill.children.length } : "top";
  addLayer({ kind: "color", name, ...keys, within, mask }, place, declaring(values));
}

/** @type {(color: string, trigger: object) => Promise<void>} */
async function addEffect(color, trigger) {
  const isHit = "on" in trigger;
  const known = valueNames().find(name => isHit && name === "hit" && isEffect(name));
  const name = known ?? valueName(isHit ? "hit" : "effect");
  addOverlay(isHit ? "flash" : "glow", { color, opacity: fading(name, 0.9) }, known ? {} : { [name]: trigger });
  await settled();
  if (isHit) hit();
  else fire(name);
}

/** Hits the bar, from a value that leaves some fill to see. */
function hit() {
  if ((player.frame?.value ?? 0) < 0.35) setValue(0.8);
  jump(-1);
}

/** Lowers a value that leaves no room after the fill. */
function makeRoomAfterFill() {
  if ((player.frame?.value ?? 0) > 0.7) setValue(0.6);
}

/** @type {() => Edit[]} */
const counting = () => (sceneOwner.get("range") ? [] : sceneOwner.setting("range", [0, 100]));
/** Keys that make a label readable over any bar. */
const readable = { color: "white", outlineWidth: 1, shrinks: true };

/** @param {string} [fontFile] */
export function addCounter(fontFile) {
  const thickness = Math.min(...barSize(), 32);
  const font = fontFile
    ? { fontFile, fontSize: Math.round(0.7 * thickness) }
    : { font: "5x7", fontSize: thickness < 20 ? 8 : 16 };
  addLayer(
    { kind: "label", name: "counter", text: "{value}/{max}", rounds: "up", ...font, ...readable },
    "top",
    counting(),
  );
}

/**
 * Adds a layer of a kind, with whatever that kind needs to be seen.
 * @type {(kind: string, where: string) => void}
 */
export function addKind(kind, where) {
  if (kind === "image") return void choosePicture(where);
  const needsWidth = kind === "borderGradient" && !sceneOwner.get("borderWidth");
  const keys = kind === "label" ? readable : {};
  addLayer({ kind, name: kind, ...keys }, where, needsWidth ? sceneOwner.setting("borderWidth", 4) : []);
}

/** @type {Record<string, {about: string, add: () => unknown}>} */
const starters = {
  Picture: { about: "A picture of your own. You can also drop or paste one", add: () => choosePicture() },
  Trail: {
    about: "What a hit took away stays for a moment",
    async add() {
      const name = valueName("trail");
      addSpan("trail", "#ffb63d", name, { [name]: { delay: 0.5, duration: 0.4, lags: "falls" } });
      await settled();
      hit();
    },
  },
  Flash: { about: "The fill flashes on each hit", add: () => addEffect("white", { lasts: 0.3, on: "falls" }) },
  Shield: {
    about: "A second amount, after the fill",
    add() {
      const [shield, total] = [valueName("shield"), valueName("shielded")];
      addSpan("shield", "#b9d4f5", total, { [shield]: 0.2, [total]: { sum: ["bar", shield] } });
      makeRoomAfterFill();
    },
  },
  Counter: { about: "The value as a number", add: () => addCounter() },
  Border: {
    about: "A line round the bar, or a wider one",
    add() {
      if (!hasBorderLayer()) addKind("borderGradient", "top");
      else edit(() => sceneOwner.setting("borderWidth", sceneOwner.get("borderWidth") + 2));
    },
  },
  State: {
    about: "Looks that the game switches between, such as poisoned",
    async add() {
      const name = valueName("status");
      const color = { byState: { normal: "clear", poisoned: "#7ed321c0" }, of: name };
      addOverlay(name, { color }, { [name]: { states: ["normal", "poisoned"] } });
      await settled();
      setNamedValue(name, "poisoned");
    },
  },
  Effect: { about: "A glow that the game fires", add: () => addEffect("gold", { lasts: 0.6 }) },
  Input: {
    about: "A value that the game sets by itself, such as a buffer",
    add() {
      const name = valueName("input");
      addSpan(name, "#8a93a6", name, { [name]: 0.8 });
      makeRoomAfterFill();
    },
  },
};

render(
  find("#starters"),
  Object.entries(starters).map(([title, { about, add }]) =>
    view(
      "button",
      {
        type: "button",
        id: `add-${title.toLowerCase()}`,
        class: "small",
        title: about,
        onclick: () => settled().then(add),
      },
      title,
    ),
  ),
);

onFrame(() => {
  // These show the value, which a marquee does not have.
  for (const name of ["trail", "flash", "shield", "counter", "input"])
    find(`#add-${name}`).disabled = Boolean(player.frame?.isIndeterminate);
});

/** @type {{theme: unknown, isBorderUnseen: boolean, lacksRange: boolean} | undefined} */
let lacking;

// A border's width and a label's `{value}` each need something else to show. The edit that sets one gets an offer.
onChange(() => {
  const earlier = lacking;
  const { all } = model();
  lacking = {
    theme: member(model().document, "theme"),
    isBorderUnseen: sceneOwner.get("borderWidth") > 0 && !hasBorderLayer(),
    lacksRange:
      !sceneOwner.get("range") && all.some(layer => /{(value|max|min|remaining)/.test(ownerOf(layer).get("text"))),
  };
  if (!earlier || store.notice || earlier.theme !== lacking.theme) return;
  if (lacking.isBorderUnseen && !earlier.isBorderUnseen)
    tell("No layer draws the border.", { title: "Add one", accept: starters.Border.add });
  else if (lacking.lacksRange && !earlier.lacksRange)
    tell("The scene has no range to count in.", { title: "Count to 100", accept: () => edit(counting) });
});
