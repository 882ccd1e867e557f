// Playback: keeps the clock, and fetches and shows the frames that the server renders.
import { sceneOwner } from "./layers.js";
import { isObject, member } from "./schema.js";
import { find, prefersStillness } from "./shared.js";
import { ask, onChange, frameHooks, store } from "./store.js";

/**
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {number} detail The frame's pixels for each pixel of the exported picture, along a side.
 * @property {number} pixelsInPoint In the exported picture.
 * @property {number[]} size The picture's size in points.
 * @property {number[]} bar The bar's rectangle in the picture.
 * @property {boolean} isPixelArt
 * @property {boolean} isVertical
 * @property {number} period
 * @property {number} end The time at which every value has stopped animating.
 * @property {boolean} isIndeterminate
 * @property {number} value
 * @property {Record<string, number>} named
 * @property {number[][]} layers Each layer's frame in points, followed by its accumulated transform matrix, if any.
 * @typedef {{frame?: Frame, image?: ImageData, failure?: string}} Picture
 * @typedef {{at: number, value: number, name?: string}} Jump With a name, it fires that effect.
 * @typedef {{length?: ?number, magnification?: number}} Viewing
 * @typedef {{value: ?number, time: number, settings: Record<string, string>, jumps: Jump[]} & Viewing} FrameRequest
 */

export const player = {
  /**
   * The frame to show. If its value is null, the scene's own timeline plays.
   * @type {FrameRequest}
   */
  frameRequest: { value: 0.6, time: 0, settings: {}, jumps: [] },
  /** @type {?Frame} */
  frame: null,
  /** Why the last frame could not be drawn. */
  failure: "",
  isPlaying: !prefersStillness,
};

const jumpSize = 0.2;
const framesPerSecond = 60;
/** An HTTP request costs far more than rendering a frame, so playback requests frames in batches. */
const mostFramesAtOnce = 12;
/** @type {HTMLCanvasElement} */
const canvas = find("#picture");
/** @type {(() => void)[]} */
const listeners = [];
/** The scene time and the page time at which playback started. Frames are numbered from that point. */
let origin = { time: 0, pageTime: NaN };
let frameNumber = 0;
/** The buffer of prefetched frames. Any change replaces it, which discards late responses for the old buffer. */
let reel = newReel();
let isStale = false;
let isFetching = false;
let isTicking = false;
/** The reel that was current when a document change was sent with its frame request. */
let reelOfChange = /** @type {?typeof reel} */ (null);
let drawnStamp = -1;
let opening = "";

/**
 * Creates an empty prefetch buffer. Its first batch is small, because another change often follows soon.
 * @returns {{pictures: (Picture & {number: number})[], lastNumber: number, framesAtOnce: number, isLoading: boolean}}
 */
function newReel() {
  return { pictures: [], lastNumber: 0, framesAtOnce: 3, isLoading: false };
}

/** @param {() => void} listener */
export function onFrame(listener) {
  listeners.push(listener);
}

/** The seconds that the time slider spans. A timeline pauses for one second before it repeats. */
export function duration() {
  const { period = 0, end = 0 } = player.frame ?? {};
  if (player.frameRequest.value === null) return end + 1;
  const rest = Math.max(end, ...player.frameRequest.jumps.map(jump => jump.at));
  return period ? (Math.ceil(rest / period) + 1) * period : rest;
}

/**
 * Rounds to whole milliseconds, so that an export command can specify exactly this frame.
 * @param {number} time
 */
const rounded = time => Math.round(time * 1000) / 1000;

/** @param {number} number */
function timeOfFrame(number) {
  const time = origin.time + number / framesPerSecond;
  const length = duration();
  // Once the jumps have finished animating, only the scene's periodic motion loops.
  const loop = player.frameRequest.value === null ? length : player.frame?.period;
  return rounded(time < length ? time : loop ? length - loop + ((time - length) % loop) : length);
}

/** @param {number} time */
function seek(time) {
  player.frameRequest.time = rounded(time);
  origin = { time, pageTime: NaN };
  frameNumber = 0;
  redraw();
}

/**
 * Pauses at a time.
 * @param {number} time
 */
export function showTime(time) {
  player.isPlaying = false;
  seek(time);
}

/** @param {Viewing} viewing */
export function setView(viewing) {
  if (Object.entries(viewing).every(([key, value]) => member(player.frameRequest, key) === value)) return;
  Object.assign(player.frameRequest, viewing);
  redraw();
}

/** @param {boolean} isPlaying */
export function setPlaying(isPlaying) {
  player.isPlaying = isPlaying;
  seek(isPlaying && player.frameRequest.time >= rounded(duration()) ? 0 : player.frameRequest.time);
}

/**
 * Shows a constant value or, given null, plays the scene's timeline.
 * @param {?number} value
 */
export function setValue(value) {
  const { time, settings } = player.frameRequest;
  // Followers and effects are let go, so that they react. Inputs and states stay as they were set.
  const kept = Object.entries(settings).filter(([name]) => {
    const definition = member(sceneOwner.get("values"), name);
    return !isObject(definition) || member(definition, "states");
  });
  player.frameRequest = { ...player.frameRequest, value, settings: Object.fromEntries(kept), jumps: [] };
  seek(value !== null && player.frame?.period ? time % player.frame.period : 0);
}

/**
 * Holds a named value at a number or in a state.
 * @type {(name: string, value: number | string) => void}
 */
export function setNamedValue(name, value) {
  // Past jumps would have moved the value on from this setting.
  if (player.frameRequest.jumps.length) setValue(mainValue());
  player.frameRequest.settings = { ...player.frameRequest.settings, [name]: String(value) };
  redraw();
}

const pastJumps = () => player.frameRequest.jumps.filter(each => each.at <= player.frameRequest.time);

function mainValue() {
  const last = pastJumps()
    .filter(each => !each.name)
    .pop();
  return last?.value ?? player.frameRequest.value ?? player.frame?.value ?? 0;
}

/**
 * The value and the settings that the user has chosen, if their frame has yet to arrive.
 * @returns {?{value: number, settings: Record<string, string>}}
 */
export function pendingInputs() {
  return isFetching ? { value: mainValue(), settings: player.frameRequest.settings } : null;
}

/**
 * Plays an instant change. The time slider can then replay it.
 * @param {{value: number, name?: string}} change
 */
function play(change) {
  const past = pastJumps();
  // A pending response may report a later end time, so the bar is not considered at rest while fetching.
  const isAtRest = !isFetching && player.frameRequest.time >= rounded(player.frame?.end ?? 0);
  if (!past.length || isAtRest) setValue(mainValue());
  else player.frameRequest.jumps = past;
  player.frameRequest.jumps.push({ at: player.frameRequest.time, ...change });
  player.isPlaying = true;
  seek(player.frameRequest.time);
}

/**
 * Makes the value jump down (Hit) or up (Heal), so that followers trail it and effects fire.
 * @param {number} sign
 */
export function jump(sign) {
  play({ value: rounded(Math.min(Math.max(mainValue() + sign * jumpSize, 0), 1)) });
}

/** @param {string} effect */
export function fire(effect) {
  play({ value: 1, name: effect });
}

/**
 * Requests a new frame after a change. Only one such request is in flight at a time, and the next uses
 * the latest state.
 */
function redraw() {
  reel = newReel();
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  fetchChanges();
}

async function fetchChanges() {
  // Yield first, so that all the changes made by one event go into one request.
  await Promise.resolve();
  while (isStale) {
    isStale = false;
    if (frameNumber > 0) player.frameRequest.time = timeOfFrame(frameNumber);
    const [picture] = await fetchPictures([player.frameRequest.time]);
    if (picture) show(picture);
  }
  isFetching = false;
  keepTicking();
}

/**
 * Fetches the frames at these times. The server returns as many as fit its time budget, and at least one.
 * @type {(times: number[]) => Promise<Picture[]>}
 */
async function fetchPictures(times) {
  // The store notices and reports a server that has stopped.
  const answer = await ask("frames", { frameRequest: player.frameRequest, times }).catch(() => null);
  return answer ? picturesIn(answer.facts, answer.bytes) : [];
}

/** @type {(facts: any, bytes: Uint8Array) => Picture[]} */
function picturesIn(facts, bytes) {
  if (!facts.frames) return [{ failure: facts.failure }];
  const length = bytes.length / facts.frames.length;
  return facts.frames.map((/** @type {Frame} */ frame, /** @type {number} */ index) => {
    const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset + index * length, length);
    return { frame, image: new ImageData(pixels, frame.width) };
  });
}

/** @param {Picture} picture */
function show({ frame, image, failure = "" }) {
  player.failure = failure;
  if (frame && image) {
    player.frame = frame;
    if (canvas.width !== frame.width) canvas.width = frame.width;
    if (canvas.height !== frame.height) canvas.height = frame.height;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
  for (const listener of listeners) listener();
}

/** @param {typeof reel} own */
function loadReel(own) {
  const first = Math.max(own.lastNumber, frameNumber) + 1;
  const times = Array.from({ length: own.framesAtOnce }, (_, index) => timeOfFrame(first + index));
  own.framesAtOnce = Math.min(2 * own.framesAtOnce, mostFramesAtOnce);
  own.isLoading = true;
  fetchPictures(times).then(pictures => {
    own.pictures.push(...pictures.map((picture, index) => ({ ...picture, number: first + index })));
    own.lastNumber = first + pictures.length - 1;
    own.isLoading = false;
  });
}

/** Schedules the next animation frame only while something moves, so that an idle bar uses no CPU time. */
function keepTicking() {
  const isOver =
    player.frameRequest.value !== null && !player.frame?.period && player.frameRequest.time >= rounded(duration());
  if (isTicking || !player.isPlaying || isOver || !player.frame || store.isStopped) return;
  isTicking = true;
  requestAnimationFrame(tick);
}

/** @param {number} now */
function tick(now) {
  isTicking = false;
  if (!player.isPlaying) return;
  if (Number.isNaN(origin.pageTime)) origin.pageTime = now;
  frameNumber = Math.round(((now - origin.pageTime) * framesPerSecond) / 1000);
  const due = reel.pictures.splice(0, reel.pictures.filter(picture => picture.number <= frameNumber).length).pop();
  if (due) {
    player.frameRequest.time = timeOfFrame(due.number);
    show(due);
  }
  const isWaiting = isFetching || reel.isLoading || reelOfChange;
  if (!isWaiting && reel.pictures.length < mostFramesAtOnce) loadReel(reel);
  keepTicking();
}

frameHooks.frameRequest = () => {
  reelOfChange = reel;
  return player.frameRequest;
};
frameHooks.show = (facts, bytes) => {
  const isCurrent = reelOfChange === reel && !isFetching;
  reelOfChange = null;
  if (!facts.frames || !isCurrent) return;
  reel = newReel();
  drawnStamp = store.state.stamp;
  show(picturesIn(facts, bytes)[0]);
};

onChange(() => {
  const { stamp, still } = store.state;
  keepTicking();
  const start = sceneOwner.get("timeline")?.length ? null : still;
  if (still !== undefined && String(start) !== opening) {
    opening = String(start);
    setValue(start ?? null);
  }
  if (stamp !== drawnStamp) redraw();
  drawnStamp = stamp;
});
