// The sliders for the values and the time, and the buttons beside them.
import { iconButton, render, view } from "./dom.js";
import { isEffect, stateOf, statesOf } from "./keying.js";
import { freeName, sceneOwner } from "./layers.js";
import { duration, fire, jump, onFrame, player, setNamedValue, setPlaying, setValue, showTime } from "./player.js";
import { member, merged } from "./schema.js";
import { find, percent } from "./shared.js";
import { edit, inTurn } from "./store.js";

/**
 * @param {string} name
 * @param {string} label
 * @param {string} text
 * @param {object} props
 * @param {(value: number) => void} onMove
 * @param {import("./dom.js").View} [button] Takes the place of the text.
 */
function sliderView(name, label, text, props, onMove, button) {
  return view(
    "div",
    { key: name, class: "slider" },
    view("label", { for: name, title: label }, label),
    view("input", {
      type: "range",
      id: name,
      "aria-label": label,
      "aria-valuetext": text,
      min: 0,
      max: 1,
      step: 0.01,
      ...props,
      oninput(/** @type {any} */ event) {
        const position = event.target.valueAsNumber;
        // A change that is still queued must set its stop where the slider was.
        inTurn(() => onMove(position));
      },
    }),
    button ?? view("output", { "aria-live": "off" }, text),
  );
}

/** @param {string} name */
function addState(name) {
  const state = freeName("state", statesOf(name) ?? []);
  function adding() {
    const value = merged(member(sceneOwner.get("values"), name), { states: [...(statesOf(name) ?? []), state] });
    return [{ action: /** @type {const} */ ("set"), path: ["values", name], value }];
  }
  edit(adding, { onDone: () => setNamedValue(name, state) });
}

/** @type {(name: string, states: string[]) => import("./dom.js").View} */
function statesView(name, states) {
  const buttons = states.map(state => {
    const onclick = () => inTurn(() => setNamedValue(name, state));
    const props = { type: "button", class: "small", "data-state": state, onclick };
    return view("button", { ...props, "aria-pressed": String(state === stateOf(name)) }, state);
  });
  return view(
    "div",
    { key: `states-${name}`, class: "slider states", role: "group", "aria-label": name },
    view("label", { title: name }, name),
    buttons,
    iconButton("plus", `Add a state to ${name}`, () => addState(name)),
  );
}

/** @type {(name: string, value: number) => import("./dom.js").View} */
function namedValueView(name, value) {
  const states = statesOf(name);
  if (Array.isArray(states)) return statesView(name, states);
  const isSum = member(member(sceneOwner.get("values"), name), "sum") !== undefined;
  const props = { type: "button", class: "small", "data-fire": name, "aria-label": `Fire ${name}` };
  const button = isEffect(name) ? view("button", { ...props, onclick: () => fire(name) }, "Fire") : undefined;
  const onMove = (/** @type {number} */ moved) => setNamedValue(name, moved);
  return sliderView(`value-${name}`, name, percent(value), { value, disabled: isSum }, onMove, button);
}

onFrame(() => {
  const { frame, frameRequest, isPlaying } = player;
  if (!frame) return;
  const length = Math.round(duration() * 1000) / 1000;
  render(find("#sliders"), [
    sliderView(
      "value",
      "Value",
      percent(frame.value),
      { value: frame.value, disabled: frame.isIndeterminate },
      setValue,
    ),
    sliderView(
      "time",
      "Time",
      `${Math.min(frameRequest.time, length).toFixed(2)} s`,
      { max: length, value: frameRequest.time, disabled: !length },
      showTime,
    ),
    ...Object.entries(frame.named).map(([name, value]) => namedValueView(name, value)),
  ]);
  if (find("#play").classList.contains("pause") !== isPlaying) {
    find("#play").classList.toggle("pause", isPlaying);
    find("#play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  }
  for (const id of ["#hit", "#heal"]) find(id).disabled = frame.isIndeterminate;
  find("#timeline").hidden = frameRequest.value === null || !sceneOwner.get("timeline")?.length;
});

find("#play").onclick = () => setPlaying(!player.isPlaying);
find("#hit").onclick = () => jump(-1);
find("#heal").onclick = () => jump(1);
find("#timeline").onclick = () => setValue(null);
