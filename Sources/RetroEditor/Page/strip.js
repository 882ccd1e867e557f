// The strip under the picture: a row of stops for each keyed property of the selection.
import { cssOf, isColor } from "./colors.js";
import { followDrag, iconButton, render, view } from "./dom.js";
import {
  currentStop,
  keyedBy,
  keyedProperties,
  movePlayhead,
  namedInputOf,
  playheadOf,
  restingTransform,
  settingNow,
  showPeak,
  sorted,
  sources,
  stateOf,
  statesOf,
  stopsIn,
  withPart,
  withSettingNow,
  withStops,
} from "./keying.js";
import { ownerOf, sceneOwner, selectedLayer } from "./layers.js";
import { onFrame, setNamedValue } from "./player.js";
import { axisOf, formsOf, keysOfKind, member, numberOf, pathText, titleOf } from "./schema.js";
import { find, percent } from "./shared.js";
import { edit, onChange } from "./store.js";

/** @typedef {import("./store.js").Path} Path */

/** @type {(path: Path) => string} */
const titleAt = path => titleOf(String(path[path.length - 1]));

function selectedOwner() {
  const layer = selectedLayer();
  return layer ? ownerOf(layer) : sceneOwner;
}

/** @type {(path: Path, change: (old: any) => any, options?: Parameters<typeof edit>[1]) => void} */
function update([key, ...steps], change, options = {}) {
  const owner = selectedOwner();
  edit(() => owner.setting(String(key), withPart(owner.get(String(key)), steps, change)), options);
}

/**
 * The row of a property with stops by value or by time.
 * @type {(path: Path, keyed: any) => import("./dom.js").View[]}
 */
function stopViews(path, keyed) {
  const stops = stopsIn(keyed);
  const isTime = axisOf(keyed) === "byTime";
  // The last stop by time sets the period, so the row leaves room to drag it later.
  const span = isTime ? 1.25 * numberOf(stops[stops.length - 1][0]) || 1 : 1;
  /** @type {(position: number) => string} */
  const textOf = position => (isTime ? `${position.toFixed(2)} s` : percent(position));
  /** @type {(position: number) => number} */
  const allowed = position => Math.min(Math.max(Number(position.toFixed(2)), 0), isTime ? Infinity : 1);
  /** @type {(event: MouseEvent, rail: Element) => number} */
  function positionOf(event, rail) {
    const box = rail.getBoundingClientRect();
    return allowed((span * (event.clientX - box.left)) / box.width);
  }
  /**
   * A whole drag works on the stops as they were at its start, because sorting changes their indices.
   * @type {(index: number, position: number, onDone?: (index: number) => void) => void}
   */
  function move(index, position, onDone) {
    const stop = [position, stops[index][1]];
    const moved = sorted(stops.map((old, each) => (each === index ? stop : old)));
    update(path, old => withStops(old, moved), { topic: "stop", onDone: () => onDone?.(moved.indexOf(stop)) });
    movePlayhead(keyed, position);
  }
  /** @param {number} index */
  function remove(index) {
    const others = stops.filter((_, each) => each !== index);
    update(path, old => (others.length ? withStops(old, others) : stops[index][1]));
  }
  const add = () => update(path, old => withSettingNow(old, settingNow(old)));
  /** @param {any} start */
  function onpointerdown(start) {
    const rail = start.currentTarget;
    const index = Number(start.target.dataset.stop ?? -1);
    const scrub = (/** @type {PointerEvent} */ event) => movePlayhead(keyed, positionOf(event, rail));
    if (index < 0) scrub(start);
    else movePlayhead(keyed, numberOf(stops[index][0]));
    followDrag(start, index < 0 ? scrub : event => move(index, positionOf(event, rail), focusOn(rail)));
  }
  /** @type {(rail: any) => (index: number) => void} */
  const focusOn = rail => index => rail.children[index]?.focus();
  /** @type {(event: any, index: number) => void} */
  function onkeydown(event, index) {
    const sign = member({ ArrowLeft: -1, ArrowRight: 1 }, event.key);
    const position = numberOf(stops[index][0]) + sign * (event.shiftKey ? 0.1 : 0.01);
    if (sign) move(index, allowed(position), focusOn(event.target.parentElement));
    if (["Delete", "Backspace"].includes(event.key)) remove(index);
  }
  const current = currentStop(keyed);
  return [
    view(
      "div",
      { class: "rail", onpointerdown, ondblclick: add, style: { "--playhead": playheadOf(keyed) / span } },
      stops.map(([position, setting], index) =>
        view("span", {
          role: "slider",
          tabindex: 0,
          class: index === current && "current",
          "data-stop": index,
          title: textOf(numberOf(position)),
          "aria-label": `${titleAt(path)} stop ${index + 1}`,
          "aria-valuemax": span,
          "aria-valuenow": numberOf(position),
          style: { left: `${(100 * numberOf(position)) / span}%`, "--color": isColor(setting) ? cssOf(setting) : "" },
          onkeydown: (/** @type {KeyboardEvent} */ event) => onkeydown(event, index),
        }),
      ),
    ),
    view("output", { "aria-live": "off" }, textOf(playheadOf(keyed))),
    current < 0
      ? iconButton("plus", `Add a stop to ${titleAt(path)}`, add)
      : iconButton("cross", `Remove this stop of ${titleAt(path)}`, () => remove(current)),
  ];
}

/**
 * The row of a property with a setting for each state. A filled diamond marks the states that have their own.
 * @param {any} keyed
 */
function stateViews(keyed) {
  const name = namedInputOf(keyed) ?? "";
  const buttons = (statesOf(name) ?? []).map(state =>
    view(
      "button",
      {
        type: "button",
        class: "small",
        "aria-pressed": String(state === stateOf(name)),
        onclick: () => setNamedValue(name, state),
      },
      `${member(stopsIn(keyed), state) === undefined ? "◇" : "◆"} ${state}`,
    ),
  );
  return [view("div", { class: "states" }, buttons)];
}

/**
 * The properties that are most often keyed and are not yet, each with its present setting.
 * @returns {{path: Path, setting: any}[]}
 */
function suggestions() {
  const owner = selectedOwner();
  if (owner === sceneOwner) return ["color", "trackColor"].map(key => ({ path: [key], setting: owner.get(key) }));
  const colors = keysOfKind(owner.get("kind")).filter(({ schema }) => formsOf(schema)[0].type === "color");
  const transform = owner.get("transform");
  return [
    ...[...colors.map(({ key }) => key), "opacity"].map(key => ({ path: [key], setting: owner.get(key) })),
    ...(axisOf(transform) ? [] : ["move", "rotate", "scale"]).map(key => ({
      path: ["transform", key],
      setting: member(transform, key) ?? member(restingTransform, key),
    })),
  ];
}

function showMenu() {
  const offered = suggestions().filter(({ setting }) => !axisOf(setting));
  const choices = sources().flatMap(source => offered.map(suggestion => ({ source, ...suggestion })));
  render(find("#animate"), [
    view("option", { value: "", disabled: true }, "Animate…"),
    ...choices.map(({ source, path }) =>
      view("option", { value: `${pathText(path)} ${source.title}` }, `${titleAt(path)} by ${source.title}`),
    ),
  ]);
  find("#animate").value = "";
  find("#animate").onchange = () => {
    const { source, path, setting } = choices[find("#animate").selectedIndex - 1];
    update(path, () => keyedBy(setting, source));
    showPeak(source);
  };
}

function showRows() {
  const rows = keyedProperties().map(({ path, keyed }) =>
    view(
      "div",
      { key: pathText(path), class: "track", "data-track": pathText(path) },
      view(
        "span",
        {},
        titleAt(path),
        " ",
        view("small", {}, namedInputOf(keyed) ?? axisOf(keyed)?.slice(2).toLowerCase()),
      ),
      axisOf(keyed) === "byState" ? stateViews(keyed) : stopViews(path, keyed),
    ),
  );
  render(find("#tracks"), rows);
}

onChange(showMenu);
onChange(showRows);
onFrame(showRows);
