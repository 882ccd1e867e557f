// The sliders for the values and the time, and the buttons beside them.
import { render, view } from "./dom.js";
import { freeName, sceneOwner, valueNames } from "./layers.js";
import { duration, jump, onFrame, player, seek, setNamedValue, setPlaying, setValue } from "./player.js";
import { find, percent } from "./shared.js";
import { edit, tell } from "./store.js";

/**
 * @param {string} name
 * @param {string} label
 * @param {string} text
 * @param {object} props
 * @param {(value: number) => void} onMove
 */
function sliderView(name, label, text, props, onMove) {
  return view(
    "label",
    { key: name, class: "slider" },
    view("span", {}, label),
    view("input", {
      type: "range",
      id: name,
      "aria-label": label,
      "aria-valuetext": text,
      min: 0,
      max: 1,
      step: 0.01,
      ...props,
      oninput: (/** @type {any} */ event) => onMove(event.target.valueAsNumber),
    }),
    view("output", { "aria-live": "off" }, text),
  );
}

/** @type {(stem: string, definition: unknown) => void} */
function addValue(stem, definition) {
  let name = stem;
  edit(
    () => {
      name = freeName(stem, valueNames());
      return [{ action: "set", path: ["values", name], value: definition }];
    },
    {
      onDone: () =>
        tell(`To show “${name}”, add a layer under the fill. Set its Within to fill, and its Value to ${name}.`),
    },
  );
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
    ...Object.entries(frame.named).map(([name, value]) =>
      sliderView(`value-${name}`, name, percent(value), { value }, moved => setNamedValue(name, moved)),
    ),
    sliderView(
      "time",
      "Time",
      `${Math.min(frameRequest.time, length).toFixed(2)} s`,
      { max: length, value: frameRequest.time, disabled: !length },
      time => {
        player.isPlaying = false;
        seek(time);
      },
    ),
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
find("#add-trail").onclick = () => addValue("trail", { delay: 0.5, duration: 0.4, lags: "falls" });
find("#add-input").onclick = () => addValue("input", 0.8);
