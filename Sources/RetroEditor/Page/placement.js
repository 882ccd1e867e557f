// The buttons that attach the selected layer to a part of the bar, and the offer of room for a layer outside the bar.
import { render, view } from "./dom.js";
import { axesOf, barSize, boundsOf, frameOf, rounded, unplaced } from "./geometry.js";
import { isMask, nameOf, ownerOf, sceneOwner, selectedLayer } from "./layers.js";
import { player } from "./player.js";
import { fourSides, member, normalized } from "./schema.js";
import { find } from "./shared.js";
import { edit, onChange, settled, store, tell } from "./store.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {import("./store.js").Edit} Edit
 * @typedef {{within?: string, frame?: number[], pins?: object[], clipped?: boolean, mask?: object}} Placement
 */

/** @type {(frame: number[], pin: object) => Placement} */
const pinned = (frame, pin) => ({ frame, pins: [pin, { anchor: "width", constant: frame[2] }] });

/**
 * Each placement is worked out from the layer's present frame in the bar.
 * @type {Record<string, {title: string, about: string, of: (frame: number[]) => Placement}>}
 */
const attachments = {
  start: { title: "Start", about: "Keep its size, and its distance from the bar's start", of: frame => ({ frame }) },
  tip: {
    title: "Fill’s tip",
    about: "Keep its size, and ride on the tip of the fill",
    of: frame => ({ ...pinned(frame, { anchor: "centerX", to: "fill", toAnchor: "right" }), clipped: false }),
  },
  end: {
    title: "End",
    about: "Keep its size, and its distance from the bar's end",
    of: frame => pinned(frame, { anchor: "right", constant: rounded(frame[0] + frame[2] - barSize()[0]) }),
  },
  bar: { title: "Bar", about: "Cover the whole bar", of: () => ({}) },
  fill: { title: "Fill", about: "Grow and shrink with the fill", of: () => ({ within: "fill" }) },
  reveal: {
    title: "Revealed",
    about: "Cover the whole track, and show only as far as the fill reaches",
    of: () => ({ within: "track", mask: { kind: "progressMask" } }),
  },
};

/** @type {(layer: Layer) => boolean} */
const isRevealed = layer => normalized(member(layer.mask?.keys, "kind")) === "progressmask";

/**
 * The attachment that a layer has, or that it is nearest to.
 * @param {Layer} layer
 */
function attachmentOf(layer) {
  const owner = ownerOf(layer);
  const pins = [owner.get("pins") ?? []].flat();
  const within = normalized(owner.get("within"));
  if (pins.some(pin => normalized(member(pin, "to")) === "fill")) return "tip";
  if (pins.length) return owner.get("frame") && normalized(member(pins[0], "anchor")) === "right" ? "end" : "";
  if (isRevealed(layer)) return "reveal";
  if (owner.get("frame")) return "start";
  return within === "parent" && !layer.parent ? "bar" : within;
}

/**
 * The edits that replace whatever places a layer. With no keys, the layer covers the bar.
 * @type {(layer: Layer, placement: Placement) => Edit[]}
 */
export function placing(layer, { within = layer.parent ? "bar" : undefined, frame, pins, clipped, mask }) {
  const owner = ownerOf(layer);
  // Removing a key from an override would bring back the layer's own setting, so there the default is written out.
  const isPlain = layer.isWritten && !layer.override;
  /** @type {(key: string, value: any, blank: any) => Edit[]} */
  const setting = (key, value, blank) => owner.setting(key, value ?? (isPlain ? undefined : blank));
  return [
    ...setting("within", within, "parent"),
    ...(frame ? owner.setting("frame", frame) : [...setting("frame", null, null), ...setting("inset", null, 0)]),
    ...setting("pins", pins, []),
    ...(clipped === undefined || layer.parent ? [] : owner.setting("clipped", clipped)),
    ...(mask || isRevealed(layer) ? setting("mask", mask, null) : []),
  ];
}

/** @param {string} name */
async function attach(name) {
  await settled();
  const layer = selectedLayer();
  const rect = frameOf(layer);
  if (!layer || !rect || !player.frame) return;
  const axes = await axesOf(layer);
  const bar = unplaced(player.frame.bar, axes);
  const frame = unplaced(rect, axes).map((number, index) => rounded(index < 2 ? number - bar[index] : number));
  // A fill that was placed by eye inside a frame shows how far in the track lies, which trails and shields need too.
  const gap = Math.floor(Math.min(frame[1], bar[3] - frame[1] - frame[3]));
  const setsTrack = ["fill", "reveal"].includes(name) && attachmentOf(layer) === "start" && gap > 0;
  edit(() => [
    ...placing(layer, attachments[name].of(frame)),
    ...(setsTrack && !sceneOwner.get("trackInset") ? sceneOwner.setting("trackInset", gap) : []),
    // A rig can move a picture exactly only by whole pixels.
    ...(name === "tip" && !sceneOwner.get("snapToPixels") ? sceneOwner.setting("snapToPixels", true) : []),
  ]);
  await offerRoom();
}

/**
 * The bounds of a layer at every value: one on the fill's tip travels the whole length of the bar.
 * @type {(layer: Layer, frame: import("./player.js").Frame) => number[]}
 */
function reachOf(layer, { bar, isVertical }) {
  const bounds = boundsOf(layer);
  if (attachmentOf(layer) !== "tip") return bounds;
  const axis = isVertical ? 1 : 0;
  const overhang = (bounds[axis + 2] - bounds[axis]) / 2 - sceneOwner.get("trackInset");
  bounds[axis] = bar[axis] - overhang;
  bounds[axis + 2] = bar[axis] + bar[axis + 2] + overhang;
  return bounds;
}

/** Lets a selected layer of fixed size show outside the bar, and offers a margin if the picture is too small for it. */
export async function offerRoom() {
  await settled();
  const layer = selectedLayer();
  const { frame } = player;
  if (!layer || !frame || !frameOf(layer) || isMask(layer) || store.notice) return;
  const [left, top, right, bottom] = reachOf(layer, frame);
  /** @type {(rect: number[]) => number[]} */
  const overhangs = ([x, y, width, height]) =>
    [y - top, right - x - width, bottom - y - height, x - left].map(length => Math.max(Math.ceil(length - 0.01), 0));
  const hasFixedSize = ["start", "tip", "end"].includes(attachmentOf(layer));
  const [x, y, width, height] = frame.bar;
  const isWhollyOutside = right <= x || bottom <= y || left >= x + width || top >= y + height;
  if (!overhangs(frame.bar).some(Boolean) || !(hasFixedSize || isWhollyOutside)) return;
  let root = layer;
  while (root.parent) root = root.parent;
  const unclipping = () => ownerOf(root).setting("clipped", false);
  // Unclipping a parent changes how its other layers look, so that is left to the offer.
  if (root === layer) edit(unclipping);
  await settled();
  const needed = overhangs([0, 0, ...frame.size]);
  if (!needed.some(Boolean) && ownerOf(root).get("clipped") === false) return;
  function accept() {
    edit(() => {
      const [width, height] = sceneOwner.get("size");
      const margin = fourSides(sceneOwner.get("margin")).map((side, index) => side + needed[index]);
      const size = [width + needed[1] + needed[3], height + needed[0] + needed[2]];
      return [...sceneOwner.setting("size", size), ...sceneOwner.setting("margin", margin), ...unclipping()];
    });
  }
  tell(`${nameOf(layer)} reaches outside the bar, and is cut off.`, { title: "Make room", accept });
}

onChange(() => {
  const layer = selectedLayer();
  /** @param {string} name */
  const buttonView = name =>
    view(
      "button",
      {
        type: "button",
        class: "small",
        "data-attach": name,
        title: attachments[name].about,
        // Revealing would replace a mask that the layer has.
        disabled: !layer || Boolean(store.state.error) || (name === "reveal" && !!layer.mask && !isRevealed(layer)),
        "aria-pressed": String(layer !== null && attachmentOf(layer) === name),
        onclick: () => attach(name),
      },
      attachments[name].title,
    );
  render(find("#attach"), [
    view("small", {}, "Stick to"),
    ...["start", "tip", "end"].map(buttonView),
    view("small", {}, "Stretch over"),
    ...["bar", "fill", "reveal"].map(buttonView),
  ]);
});
