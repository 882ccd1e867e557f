// Keyed properties at the playhead: what they show there, and how a change there becomes a stop.
import { channelsOf, hexOf, isColor } from "./colors.js";
import { sceneOwner, selectedLayer } from "./layers.js";
import { pendingInputs, player, setNamedValue, setValue, showTime } from "./player.js";
import { axisOf, isObject, keyIn, member, merged, normalized, numberOf } from "./schema.js";

/**
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {import("./layers.js").Owner} Owner
 * @typedef {import("./store.js").Path} Path
 * @typedef {{axis: string, of?: string, title: string}} Source Something that a property can be keyed by.
 */

/** A stop that is nearer than this to the playhead counts as being under it. */
const reach = 0.005;
/** What the keys of a transform are where a stop leaves them out. */
export const restingTransform = { scale: 1, rotate: 0, pivot: [0.5, 0.5], move: [0, 0] };

/** @type {(number: number) => number} */
const rounded = number => Number(number.toFixed(3));
/** @type {(name: string) => any} */
const definitionOf = name => member(sceneOwner.get("values"), name);
/** @type {(name: string) => string[] | undefined} */
export const statesOf = name => member(definitionOf(name), "states");
/** @type {(name: string) => boolean} */
export const isEffect = name => member(definitionOf(name), "lasts") !== undefined;

/**
 * The state that a named value is in on screen, or is about to be in.
 * @param {string} name
 */
export function stateOf(name) {
  const states = statesOf(name) ?? [];
  const shown = states[Math.round((member(player.frame?.named, name) ?? 0) * (states.length - 1))];
  return states.find(state => state === member(pendingInputs()?.settings, name)) ?? shown;
}

/** @returns {Source[]} */
export function sources() {
  const names = Object.keys(sceneOwner.get("values") ?? {});
  return [
    { axis: "byValue", title: "value" },
    { axis: "byTime", title: "time" },
    ...names.filter(isEffect).map(name => ({ axis: "byValue", of: name, title: name })),
    ...names.filter(statesOf).map(name => ({ axis: "byState", of: name, title: name })),
  ];
}

/** @type {(keyed: any) => any[][]} */
export const stopsIn = keyed => member(keyed, axisOf(keyed) ?? "");
/** @type {(stops: any[][]) => any[][]} */
export const sorted = stops => [...stops].sort((one, other) => numberOf(one[0]) - numberOf(other[0]));
/** @type {(keyed: any, stops: any) => any} */
export const withStops = (keyed, stops) => merged(keyed, { [axisOf(keyed) ?? ""]: stops });

/**
 * The name or the number that stops by value follow: their `of`, or else the nearest `value` up the tree.
 * @type {(keyed: any, layer: ?Layer) => string | number}
 */
function inputOf(keyed, layer) {
  const own = member(keyed, "of") ?? member(layer?.keys, "value") ?? keyed;
  // A layer's own `value` reads its parent's.
  if (own === keyed) return layer ? inputOf(keyed, layer.parent) : "bar";
  return axisOf(own) ? settingNow(own, layer) : own;
}

/**
 * The named value that stops follow, if any.
 * @type {(keyed: any) => string | undefined}
 */
export const namedInputOf = keyed =>
  axisOf(keyed) === "byTime" ? undefined : keyIn(player.frame?.named, String(inputOf(keyed, selectedLayer())));

/**
 * The position of the sliders along a property's stops.
 * @type {(keyed: any, layer?: ?Layer) => number}
 */
export function playheadOf(keyed, layer = selectedLayer()) {
  if (axisOf(keyed) === "byTime") {
    const { time } = player.frameRequest;
    const period = numberOf(stopsIn(keyed).slice(-1)[0]?.[0]);
    return rounded(time > period && period > 0 ? time % period : time);
  }
  const input = inputOf(keyed, layer);
  const pending = pendingInputs();
  const named = member(pending?.settings, String(input)) ?? member(player.frame?.named, String(input));
  const position = Number(named ?? numberOf(input));
  return rounded(Number.isFinite(position) ? position : (pending?.value ?? player.frame?.value ?? 0));
}

/** @type {(keyed: any, position: number) => void} */
export function movePlayhead(keyed, position) {
  const name = namedInputOf(keyed);
  if (axisOf(keyed) === "byTime") showTime(position);
  else if (name) setNamedValue(name, position);
  else setValue(position);
}

/**
 * The index of the stop under the playhead, or -1. Of two stops at one position, the later is the one that shows.
 * @type {(keyed: any) => number}
 */
export function currentStop(keyed) {
  const playhead = playheadOf(keyed);
  const distances = stopsIn(keyed).map(stop => Math.abs(numberOf(stop[0]) - playhead));
  const least = Math.min(...distances);
  return least < reach ? distances.lastIndexOf(least) : -1;
}

/** @type {(from: any, to: any, share: number) => any} */
function mixed(from, to, share) {
  if (JSON.stringify(from) === JSON.stringify(to)) return from;
  if (typeof from === "number" && typeof to === "number") return rounded(from + (to - from) * share);
  if (isColor(from) && isColor(to)) return hexOf(mixed(channelsOf(from), channelsOf(to), share));
  if (Array.isArray(from) && from.length === to?.length)
    return from.map((item, index) => mixed(item, to[index], share));
  if (!isObject(from) || !isObject(to)) return from;
  /** @type {(object: any, key: string) => any} */
  const read = (object, key) => member(object, key) ?? member(restingTransform, key);
  return Object.fromEntries(
    Object.keys(merged(from, to)).map(key => [key, mixed(read(from, key), read(to, key), share)]),
  );
}

/**
 * A property's setting at the playhead. It is only the starting point of an edit, so any curve but `hold` is taken for
 * a straight line.
 * @type {(value: any, layer?: ?Layer) => any}
 */
export function settingNow(value, layer = selectedLayer()) {
  if (!axisOf(value)) return value;
  const stops = stopsIn(value);
  if (axisOf(value) === "byState") {
    const name = member(value, "of");
    return member(stops, stateOf(name)) ?? member(stops, statesOf(name)?.[0] ?? "");
  }
  const playhead = playheadOf(value, layer);
  const passed = stops.filter(stop => numberOf(stop[0]) <= playhead).length;
  const [before, after] = [stops[passed - 1], stops[passed]];
  if (!before || !after || normalized(member(value, "curve")) === "hold") return (before ?? after)?.[1];
  const share = (playhead - numberOf(before[0])) / (numberOf(after[0]) - numberOf(before[0]));
  return share ? mixed(before[1], after[1], share) : before[1];
}

/**
 * Returns a keyed property with this setting at the playhead: in the stop that is there, or else in a new one.
 * @type {(keyed: any, setting: any) => any}
 */
export function withSettingNow(keyed, setting) {
  const stops = stopsIn(keyed);
  if (axisOf(keyed) === "byState") return withStops(keyed, merged(stops, { [stateOf(member(keyed, "of"))]: setting }));
  const current = currentStop(keyed);
  if (current < 0) return withStops(keyed, sorted([...stops, [playheadOf(keyed), setting]]));
  return withStops(
    keyed,
    stops.map((stop, index) => (index === current ? [stop[0], setting] : stop)),
  );
}

/**
 * Keys a constant setting by a source, so that it looks the same until one of its stops is changed.
 * @type {(setting: any, source: Source) => any}
 */
export function keyedBy(setting, { axis, of }) {
  const stops = [0, 1].map(position => [position, setting]);
  return { [axis]: axis === "byState" ? { [statesOf(of ?? "")?.[0] ?? ""]: setting } : stops, of };
}

/**
 * Moves the playhead to where the first change to a newly keyed property belongs: an effect's peak.
 * @param {Source} source
 */
export function showPeak({ axis, of }) {
  if (of && axis === "byValue") setNamedValue(of, 1);
}

/** @type {(value: any, step: string | number) => any} */
const partAt = (value, step) => (typeof step === "number" ? value?.[step] : member(value, step));

/**
 * Reads a key, or a part of it such as `["transform", "rotate"]`, at the playhead.
 * @type {(owner: Owner, path: Path) => any}
 */
export function readNow(owner, [key, ...steps]) {
  return settingNow(steps.reduce((value, step) => partAt(settingNow(value), step), owner.get(String(key))));
}

/**
 * Returns a value with the part at `steps` replaced. Where that passes through stops, it sets one at the playhead.
 * @type {(value: any, steps: Path, change: (part: any) => any) => any}
 */
export function withPart(value, [step, ...steps], change) {
  if (step === undefined) return change(value);
  if (axisOf(value)) return withSettingNow(value, withPart(settingNow(value), [step, ...steps], change));
  const part = withPart(partAt(value, step), steps, change);
  if (typeof step === "string") return merged(value, { [step]: part });
  return value.map((/** @type {any} */ item, /** @type {number} */ index) => (index === step ? part : item));
}

/** @type {(old: any, setting: any) => any} */
export const replacedNow = (old, setting) => (axisOf(old) ? withSettingNow(old, setting) : setting);

/**
 * The edits that give a key, or a part of it, this setting at the playhead.
 * @type {(owner: Owner, path: Path, setting: any) => import("./store.js").Edit[]}
 */
export function settingAtPlayhead(owner, [key, ...steps], setting) {
  const changed = withPart(owner.get(String(key)), steps, old => replacedNow(old, setting));
  return owner.setting(String(key), changed);
}

/**
 * The keyed properties of the selected layer, or of the scene, each with the path to it from its owner.
 * @returns {{path: Path, keyed: any}[]}
 */
export function keyedProperties() {
  /** @type {(value: any, path: Path) => {path: Path, keyed: any}[]} */
  function visit(value, path) {
    if (axisOf(value)) return [{ path, keyed: value }];
    if (Array.isArray(value)) return value.flatMap((item, index) => visit(item, [...path, index]));
    const keys = isObject(value) ? Object.keys(value) : [];
    return keys
      .filter(key => !["layers", "mask"].includes(normalized(key)))
      .flatMap(key => visit(value[key], [...path, key]));
  }
  return visit(
    selectedLayer()?.keys ?? { color: sceneOwner.get("color"), trackColor: sceneOwner.get("trackColor") },
    [],
  );
}

/** Stops the clock if the selection has stops by time, so that one change sets one stop. */
export function pauseForKeying() {
  const isTimed = keyedProperties().some(({ keyed }) => axisOf(keyed) === "byTime");
  if (isTimed && player.isPlaying) showTime(player.frameRequest.time);
}
