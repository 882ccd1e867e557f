// The canvas: selecting, moving and resizing layers with the pointer and the keyboard.
import { followDrag } from "./dom.js";
import { model, nameOf, ownerOf, select, selectedLayer } from "./layers.js";
import { onFrame, player } from "./player.js";
import { normalized, isObject, member } from "./schema.js";
import { addViewControls, applyZoom, find, setText } from "./shared.js";
import { ask, edit, onChange, settled, store, tell } from "./store.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {{origin: number[], along: number[], across: number[]}} Axes
 */

const stage = find("#stage");
const canvas = find("#picture");
const outline = find("#outline");
let zoom = 1;
let zoomedSize = "";
/** @type {?PointerEvent} */
let lastPress = null;
let nudges = Promise.resolve();

/** The number of CSS pixels for each point of the scene. */
const magnification = () => zoom * (player.frame?.pixelsInPoint ?? 1);
/**
 * A layer's frame and matrix. They are unavailable during an error, because the picture shows an earlier document.
 * @type {(layer: ?Layer) => number[] | undefined}
 */
const placeOf = layer => (layer && !store.state.error ? player.frame?.layers[layer.number] : undefined);
/** @type {(layer: ?Layer) => number[] | undefined} */
const frameOf = layer => placeOf(layer)?.slice(0, 4);
/** @type {(matrix: DOMMatrix, x: number, y: number) => DOMPoint} */
const vectorThrough = (matrix, x, y) => matrix.transformPoint({ x, y, w: 0 });

/**
 * A layer's transform combined with those of its ancestors. A layer that is scaled to zero gets the identity, so that
 * it can still be dragged by its frame.
 * @type {(layer: ?Layer) => DOMMatrix}
 */
function matrixOf(layer) {
  const numbers = placeOf(layer)?.slice(4);
  return numbers?.length ? new DOMMatrix(numbers) : new DOMMatrix();
}

function fit() {
  if (!player.frame) return;
  zoom = applyZoom(canvas, player.frame, { width: stage.offsetWidth - 40, height: stage.offsetHeight - 40 });
  setText(find("#size"), `${player.frame.width} × ${player.frame.height} px at ${Math.round(zoom * 100)}%`);
  showOutline();
}

function showOutline() {
  const frame = frameOf(selectedLayer());
  outline.hidden = !frame;
  if (!frame) return;
  const matrix = matrixOf(selectedLayer());
  const corner = matrix.transformPoint({ x: frame[0], y: frame[1] });
  const factors = [Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d)];
  const box = { left: corner.x, top: corner.y, width: frame[2] * factors[0], height: frame[3] * factors[1] };
  for (const [side, length] of Object.entries(box)) outline.style[side] = `${length * magnification()}px`;
  // The outline's size already includes the scale. Removing it from the transform keeps the handles at a constant size.
  const turn = matrix.scale(1 / factors[0], 1 / factors[1]);
  outline.style.transform = `matrix(${[turn.a, turn.b, turn.c, turn.d, 0, 0]})`;
}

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
 * Converts a rectangle in picture coordinates to a `frame`, whose coordinates assume that the bar fills to the right.
 * @type {(rect: number[], axes: Axes) => number[]}
 */
function unplaced([x, y, width, height], { origin, along, across }) {
  const dx = x + width / 2 - origin[0];
  const dy = y + height / 2 - origin[1];
  const area = along[0] * across[1] - along[1] * across[0];
  const middle = [(dx * across[1] - dy * across[0]) / area, (dy * along[0] - dx * along[1]) / area];
  const size = Math.abs(along[0]) > Math.abs(along[1]) ? [width, height] : [height, width];
  return [middle[0] - size[0] / 2, middle[1] - size[1] / 2, ...size];
}

/** @type {(layer: Layer) => Promise<Axes & {failure?: string}>} */
const axesOf = async layer => (await ask("axes", { frameRequest: player.frameRequest, layer: layer.number })).facts;
/** @type {(number: number) => number} */
const rounded = number => Math.round(number * 100) / 100;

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
 * Offsets a resized rectangle to compensate for its pivot. Resizing moves the pivot, which would otherwise shift a
 * rotated or scaled layer.
 * @type {(old: number[], sized: number[], layer: Layer, own: DOMMatrix, axes: Axes) => number[]}
 */
function keptInPlace(old, sized, layer, own, axes) {
  const written = member(ownerOf(layer).get("transform"), "pivot");
  const pivot = Array.isArray(written) ? written : [0.5, 0.5];
  const [from, to] = [old, sized].map(rect => unplaced(rect, axes));
  const [along, across] = [0, 1].map(axis => to[axis] - from[axis] + pivot[axis] * (to[axis + 2] - from[axis + 2]));
  const [x, y] = [0, 1].map(axis => along * axes.along[axis] + across * axes.across[axis]);
  const turned = vectorThrough(own, x, y);
  return dragged(sized, "", turned.x - x, turned.y - y);
}

/**
 * Starts a move or a resize. Returns a function that writes the layer's frame for an offset, in points, from the start.
 * @type {(layer: ?Layer, edges: string) => Promise<?((dx: number, dy: number) => void)>}
 */
async function beginDrag(layer, edges) {
  const rect = frameOf(layer);
  if (!layer || !rect) return null;
  const owner = ownerOf(layer);
  const written = owner.get("frame");
  const outOfParent = matrixOf(layer.parent).inverse();
  const own = outOfParent.multiply(matrixOf(layer));
  const outOfPicture = edges ? matrixOf(layer).inverse() : outOfParent;
  const axes = await axesOf(layer);
  const obstacle =
    axes.failure ?? (isObject(written) && `The frame of ${nameOf(layer)} is keyed; change its stops in the inspector.`);
  if (obstacle) {
    tell(obstacle);
    return null;
  }
  const caveat = owner.get("pins")?.length
    ? `The pins of ${nameOf(layer)} still apply, after its frame.`
    : !written && normalized(owner.get("within")) === "fill"
      ? `With a frame, ${nameOf(layer)} no longer grows with the fill. Undo takes that back.`
      : "";
  const before = unplaced(rect, axes);
  return (dx, dy) =>
    edit(
      () => {
        const { x, y } = vectorThrough(outOfPicture, dx, dy);
        const moved = dragged(rect, edges, x, y);
        // An explicit frame is changed by the difference, because pins may have moved the layer away from that frame.
        const frame = unplaced(edges ? keptInPlace(rect, moved, layer, own, axes) : moved, axes).map((number, index) =>
          rounded(written ? written[index] + number - before[index] : number),
        );
        const size = frame.slice(2).map(length => Math.max(length, 0));
        return owner.setting("frame", [...frame.slice(0, 2), ...size]);
      },
      {
        topic: "frame",
        onDone() {
          store.notice = caveat;
        },
      },
    );
}

/** @type {(x: number, y: number) => Promise<Layer[]>} */
async function layersAt(x, y) {
  const { facts } = await ask("pick", { frameRequest: player.frameRequest, x, y });
  return (facts.layers ?? []).map((/** @type {number} */ number) => model().all[number]);
}

stage.onpointerdown = (/** @type {PointerEvent & {target: HTMLElement}} */ start) => {
  const isOnScrollBar =
    start.target === stage && (start.offsetX >= stage.clientWidth || start.offsetY >= stage.clientHeight);
  if (start.button !== 0 || store.state.error || isOnScrollBar) return;
  const corner = canvas.getBoundingClientRect();
  const pick = () =>
    layersAt((start.clientX - corner.left) / magnification(), (start.clientY - corner.top) / magnification());
  // Clicking the same spot again selects the next layer beneath.
  const isSameSpot = lastPress !== null && Math.hypot(start.x - lastPress.x, start.y - lastPress.y) < 4;
  lastPress = start;
  const isOnSelection = outline.contains(start.target);
  const chosen = isOnSelection ? Promise.resolve() : pick().then(layers => select(() => layers[0]));
  /** @type {ReturnType<typeof beginDrag> | undefined} */
  let grip;
  followDrag(
    start,
    async event => {
      grip = grip ?? chosen.then(settled).then(() => beginDrag(selectedLayer(), start.target.dataset.edges ?? ""));
      (await grip)?.(
        Math.round((event.clientX - start.clientX) / magnification()),
        Math.round((event.clientY - start.clientY) / magnification()),
      );
    },
    async didMove => {
      if (didMove || !isOnSelection) return;
      const layers = await pick();
      const place = isSameSpot ? layers.findIndex(layer => layer === selectedLayer()) : -1;
      select(() => layers[(place + 1) % layers.length]);
    },
  );
};

stage.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Escape") select(() => null);
  const way = member({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }, event.key);
  if (!way || !selectedLayer()) return;
  event.preventDefault();
  const step = event.shiftKey ? 10 : 1;
  const edges = event.altKey ? "se" : "";
  nudges = nudges.then(async () => {
    await settled();
    (await beginDrag(selectedLayer(), edges))?.(way[0] * step, way[1] * step);
  });
};

addViewControls(fit);
onChange(showOutline);
onFrame(() => {
  const size = `${player.frame?.width} ${player.frame?.height} ${player.frame?.pixelsInPoint}`;
  if (size !== zoomedSize) fit();
  zoomedSize = size;
  showOutline();
});
