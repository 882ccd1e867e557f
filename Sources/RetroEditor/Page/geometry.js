// Where the layers are in the picture, and the conversion from there to the coordinates that a document uses.
import { player } from "./player.js";
import { ask, store } from "./store.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {{origin: number[], along: number[], across: number[]}} Axes
 */

/**
 * A layer's frame and matrix. They are unavailable during an error, because the picture shows an earlier document.
 * @type {(layer: ?Layer) => number[] | undefined}
 */
const placeOf = layer => (layer && !store.state.error ? player.frame?.layers[layer.number] : undefined);
/** @type {(layer: ?Layer) => number[] | undefined} */
export const frameOf = layer => placeOf(layer)?.slice(0, 4);
/** @type {(matrix: DOMMatrix, x: number, y: number) => DOMPoint} */
export const vectorThrough = (matrix, x, y) => matrix.transformPoint({ x, y, w: 0 });
/** @type {(number: number) => number} */
export const rounded = number => Math.round(number * 100) / 100;

/**
 * A layer's transform combined with those of its ancestors. A layer that is scaled to zero gets the identity, so that
 * it can still be dragged by its frame.
 * @type {(layer: ?Layer) => DOMMatrix}
 */
export function matrixOf(layer) {
  const numbers = placeOf(layer)?.slice(4);
  return numbers?.length ? new DOMMatrix(numbers) : new DOMMatrix();
}

/**
 * The left, top, right and bottom of a layer's transformed frame.
 * @param {Layer} layer
 */
export function boundsOf(layer) {
  const [x, y, width, height] = frameOf(layer) ?? [0, 0, 0, 0];
  const corners = [x, x + width].flatMap(x => [y, y + height].map(y => matrixOf(layer).transformPoint({ x, y })));
  const [xs, ys] = [corners.map(corner => corner.x), corners.map(corner => corner.y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** @type {(layer: Layer) => Promise<Axes & {failure?: string}>} */
export const axesOf = async layer =>
  (await ask("axes", { frameRequest: player.frameRequest, layer: layer.number })).facts;

/**
 * Converts a rectangle in picture coordinates to a `frame`, whose coordinates assume that the bar fills to the right.
 * @type {(rect: number[], axes: Axes) => number[]}
 */
export function unplaced([x, y, width, height], { origin, along, across }) {
  const dx = x + width / 2 - origin[0];
  const dy = y + height / 2 - origin[1];
  const area = along[0] * across[1] - along[1] * across[0];
  const middle = [(dx * across[1] - dy * across[0]) / area, (dy * along[0] - dx * along[1]) / area];
  const size = Math.abs(along[0]) > Math.abs(along[1]) ? [width, height] : [height, width];
  return [middle[0] - size[0] / 2, middle[1] - size[1] / 2, ...size];
}

/**
 * The `frame` that would leave a layer where it is now.
 * @type {(layer: ?Layer) => Promise<?number[]>}
 */
export async function frameAsItIs(layer) {
  const rect = frameOf(layer);
  if (!layer || !rect) return null;
  const axes = await axesOf(layer);
  return axes.failure ? null : unplaced(rect, axes).map(rounded);
}

/**
 * Turns a width and a height into a length along the bar and one across it, or back.
 * @type {(size: number[]) => number[]}
 */
export const inBarOrder = size => (player.frame?.isVertical ? [size[1], size[0]] : size);
/** The bar's length and thickness. */
export const barSize = () => inBarOrder(player.frame?.bar.slice(2) ?? [1, 1]);
