// The clock, and the frame that the compositor drew for it.
import { sceneOwner } from "./layers.js";
import { isObject, member } from "./schema.js";
import { find, prefersStillness } from "./shared.js";
import { ask, onChange, store } from "./store.js";

/**
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {number} pixelsInPoint
 * @property {number} period
 * @property {number} end When every value is at rest.
 * @property {boolean} isIndeterminate
 * @property {number} value
 * @property {Record<string, number>} named
 * @property {number[][]} frames Each layer's, in points.
 * @typedef {{value: ?number, time: number, settings: Record<string, number>, jumps: {at: number, value: number}[]}} Shot
 */

export const player = {
  /**
   * Without a value, the scene's own timeline plays.
   * @type {Shot}
   */
  shot: { value: 0.6, time: 0, settings: {}, jumps: [] },
  /** @type {?Frame} */
  frame: null,
  /** Why the last frame could not be drawn. */
  failure: "",
  isPlaying: !prefersStillness,
};

const jumpSize = 0.2;
/** @type {HTMLCanvasElement} */
const canvas = find("#picture");
/** @type {(() => void)[]} */
const listeners = [];
let isStale = false;
let isFetching = false;
let clock = 0;
let lastTick = 0;
let drawnStamp = -1;
let opening = "";

/** @param {() => void} listener */
export function onFrame(listener) {
  listeners.push(listener);
}

/** The seconds that the time slider spans. A timeline rests for one before it starts again. */
export function duration() {
  const { period = 0, end = 0 } = player.frame ?? {};
  if (player.shot.value === null) return end + 1;
  const rest = Math.max(end, ...player.shot.jumps.map(jump => jump.at));
  return period ? (Math.ceil(rest / period) + 1) * period : rest;
}

/** @param {number} time */
export function seek(time) {
  clock = time;
  // Whole milliseconds, so that a command can name this very frame.
  player.shot.time = Math.round(time * 1000) / 1000;
  redraw();
}

/** @param {boolean} isPlaying */
export function setPlaying(isPlaying) {
  player.isPlaying = isPlaying;
  seek(isPlaying && clock >= duration() ? 0 : clock);
}

/**
 * Shows a value at rest, or with null plays the scene's timeline.
 * @param {?number} value
 */
export function setValue(value) {
  const settings = Object.entries(player.shot.settings).filter(
    ([name]) => !isObject(member(sceneOwner.get("values"), name)),
  );
  player.shot = { value, time: 0, settings: Object.fromEntries(settings), jumps: [] };
  seek(value !== null && player.frame?.period ? clock % player.frame.period : 0);
}

/** @type {(name: string, value: number) => void} */
export function setNamedValue(name, value) {
  player.shot.settings = { ...player.shot.settings, [name]: value };
  redraw();
}

/**
 * A hit or a heal, which followers trail. The time slider then leads back through it.
 * @param {number} sign
 */
export function jump(sign) {
  const past = player.shot.jumps.filter(each => each.at <= player.shot.time);
  const shown = past[past.length - 1]?.value ?? player.shot.value ?? player.frame?.value ?? 0;
  // A frame that is still on its way may know of a later end.
  const isAtRest = !isFetching && clock >= (player.frame?.end ?? 0);
  if (player.shot.value === null || !past.length || isAtRest) setValue(shown);
  else player.shot.jumps = past;
  const value = Math.round(Math.min(Math.max(shown + sign * jumpSize, 0), 1) * 1000) / 1000;
  player.shot.jumps.push({ at: player.shot.time, value });
  player.isPlaying = true;
  redraw();
}

/** One frame is on its way at a time, and the next is always the newest. */
function redraw() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  fetchFrames();
}

async function fetchFrames() {
  // What else the same event changes goes into the same frame.
  await Promise.resolve();
  while (isStale && !store.isStopped) {
    isStale = false;
    // The store notices and reports a server that has stopped.
    const answer = await ask("frame", player.shot).catch(() => null);
    if (answer) show(answer.facts, answer.bytes);
  }
  isFetching = false;
}

/** @type {(facts: any, bytes: Uint8Array) => void} */
function show(facts, bytes) {
  player.failure = facts.failure ?? "";
  if (facts.width) {
    player.frame = facts;
    if (canvas.width !== facts.width) canvas.width = facts.width;
    if (canvas.height !== facts.height) canvas.height = facts.height;
    const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, facts.width), 0, 0);
  }
  for (const listener of listeners) listener();
}

/** @param {number} now */
function tick(now) {
  const time = clock + Math.min((now - lastTick) / 1000, 0.25);
  const length = duration();
  // After a hit has died down, only the scene's own motion goes round.
  const loop = player.shot.value === null ? length : player.frame?.period;
  const next = time < length ? time : loop ? length - loop + ((time - length) % loop) : length;
  lastTick = now;
  if (player.isPlaying && next !== clock) seek(next);
  requestAnimationFrame(tick);
}

onChange(() => {
  const { stamp, still } = store.state;
  if (stamp === drawnStamp) return;
  drawnStamp = stamp;
  const start = sceneOwner.get("timeline")?.length ? null : still;
  if (still !== undefined && String(start) !== opening) {
    opening = String(start);
    setValue(start ?? null);
  }
  redraw();
});
requestAnimationFrame(tick);
