// The edits that a drag makes. It changes whatever already places the layer, so the layer stays attached as it was.
import { axesOf, frameOf, matrixOf, rounded, unplaced, vectorThrough } from "./geometry.js";
import { readNow, replacedNow, settingAtPlayhead, settingNow } from "./keying.js";
import { ownerOf } from "./layers.js";
import { axisOf, fourSides, member, merged, normalized } from "./schema.js";
import { edit } from "./store.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {import("./layers.js").Owner} Owner
 * @typedef {import("./geometry.js").Axes} Axes
 * @typedef {(change: number[]) => import("./store.js").Edit[]} Shifter Takes the changes of x, y, width and height.
 */

const anchorsByAxis = [
  ["left", "centerx", "right", "width"],
  ["top", "centery", "bottom", "height"],
];

/**
 * Returns a rectangle after a drag. `edges` lists the dragged edges as compass letters; if it is empty, the whole
 * rectangle moves.
 * @type {(rect: number[], edges: string, dx: number, dy: number) => number[]}
 */
function dragged([x, y, width, height], edges, dx, dy) {
  if (!edges) return [x + dx, y + dy, width, height];
  const left = edges.includes("w") ? Math.min(x + dx, x + width) : x;
  const top = edges.includes("n") ? Math.min(y + dy, y + height) : y;
  const right = edges.includes("e") ? Math.max(x + width + dx, x) : x + width;
  const bottom = edges.includes("s") ? Math.max(y + height + dy, y) : y + height;
  return [left, top, right - left, bottom - top];
}

/**
 * The pivot of a layer with this rectangle, in the picture and before any transform.
 * @type {(layer: Layer, rect: number[], axes: Axes) => number[]}
 */
function pivotOf(layer, rect, axes) {
  const pivot = readNow(ownerOf(layer), ["transform", "pivot"]) ?? [0.5, 0.5];
  const frame = unplaced(rect, axes);
  const [along, across] = [0, 1].map(axis => frame[axis] + pivot[axis] * frame[axis + 2]);
  return [0, 1].map(axis => axes.origin[axis] + along * axes.along[axis] + across * axes.across[axis]);
}

/**
 * Shifts a layer by its pins' constants, and by its `frame` or `inset` on any axis that the pins leave free.
 * @type {(owner: Owner) => Shifter}
 */
function shiftingLayout(owner) {
  /** @type {any[]} */
  const pins = owner.get("pins");
  const anchors = pins.map(pin => ((member(pin, "relation") ?? "=") === "=" ? normalized(member(pin, "anchor")) : ""));
  const isFree = anchorsByAxis.map(names => names.filter(name => anchors.includes(name)).length < 2);
  const frame = readNow(owner, ["frame"]);
  const inset = fourSides(readNow(owner, ["inset"]));
  return change => {
    const movedPins = pins.map((pin, index) => {
      const axis = anchorsByAxis.findIndex(names => names.includes(anchors[index]));
      if (axis < 0) return pin;
      const [start, length] = [change[axis], change[axis + 2]];
      const shift = [start, start + length / 2, start + length, length][anchorsByAxis[axis].indexOf(anchors[index])];
      const constant = member(pin, "constant") ?? 0;
      return shift ? merged(pin, { constant: replacedNow(constant, rounded(settingNow(constant) + shift)) }) : pin;
    });
    const pinEdits = anchors.some(Boolean) ? owner.setting("pins", movedPins) : [];
    if (!isFree.includes(true)) return pinEdits;
    const [dx, dy, dw, dh] = change.map((number, index) => (isFree[index % 2] ? number : 0));
    if (!frame) {
      const sides = [dy, -dx - dw, -dy - dh, dx].map((shift, index) => rounded(inset[index] + shift));
      return [...pinEdits, ...settingAtPlayhead(owner, ["inset"], sides)];
    }
    const [x, y, ...size] = [dx, dy, dw, dh].map((shift, index) => rounded(frame[index] + shift));
    return [...pinEdits, ...settingAtPlayhead(owner, ["frame"], [x, y, ...size.map(length => Math.max(length, 0))])];
  };
}

/** @type {(owner: Owner) => Shifter} */
function shiftingTransform(owner) {
  const [x, y] = readNow(owner, ["transform", "move"]) ?? [0, 0];
  return ([dx, dy]) => settingAtPlayhead(owner, ["transform", "move"], [rounded(x + dx), rounded(y + dy)]);
}

/**
 * Resizes a layer by its keyed scale, about its middle, so that the other stops keep their size.
 * @type {(owner: Owner, rect: number[], edges: string, axes: Axes, outOfPicture: DOMMatrix) =>
 *   (dx: number, dy: number) => void}
 */
function scaling(owner, rect, edges, axes, outOfPicture) {
  const scale = readNow(owner, ["transform", "scale"]);
  const before = unplaced(rect, axes);
  return (dx, dy) => {
    const offset = vectorThrough(outOfPicture, 2 * dx, 2 * dy);
    const after = unplaced(dragged(rect, edges, offset.x, offset.y), axes);
    const factors = [0, 1].map(axis => rounded(((scale[axis] ?? scale) * after[axis + 2]) / before[axis + 2]));
    edit(() => settingAtPlayhead(owner, ["transform", "scale"], factors), { topic: "drag" });
  };
}

/**
 * Starts a move or a resize. Returns a function that applies an offset, in points, from the start.
 * @type {(layer: ?Layer, edges: string) => Promise<?((dx: number, dy: number) => void)>}
 */
export async function beginDrag(layer, edges) {
  const rect = frameOf(layer);
  if (!layer || !rect) return null;
  const owner = ownerOf(layer);
  const outOfParent = matrixOf(layer.parent).inverse();
  const own = outOfParent.multiply(matrixOf(layer));
  const outOfPicture = edges ? matrixOf(layer).inverse() : outOfParent;
  const axes = await axesOf(layer);
  if (axes.failure) return null;
  const transform = owner.get("transform");
  if (edges && axisOf(member(transform, "scale"))) return scaling(owner, rect, edges, axes, outOfPicture);
  const isAnimated = !edges && (axisOf(transform) || axisOf(member(transform, "move")));
  const shift = isAnimated ? shiftingTransform(owner) : shiftingLayout(owner);
  const before = unplaced(rect, axes);
  return (dx, dy) => {
    const offset = vectorThrough(outOfPicture, dx, dy);
    let moved = dragged(rect, edges, offset.x, offset.y);
    if (edges) {
      // Resizing moves the pivot, which would shift a rotated or scaled layer.
      const [from, to] = [rect, moved].map(each => pivotOf(layer, each, axes));
      const turned = vectorThrough(own, to[0] - from[0], to[1] - from[1]);
      moved = dragged(moved, "", turned.x - to[0] + from[0], turned.y - to[1] + from[1]);
    }
    const change = unplaced(moved, axes).map((number, index) => rounded(number - before[index]));
    edit(() => shift(change), { topic: "drag" });
  };
}

/**
 * Starts a turn at a point of the picture. Returns a function that turns the layer towards another, in whole steps.
 * @type {(layer: ?Layer, start: number[]) => Promise<?((point: number[], step: number) => void)>}
 */
export async function beginTurn(layer, start) {
  const rect = frameOf(layer);
  if (!layer || !rect) return null;
  const axes = await axesOf(layer);
  if (axes.failure) return null;
  const [x, y] = pivotOf(layer, rect, axes);
  const pivot = matrixOf(layer).transformPoint({ x, y });
  /** @type {(point: number[]) => number} */
  const angleOf = ([x, y]) => (Math.atan2(y - pivot.y, x - pivot.x) * 180) / Math.PI;
  // In a mirrored bar, clockwise in the document is anticlockwise on screen.
  const space = matrixOf(layer.parent).multiply(new DOMMatrix([...axes.along, ...axes.across, 0, 0]));
  const sign = Math.sign(space.a * space.d - space.b * space.c);
  let degrees = readNow(ownerOf(layer), ["transform", "rotate"]) ?? 0;
  let last = angleOf(start);
  return (point, step) => {
    // Summing the small changes lets a turn go round more than once.
    degrees += sign * (((angleOf(point) - last + 540) % 360) - 180);
    last = angleOf(point);
    const rotation = Math.round(degrees / step) * step;
    edit(() => settingAtPlayhead(ownerOf(layer), ["transform", "rotate"], rotation), { topic: "drag" });
  };
}
