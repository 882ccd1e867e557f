// The canvas: the selection's outline, and picking, moving, resizing and turning with the pointer and the keyboard.
import { followDrag } from "./dom.js";
import { beginDrag, beginTurn } from "./dragging.js";
import { frameOf, matrixOf } from "./geometry.js";
import { pauseForKeying } from "./keying.js";
import { model, select, selectedLayer } from "./layers.js";
import { offerRoom } from "./placement.js";
import { onFrame, player } from "./player.js";
import { member } from "./schema.js";
import { find } from "./shared.js";
import { ask, onChange, settled, store } from "./store.js";
import { layerActionFor } from "./tree.js";
import { magnification, onZoom, pointOf } from "./zoom.js";

/** @typedef {import("./layers.js").Layer} Layer */

const stage = find("#stage");
const outline = find("#outline");
/** @type {?PointerEvent} */
let lastPress = null;
let nudges = Promise.resolve();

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

/** @type {(point: number[]) => Promise<Layer[]>} */
async function layersAt([x, y]) {
  const { facts } = await ask("pick", { frameRequest: player.frameRequest, x, y });
  return (facts.layers ?? []).map((/** @type {number} */ number) => model().all[number]);
}

/**
 * Starts whatever a press on this handle, or on the layer itself, does. Returns the function that follows the pointer.
 * @type {(start: PointerEvent & {target: HTMLElement}, point: number[]) => Promise<(event: PointerEvent) => void>}
 */
async function grip(start, point) {
  pauseForKeying();
  if (start.target.id === "turn") {
    const turn = await beginTurn(selectedLayer(), point);
    return event => turn?.(pointOf(event), event.shiftKey ? 15 : 1);
  }
  const drag = await beginDrag(selectedLayer(), start.target.dataset.edges ?? "");
  /** @type {(length: number) => number} */
  const inPoints = length => Math.round(length / magnification());
  return event => drag?.(inPoints(event.clientX - start.clientX), inPoints(event.clientY - start.clientY));
}

stage.onpointerdown = (/** @type {PointerEvent & {target: HTMLElement}} */ start) => {
  const isOnScrollBar =
    start.target === stage && (start.offsetX >= stage.clientWidth || start.offsetY >= stage.clientHeight);
  if (start.button !== 0 || store.state.error || isOnScrollBar) return;
  const point = pointOf(start);
  // Clicking the same spot again selects the next layer beneath.
  const isSameSpot = lastPress !== null && Math.hypot(start.x - lastPress.x, start.y - lastPress.y) < 4;
  lastPress = start;
  const earlier = selectedLayer();
  // A press on the selection may start a drag, which should not wait for a hit test.
  const found = outline.contains(start.target) ? null : layersAt(point);
  const chosen = Promise.resolve(found?.then(layers => select(() => layers[0])));
  /** @type {ReturnType<typeof grip> | undefined} */
  let following;
  followDrag(
    start,
    async event => {
      following = following ?? chosen.then(settled).then(() => grip(start, point));
      (await following)(event);
    },
    async (didMove, isCancelled) => {
      if (isCancelled) return;
      await following;
      if (didMove) return offerRoom();
      const layers = await (found ?? layersAt(point));
      const place = isSameSpot ? layers.findIndex(layer => layer.number === earlier?.number) : -1;
      if (start.target.parentElement !== outline) select(() => layers[(place + 1) % layers.length]);
    },
  );
};

stage.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Escape") select(() => null);
  const way = member({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }, event.key);
  const action = layerActionFor(event);
  if (!selectedLayer() || !(way || action)) return;
  event.preventDefault();
  if (action) return action();
  const step = event.shiftKey ? 10 : 1;
  const edges = event.altKey ? "se" : "";
  pauseForKeying();
  nudges = nudges.then(async () => {
    await settled();
    (await beginDrag(selectedLayer(), edges))?.(way[0] * step, way[1] * step);
    await offerRoom();
  });
};

onChange(() => {
  find("#invitation").hidden = model().all.length > 0;
  showOutline();
});
onFrame(showOutline);
onZoom(showOutline);
