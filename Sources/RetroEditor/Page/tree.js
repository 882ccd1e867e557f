// The tree of layers, with the top one first.
import { cssOf } from "./colors.js";
import { followDrag, iconButton, render, view } from "./dom.js";
import {
  copyLayer,
  isHidden,
  isMask,
  isWithin,
  layerAt,
  model,
  moveLayer,
  nameOf,
  ownerOf,
  removeLayer,
  renameLayer,
  select,
  selectedLayer,
  siblingsOf,
  toggleHidden,
} from "./layers.js";
import { member, pathText } from "./schema.js";
import { find } from "./shared.js";
import { announce, inTurn, onChange } from "./store.js";

/** @typedef {import("./layers.js").Layer} Layer */

const tree = find("#tree");
/** @type {?{layer: Layer, side: string}} */
let dropTarget = null;
/** The path of the layer whose name is being typed. */
let renamedPath = "";

/** @type {(layer: Layer) => number} */
const indexOf = layer => siblingsOf(layer).indexOf(layer);
/** @type {(layer: Layer) => number} */
const depthOf = layer => (layer.parent ? depthOf(layer.parent) + 1 : 1);
/** @type {(layer: ?Layer) => boolean} */
const isDim = layer => layer !== null && (isHidden(layer) || isDim(layer.parent));
/** @type {(layers: Layer[]) => Layer[]} */
const rowsOf = layers =>
  [...layers].reverse().flatMap(layer => [layer, ...rowsOf([...(layer.mask ? [layer.mask] : []), ...layer.children])]);

/** @type {Record<string, () => void>} */
const actions = {
  copy: copyLayer,
  remove: removeLayer,
  raise: () => moveLayer(layer => ({ parent: layer.parent, index: indexOf(layer) + 2 })),
  lower: () => moveLayer(layer => ({ parent: layer.parent, index: indexOf(layer) - 1 })),
  indent: () =>
    moveLayer(layer => {
      const below = siblingsOf(layer)[indexOf(layer) - 1];
      return below ? { parent: below, index: below.children.length } : null;
    }),
  outdent: () =>
    moveLayer(({ parent }) =>
      parent && !isMask(parent) ? { parent: parent.parent, index: indexOf(parent) + 1 } : null,
    ),
};

function beginRenaming() {
  inTurn(() => {
    renamedPath = pathText(selectedLayer()?.path ?? []);
    announce();
    find("input", tree)?.focus();
    find("input", tree)?.select();
  });
}

/** @param {Layer} layer */
function nameView(layer) {
  return view("input", {
    type: "text",
    "aria-label": "Name",
    spellcheck: "false",
    value: nameOf(layer),
    onkeydown(/** @type {any} */ event) {
      event.stopPropagation();
      if (event.key === "Escape") event.target.value = nameOf(layer);
      if (["Enter", "Escape"].includes(event.key)) event.target.parentElement.focus();
    },
    onblur(/** @type {any} */ { target }) {
      renamedPath = "";
      if (target.value.trim() !== nameOf(layer)) renameLayer(layer, target.value.trim());
      setTimeout(announce);
    },
  });
}

/** @param {Layer} layer */
function rowView(layer) {
  const selected = selectedLayer();
  const owner = ownerOf(layer);
  const colors = [owner.get("colors") ?? owner.get("color") ?? []].flat().slice(0, 8).map(cssOf);

  const kind = String(member(layer.keys, "kind"));
  return view(
    "div",
    {
      key: pathText(layer.path),
      role: "treeitem",
      "data-path": pathText(layer.path),
      "aria-label": nameOf(layer),
      "aria-level": depthOf(layer),
      "aria-selected": String(layer === selected),
      class: isDim(layer) && "dim",
      "aria-description": `${kind}${isMask(layer) ? ", mask" : ""}${isHidden(layer) ? ", hidden" : ""}`,
      tabindex: layer === (selected ?? model().roots[model().roots.length - 1]) ? 0 : -1,
      "data-drop": dropTarget?.layer === layer && dropTarget.side,
      style: { "--depth": depthOf(layer) - 1 },
      onpointerdown: (/** @type {any} */ event) => {
        if (!event.target.matches("button, input")) press(layer, event);
      },
      ondblclick: (/** @type {any} */ event) => {
        if (!event.target.matches("button, input")) beginRenaming();
      },
    },
    view("span", {
      class: colors.length ? "swatch" : "swatch blank",
      style: { "--ramp": colors.length ? `linear-gradient(${[colors[0], ...colors].join(", ")})` : "none" },
    }),
    pathText(layer.path) === renamedPath ? nameView(layer) : view("span", { class: "title" }, nameOf(layer)),
    view("small", {}, isMask(layer) ? "mask" : kind !== nameOf(layer) && kind),
    iconButton(
      isHidden(layer) ? "eye shut" : "eye",
      `${isHidden(layer) ? "Show" : "Hide"} ${nameOf(layer)}`,
      () => toggleHidden(layer),
      { tabindex: -1 },
    ),
  );
}

/**
 * Selects a row and starts dragging it. A drop on the middle of another row nests the layer there, and a drop near that
 * row's edge puts the layer above or below it.
 * @type {(layer: Layer, start: PointerEvent) => void}
 */
function press(layer, start) {
  select(() => layer);
  if (start.pointerType === "touch" || isMask(layer)) return;
  followDrag(
    start,
    event => {
      const row = document.elementFromPoint(event.clientX, event.clientY)?.closest("[role=treeitem]");
      const target = layerAt(row?.getAttribute("data-path") ?? "");
      const share = row ? (event.clientY - row.getBoundingClientRect().top) / row.clientHeight : 0;
      const side = share < 0.33 ? "above" : share > 0.67 ? "below" : "inside";
      dropTarget = target && !isMask(target) && !isWithin(target, layer) ? { layer: target, side } : null;
      announce();
    },
    (_, isCancelled) => {
      if (isCancelled) dropTarget = null;
      if (!dropTarget) return announce();
      const { side } = dropTarget;
      const path = pathText(dropTarget.layer.path);
      dropTarget = null;
      moveLayer(() => {
        const target = layerAt(path);
        if (!target) return null;
        if (side === "inside") return { parent: target, index: target.children.length };
        return { parent: target.parent, index: indexOf(target) + (side === "above" ? 1 : 0) };
      });
    },
  );
}

/**
 * What a key does to the selected layer, in the tree and in the picture alike.
 * @type {(event: KeyboardEvent) => (() => void) | undefined}
 */
export function layerActionFor(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "d" ? actions.copy : undefined;
  const hide = () => inTurn(() => toggleHidden(selectedLayer() ?? rowsOf(model().roots)[0]));
  return member({ Delete: actions.remove, Backspace: actions.remove, F2: beginRenaming, h: hide }, event.key);
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  if (event.altKey)
    return actions[
      member({ ArrowUp: "raise", ArrowDown: "lower", ArrowRight: "indent", ArrowLeft: "outdent" }, event.key)
    ];
  return member(neighbours(), event.key) === undefined
    ? layerActionFor(event)
    : () => select(() => member(neighbours(), event.key) ?? selectedLayer());
}

/** The row that each navigation key selects, or null if there is none. */
function neighbours() {
  const rows = rowsOf(model().roots);
  const layer = selectedLayer() ?? rows[0];
  const next = rows[rows.indexOf(layer) + 1] ?? null;
  return {
    ArrowUp: rows[rows.indexOf(layer) - 1] ?? layer,
    ArrowDown: next,
    Home: rows[0],
    End: rows[rows.length - 1],
    Enter: layer,
    ArrowLeft: layer.parent,
    ArrowRight: next?.parent === layer ? next : null,
  };
}

tree.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
};
for (const [name, action] of Object.entries(actions)) find(`#${name}`).onclick = action;
find("#scene").onclick = () => select(() => null);

onChange(() => {
  const hadFocus = tree.contains(document.activeElement);
  const layer = selectedLayer();
  render(tree, rowsOf(model().roots).map(rowView));
  if (hadFocus && !renamedPath) find("[tabindex='0']", tree)?.focus();
  find("#scene").setAttribute("aria-pressed", String(!layer));
  for (const name of Object.keys(actions))
    find(`#${name}`).disabled = !layer || (isMask(layer) && !["copy", "remove"].includes(name));
});
