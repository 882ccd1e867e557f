// The source picture of the selected layer, with its crop and its nine slices as guides to drag.
import { sourcePicture, thumbnailView } from "./art.js";
import { followDrag, iconButton, render, view } from "./dom.js";
import { pauseForKeying, readNow } from "./keying.js";
import { ownerOf, selectedLayer } from "./layers.js";
import { cropping, naturalFrame, sizeBarTo, slicing } from "./pictures.js";
import { placing } from "./placement.js";
import { fourSides, keysOfKind, keyWithFormat, member } from "./schema.js";
import { find } from "./shared.js";
import { announce, edit, onChange } from "./store.js";

/**
 * @typedef {import("./dom.js").View} View
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {(dx: number, dy: number) => void} Mover Applies an offset, in the file's pixels, from where it began.
 */

const sideNames = ["top", "right", "bottom", "left"];
let chosenMode = "crop";

/** @type {(number: number, least: number, most: number) => number} */
const clamped = (number, least, most) => Math.min(Math.max(number, least), most);
/** @type {(part: number, whole: number) => string} */
const share = (part, whole) => `${(100 * part) / whole}%`;

/**
 * The props that let an element be dragged over the picture, or moved by the arrow keys.
 * @type {(label: string, size: number[], begin: (x: number, y: number) => Mover) => Record<string, any>}
 */
function draggable(label, size, begin) {
  return {
    tabindex: 0,
    role: "application",
    "aria-label": label,
    onpointerdown(/** @type {any} */ start) {
      start.stopPropagation();
      pauseForKeying();
      const box = start.target.closest(".source").getBoundingClientRect();
      const inPixels = (/** @type {number} */ length) => Math.round((length * size[0]) / box.width);
      const move = begin(inPixels(start.clientX - box.left), inPixels(start.clientY - box.top));
      followDrag(start, event =>
        move(inPixels(event.clientX - start.clientX), inPixels(event.clientY - start.clientY)),
      );
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      const way = member({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }, event.key);
      if (!way) return;
      event.preventDefault();
      event.stopPropagation();
      begin(0, 0)(way[0] * (event.shiftKey ? 10 : 1), way[1] * (event.shiftKey ? 10 : 1));
    },
  };
}

/**
 * Starts moving the crop's sides that are named, or all of it if none is.
 * @type {(layer: Layer, size: number[], crop: number[], sides: string[], start?: number[]) => Mover}
 */
function movingCrop(layer, size, crop, sides, start = crop) {
  const editsFor = cropping(layer, crop);
  return (...offset) => {
    const [[left, right], [top, bottom]] = [0, 1].map(axis => {
      const ends = [start[axis], start[axis] + start[axis + 2]];
      if (!sides.length) return ends.map(end => end + clamped(offset[axis], -ends[0], size[axis] - ends[1]));
      const isMoved = (axis ? ["top", "bottom"] : ["left", "right"]).map(side => sides.includes(side));
      const moved = ends.map((end, index) => clamped(end + (isMoved[index] ? offset[axis] : 0), 0, size[axis]));
      const first = Math.min(...moved, size[axis] - 1);
      return [first, Math.max(...moved, first + 1)];
    });
    edit(() => editsFor([left, top, right - left, bottom - top]), { topic: "crop" });
  };
}

/** @type {(layer: Layer, size: number[], crop: number[]) => View[]} */
function cropViews(layer, size, crop) {
  return sideNames.map(side =>
    view("i", {
      key: `crop ${side}`,
      "data-crop": side,
      class: side,
      ...draggable(`The crop's ${side} side`, size, () => movingCrop(layer, size, crop, [side])),
    }),
  );
}

/** @type {(layer: Layer, size: number[], crop: number[]) => View[]} */
function sliceViews(layer, size, crop) {
  const slice = fourSides(readNow(ownerOf(layer), ["slice"]));
  return sideNames.map((side, index) => {
    const room = crop[index % 2 ? 2 : 3];
    /** @type {Mover} */
    function move(dx, dy) {
      const inset = clamped(slice[index] + [dy, -dx, -dy, dx][index], 0, room - slice[(index + 2) % 4] - 1);
      const moved = slice.map((old, each) => (each === index ? Math.max(inset, 0) : old));
      edit(() => slicing(layer, crop, moved), { topic: "slice" });
    }
    return view("i", {
      key: `slice ${side}`,
      "data-slice": side,
      class: side,
      style: { "--inset": share(slice[index], room) },
      ...draggable(`The ${side} slice`, size, () => move),
    });
  });
}

/**
 * Returns the guides of a layer of any kind that has a picture file, a `crop` and a `slice`.
 * @type {(layer: ?Layer, isEnlarged?: boolean) => import("./dom.js").Child}
 */
export function guidesView(layer, isEnlarged = false) {
  const kind = member(layer?.keys, "kind");
  const key = keyWithFormat(kind, "picture-file");
  const hasGuides = ["crop", "slice"].every(name => keysOfKind(kind).some(each => each.key === name));
  const name = layer && key && hasGuides && readNow(ownerOf(layer), [key]);
  const picture = typeof name === "string" && sourcePicture(name);
  if (!layer || !picture || picture.failure) return null;
  const { size } = picture;
  const written = readNow(ownerOf(layer), ["crop"]);
  const crop = Array.isArray(written) ? written : [0, 0, ...size];
  const isWhole = crop[2] === size[0] && crop[3] === size[1];
  const isSliced = (readNow(ownerOf(layer), ["slice"]) ?? null) !== null;
  const mode = isSliced ? chosenMode : "crop";
  // A drag on the rest of the picture draws a new crop.
  const { onpointerdown } = draggable("", size, (x, y) =>
    movingCrop(layer, size, crop, ["right", "bottom"], [x, y, 0, 0]),
  );
  const moving = draggable("The crop", size, () => movingCrop(layer, size, crop, []));
  const box = view(
    "div",
    {
      class: `crop ${mode === "crop" && !isWhole ? "movable" : ""}`,
      style: Object.fromEntries(
        ["left", "top", "width", "height"].map((side, index) => [side, share(crop[index], size[index % 2])]),
      ),
      ...(mode === "crop" && !isWhole && moving),
    },
    (mode === "crop" ? cropViews : sliceViews)(layer, size, crop),
  );
  /** @type {(title: string, onclick: () => void, props?: object) => View} */
  const button = (title, onclick, props = {}) =>
    view("button", { type: "button", class: "small", onclick, ...props }, title);
  /** @type {(name: string, title: string) => View} */
  function modeButton(name, title) {
    function choose() {
      chosenMode = name;
      const third = Math.floor(Math.min(crop[2], crop[3]) / 3);
      if (layer && name === "slice" && !isSliced) edit(() => slicing(layer, crop, fourSides(third)));
      announce();
    }
    return button(title, choose, { "data-mode": name, "aria-pressed": String(mode === name) });
  }
  return view(
    "div",
    { key: "guides", class: "guides" },
    view(
      "div",
      { class: "buttons" },
      modeButton("crop", "Crop"),
      modeButton("slice", "Nine slices"),
      view("small", {}, `${crop[2]} × ${crop[3]}${isWhole ? "" : ` of ${size.join(" × ")}`}`),
      !isEnlarged && iconButton("enlarge", "Enlarge the picture", enlarge),
    ),
    view(
      "div",
      { class: "mat" },
      view(
        "div",
        {
          class: "source",
          style: { "--aspect": size[0] / size[1] },
          onpointerdown: mode === "crop" ? onpointerdown : null,
        },
        thumbnailView(picture),
        box,
      ),
    ),
    view(
      "div",
      { class: "buttons" },
      button("Natural size", () => edit(() => placing(layer, { frame: naturalFrame(crop.slice(2)) }))),
      button("Size the bar to it", () => sizeBarTo(layer, crop.slice(2)), { "data-size-bar": true }),
    ),
  );
}

function enlarge() {
  find("#enlarged").showModal();
  announce();
}

onChange(() => render(find("#enlarged-guides"), [find("#enlarged").open && guidesView(selectedLayer(), true)]));
