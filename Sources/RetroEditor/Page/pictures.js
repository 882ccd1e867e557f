// Layers that show a picture: adding one at its natural size, and the changes that depend on that size.
import { chooseFile, loadThumbnail } from "./art.js";
import { barSize, inBarOrder } from "./geometry.js";
import { readNow, settingAtPlayhead } from "./keying.js";
import { addLayer, model, ownerOf, sceneOwner, selectedLayer } from "./layers.js";
import { placing } from "./placement.js";
import { player } from "./player.js";
import { fourSides } from "./schema.js";
import { edit, settled, tell } from "./store.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {import("./store.js").Edit} Edit
 */

/**
 * The frame of a picture at its natural size, in the middle of the bar. One that is larger than the bar is reduced.
 * @param {number[]} size
 */
export function naturalFrame(size) {
  const room = barSize();
  const natural = inBarOrder(size);
  const factor = Math.min(1, ...natural.map((length, axis) => room[axis] / length));
  const fitted = natural.map(length => Number((length * factor).toFixed(2)));
  return [...fitted.map((length, axis) => Math.floor((room[axis] - length) / 2)), ...fitted];
}

/**
 * Gives the bar the size of a picture, and stretches that picture's layer over it.
 * @type {(layer: Layer, size: number[]) => void}
 */
export function sizeBarTo(layer, [width, height]) {
  edit(() => {
    const [top, right, bottom, left] = fourSides(sceneOwner.get("margin"));
    return [...sceneOwner.setting("size", [width + left + right, height + top + bottom]), ...placing(layer, {})];
  });
}

/**
 * Adds a layer for a picture file, by default over all the others.
 * @type {(path: string, where?: string) => Promise<void>}
 */
export async function addPicture(path, where = "top") {
  const { size, isPixelArt, failure } = await loadThumbnail(path, 256);
  if (failure) return tell(failure);
  const frame = naturalFrame(size);
  const smooth = isPixelArt || player.frame?.isPixelArt ? false : undefined;
  const within = where === "top" ? undefined : "bar";
  addLayer({ kind: "image", name: path.replace(/\..*/, ""), path, smooth, within, frame }, where);
  await settled();
  const layer = selectedLayer();
  const isReduced = frame[2] < inBarOrder(size)[0];
  if (!layer || ownerOf(layer).get("path") !== path || (!isReduced && model().all.length > 1)) return;
  const notice = `${path} is ${size.join(" × ")}${isReduced ? ", and was reduced to fit the bar" : ""}.`;
  const couldBeFrame = model().all.length === 1 || inBarOrder(size)[0] >= 2 * inBarOrder(size)[1];
  tell(notice, couldBeFrame ? { title: "Size the bar to it", accept: () => sizeBarTo(layer, size) } : null);
}

/** @param {string} [where] */
export async function choosePicture(where) {
  const path = await chooseFile("picture");
  if (path) await addPicture(path, where);
}

/**
 * Starts a change of crop. Returns a function that gives the edits for a new crop. The slices shrink to stay inside it,
 * and a layer that is still at its natural size stays so.
 * @type {(layer: Layer, old: number[]) => (crop: number[]) => Edit[]}
 */
export function cropping(layer, old) {
  const owner = ownerOf(layer);
  const slice = readNow(owner, ["slice"]);
  const frame = owner.get("frame");
  const natural = naturalFrame(old.slice(2));
  const isNatural =
    Array.isArray(frame) && String(frame.slice(2)) === String(natural.slice(2)) && !owner.get("pins").length;
  /** @type {(crop: number[]) => number[]} */
  const resized = crop => naturalFrame(crop.slice(2)).map((number, index) => number + frame[index] - natural[index]);
  return crop => {
    const sides = fourSides(slice ?? 0);
    const fitting = sides.map((side, index) => {
      const room = crop[index % 2 ? 2 : 3];
      return side + sides[(index + 2) % 4] > room ? Math.min(side, Math.floor(room / 2)) : side;
    });
    const newSlice = String(fitting) === String(sides) ? slice : fitting;
    return [
      ...settingAtPlayhead(owner, ["crop"], crop),
      ...(String(newSlice) === String(readNow(owner, ["slice"])) ? [] : settingAtPlayhead(owner, ["slice"], newSlice)),
      ...(isNatural ? owner.setting("frame", resized(crop)) : []),
    ];
  };
}

/**
 * The edits that slice a picture. Slices are drawn at the image's own scale, so the first ones also set the scale at
 * which a reduced picture was shown.
 * @type {(layer: Layer, crop: number[], slice: number[]) => Edit[]}
 */
export function slicing(layer, crop, slice) {
  const owner = ownerOf(layer);
  const shown = player.frame?.layers[layer.number].slice(2, 4) ?? [];
  const reduction = inBarOrder(crop.slice(2))[1] / inBarOrder(shown)[1];
  const needsScale = !owner.get("slice") && !owner.isSet("imageScale") && reduction > 1 && reduction < 1000;
  return [
    ...settingAtPlayhead(owner, ["slice"], slice),
    ...(needsScale ? owner.setting("imageScale", Number(reduction.toFixed(3))) : []),
  ];
}
