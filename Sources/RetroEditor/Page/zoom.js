// The size of the picture on screen: its zoom, and the handle that tries the bar at other lengths.
import { followDrag } from "./dom.js";
import { barSize, inBarOrder } from "./geometry.js";
import { sceneOwner } from "./layers.js";
import { onFrame, player, setView } from "./player.js";
import { member } from "./schema.js";
import { addViewControls, find, setText } from "./shared.js";
import { edit } from "./store.js";

const stage = find("#stage");
const canvas = find("#picture");
const handle = find("#length");
const wheelZooms = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/** The room for handles on each side of the picture, as the style sheet has it. */
const padding = 28;
/** @type {(() => void)[]} */
const listeners = [];
/** CSS pixels for each pixel of the exported picture. */
let zoom = 1;
/** While the length is dragged, Fit keeps its zoom, or the handle would jump from under the pointer. */
let isHeld = false;
let fittedShape = "";
let wheelTravel = 0;

/** The number of CSS pixels for each point of the scene. */
export const magnification = () => zoom * (player.frame?.pixelsInPoint ?? 1);

/** @param {() => void} listener */
export function onZoom(listener) {
  listeners.push(listener);
}

/**
 * The point of the picture that is under the pointer.
 * @param {MouseEvent} event
 */
export function pointOf(event) {
  const corner = canvas.getBoundingClientRect();
  return [(event.clientX - corner.left) / magnification(), (event.clientY - corner.top) / magnification()];
}

function fit() {
  const { frame } = player;
  if (!frame) return;
  const [width, height] = frame.size.map(length => Math.round(length * frame.pixelsInPoint));
  const most = Math.min((stage.offsetWidth - 2 * padding) / width, (stage.offsetHeight - 2 * padding) / height);
  // After the wheel has set a zoom that has no button, none is checked.
  const choice = find("#zoom :checked")?.value;
  // Pixel art needs a whole zoom, or its pixels would differ in size.
  const step = frame.isPixelArt || most > 3 ? 1 : 0.25;
  const fitting = most < 1 ? Math.max(most, 0.01) : Math.min(Math.floor(most / step) * step, 8);
  if (choice && !isHeld) zoom = Number(choice) || fitting;
  canvas.style.width = `${(frame.width / frame.detail) * zoom}px`;
  canvas.style.height = `${(frame.height / frame.detail) * zoom}px`;
  canvas.classList.toggle("shrunk", zoom < 1 || frame.detail > zoom * devicePixelRatio);
  setText(find("#size"), `${width} × ${height} px at ${Math.round(zoom * 100)}%`);
  stage.classList.toggle("vertical", frame.isVertical);
  handle.setAttribute("aria-valuenow", inBarOrder(frame.size)[0]);
  setText(find("#trial span"), `Trying a length of ${inBarOrder(frame.size)[0]}`);
  setView({ magnification: zoom * devicePixelRatio });
  for (const listener of listeners) listener();
}

/** @param {WheelEvent} event */
function zoomByWheel(event) {
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  event.preventDefault();
  // A touchpad sends many small turns, and its pinch sends smaller ones with the Control key.
  wheelTravel += event.deltaY * (event.deltaMode || event.ctrlKey ? 10 : 1);
  if (Math.abs(wheelTravel) < 50) return;
  const next = wheelTravel < 0 ? wheelZooms.find(each => each > zoom) : wheelZooms.filter(each => each < zoom).pop();
  wheelTravel = 0;
  const before = pointOf(event);
  zoom = next ?? zoom;
  for (const button of find("#zoom").elements) button.checked = Number(button.value) === zoom;
  fit();
  const [dx, dy] = pointOf(event).map((after, axis) => (before[axis] - after) * magnification());
  stage.scrollBy(dx, dy);
}

/**
 * Shows the picture at another length without changing the document, or with null at its own.
 * @param {?number} length
 */
export function tryLength(length) {
  const margins = player.frame ? inBarOrder(player.frame.size)[0] - barSize()[0] : 0;
  setView({ length: length === null ? null : Math.round(Math.max(length, margins + 4)) });
  find("#trial").hidden = length === null;
}

handle.onpointerdown = (/** @type {PointerEvent} */ start) => {
  start.stopPropagation();
  const length = inBarOrder(player.frame?.size ?? [])[0];
  const [room, used] = [stage, canvas].map(element => inBarOrder([element.clientWidth, element.clientHeight])[0]);
  // A centred picture grows at both ends, so its end moves half as far as its length changes.
  const factor = used + 2 * padding <= room ? 2 : 1;
  isHeld = true;
  followDrag(
    start,
    event => {
      const [offset] = inBarOrder([event.clientX - start.clientX, event.clientY - start.clientY]);
      tryLength(length + (factor * offset) / magnification());
    },
    () => {
      isHeld = false;
      fit();
    },
  );
};
handle.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const sign = member({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }, event.key);
  if (!sign) return;
  event.preventDefault();
  event.stopPropagation();
  tryLength((player.frameRequest.length ?? inBarOrder(player.frame?.size ?? [])[0]) + 10 * sign);
};
find("#end-trial").onclick = () => tryLength(null);
find("#keep-length").onclick = () => {
  const length = player.frameRequest.length ?? 0;
  const sizing = () => sceneOwner.setting("size", inBarOrder([length, inBarOrder(sceneOwner.get("size"))[1]]));
  edit(sizing, { onDone: () => tryLength(null) });
};

stage.addEventListener("wheel", zoomByWheel, { passive: false });
addViewControls(fit);
new ResizeObserver(() => requestAnimationFrame(fit)).observe(find("#view"));
onFrame(() => {
  const { width, height, detail, pixelsInPoint, isPixelArt, isVertical } = player.frame ?? {};
  const shape = String([width, height, detail, pixelsInPoint, isPixelArt, isVertical]);
  if (shape !== fittedShape) fit();
  fittedShape = shape;
});
