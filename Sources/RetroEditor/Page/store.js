// The client's copy of the server's document state. Changes are sent one at a time, and unsaved work is also kept in
// local storage.
import { releaseField } from "./dom.js";

/**
 * @typedef {(string | number)[]} Path
 * @typedef {{action: "set" | "insert" | "remove" | "move", path: Path, value?: any, destination?: Path}} Edit
 * @typedef {object} State
 * @property {number} stamp
 * @property {number} revision
 * @property {string} base The fingerprint of the file that the edits were made to.
 * @property {string} path
 * @property {string} text
 * @property {?string} draft The document's bytes in Base64, if it has unsaved edits.
 * @property {?string} conflict
 * @property {boolean} exists
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {any} [document] Missing after a syntax error.
 * @property {any} [theme] The fully expanded base scene that the document's keys override.
 * @property {Record<string, number>} [lines]
 * @property {number} [still] The value that a still image of the scene shows.
 * @property {string} [error]
 * @property {string[]} [warnings]
 * @property {string} [artVersion] It changes when a file that the document uses does.
 * @property {string[]} newFiles The pictures, fonts and palettes that Save has yet to write.
 * @property {?string} readFailure Why the file on disk cannot be read.
 * @typedef {{title: string, accept: () => unknown}} Offer A button in a notice.
 * @typedef {{name: string, body: () => unknown, topic?: string, onDone?: () => void, onRefused?: () => void}} Task
 */

export const store = {
  state: /** @type {State} */ ({ stamp: -1 }),
  isStopped: false,
  notice: "",
  offer: /** @type {?Offer} */ (null),
  /** Text that has been typed, and that the server does not have yet. */
  typedText: /** @type {?string} */ (null),
};

/** What the server offers and takes. */
export const catalog = {
  formats: /** @type {Record<string, string[]>} */ ({}),
  suffixes: /** @type {Record<string, string[]>} */ ({}),
  fonts: /** @type {string[]} */ ([]),
  uploadBytes: 0,
};

/**
 * Hooks that the player sets. Each change carries the player's frame request, and the response includes that frame,
 * which saves a round trip.
 * @type {{frameRequest: () => unknown, show: (facts: any, bytes: Uint8Array) => void}}
 */
export const frameHooks = { frameRequest: () => null, show() {} };

/** @type {(() => void)[]} */
const listeners = [];
/** @type {(Task | (() => void))[]} */
const waiting = [];
let isSending = false;
let sending = Promise.resolve();
let sentCount = 0;
let gesture = "";
let textBeforeTyping = "";

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function announce() {
  for (const listener of listeners) listener();
}

/** @type {(notice: string, offer?: ?Offer) => void} */
export function tell(notice, offer = null) {
  store.notice = notice;
  store.offer = offer;
  announce();
}

/** Starts a new undo step for the changes that follow. */
export function beginGesture() {
  gesture = String(Math.random());
}

/** Takes back the changes of the drag or the typing that is under way. */
export function cancelGesture() {
  perform("cancel", gesture);
  return settled();
}

/**
 * Sends a request to the server. The response is one line of JSON, with `failure` on an error, followed by any bytes.
 * @type {(name: string, body?: unknown, signal?: AbortSignal) => Promise<{facts: any, bytes: Uint8Array}>}
 */
export async function ask(name, body = null, signal = undefined) {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(name, { method: "POST", body: content, signal });
  // The token is rejected if the server has been restarted, because each run has a new one.
  if (response.status === 403) throw new Error("the server has stopped");
  if (!response.ok) return { facts: { failure: await response.text() }, bytes: new Uint8Array() };
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf(10);
  return { facts: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes: bytes.subarray(end + 1) };
}

/**
 * Sends a file. Of one that is too large, only enough is sent for the server to refuse it.
 * @type {(heading: {name: string, isRestored?: boolean}, file: Blob) =>
 *   Promise<{name: string, isNew?: boolean, failure?: string}>}
 */
export async function sendFile(heading, file) {
  const body = new Blob([JSON.stringify(heading), "\n", file.slice(0, catalog.uploadBytes + 1)]);
  // A dropped folder looks like a file until it is read.
  return (await ask("upload", body).catch(() => null))?.facts ?? { failure: `${heading.name} could not be read.` };
}

/**
 * Queues a change. `makeEdits` is called just before the change is sent, so it sees the document as it is by then.
 * @param {() => Edit[]} makeEdits
 * @param {Omit<Task, "name" | "body">} options Consecutive changes with one topic are coalesced.
 */
export function edit(makeEdits, options = {}) {
  function content() {
    const edits = makeEdits().map(each => ({ ...each, value: JSON.stringify(each.value) }));
    // Each change to a theme's layer may start by copying the theme's layers, and a second copy would undo the first.
    return { edits: [...new Map(edits.map(each => [JSON.stringify(each), each])).values()] };
  }
  change(content, options);
}

/** The server's text with line endings normalised to LF, as in a textarea. */
export function shownText() {
  return store.state.text.replace(/\r\n?/g, "\n");
}

/**
 * A three-way merge of `typed` and `edited` (an inspector edit that arrived meanwhile), both derived from `before`. If
 * the two changes overlap, `typed` wins.
 * @type {(before: string, typed: string, edited: string) => string}
 */
function rebased(before, typed, edited) {
  const [first, second] = [typed, edited]
    .map(text => {
      const length = Math.min(before.length, text.length);
      let head = 0;
      let tail = 0;
      while (head < length && before[head] === text[head]) head += 1;
      while (head + tail < length && before[before.length - 1 - tail] === text[text.length - 1 - tail]) tail += 1;
      return { text, head, tail };
    })
    .sort((one, other) => one.head - other.head);
  if (before.length - first.tail > second.head) return typed;
  return first.text.slice(0, first.text.length - first.tail) + second.text.slice(before.length - first.tail);
}

/** @param {string} text */
export function setDocumentText(text) {
  if (store.typedText === null) textBeforeTyping = shownText();
  store.typedText = text;
  keepWork();
  function content() {
    const before = textBeforeTyping;
    textBeforeTyping = text;
    return { text: rebased(before, text, shownText()) };
  }
  function forget() {
    if (store.typedText === text) store.typedText = null;
  }
  // Rejected text is dropped too. Otherwise the next keystroke would resend it and overwrite the conflicting change.
  change(content, { topic: "text", onDone: forget, onRefused: forget });
}

/** @type {(name: "undo" | "redo" | "cancel" | "save" | "keep-mine" | "take-theirs", body?: unknown) => void} */
export function perform(name, body = null) {
  beginGesture();
  enqueue({ name, body: () => body, onDone: releaseField });
}

/**
 * Loads the document, restores any unsaved work from an earlier run, and starts polling for changes.
 * @param {(hasUnsavedWork: boolean) => Promise<string | undefined>} restoreFiles
 */
export async function connect(restoreFiles) {
  store.state = (await ask("poll", -1)).facts;
  const kept = keptWork();
  const failure = await restoreFiles(Boolean(kept));
  if (failure) store.notice = failure;
  if (kept?.draft && !store.state.draft) {
    change(() => ({ draft: kept.draft, base: kept.base }), {
      onDone() {
        if (store.state.draft) store.notice = failure ?? "Your unsaved work is back. Undo returns to the file.";
      },
    });
  }
  if (typeof kept?.text === "string") change(() => ({ text: kept.text, base: kept.base }), {});
  announce();
  watch();
  return { didRecover: Boolean(kept) };
}

/** @type {(content: () => object, options: Omit<Task, "name" | "body">) => void} */
function change(content, options) {
  const own = gesture;
  function body() {
    const { revision, base } = store.state;
    return { gesture: own, revision, base, frameRequest: frameHooks.frameRequest(), ...content() };
  }
  enqueue({ ...options, name: "change", body, topic: options.topic && `${options.topic} ${own}` });
}

/** @param {Task} task */
function enqueue(task) {
  const last = waiting[waiting.length - 1];
  if (task.topic && typeof last === "object" && last.topic === task.topic) waiting.pop();
  waiting.push(task);
  if (!isSending) sending = sendAll();
}

/**
 * Runs an action after the changes that are already queued, and before any later ones.
 * @param {() => void} action
 */
export function inTurn(action) {
  if (isSending) waiting.push(action);
  else action();
}

/** Waits until the server has every change. */
export function settled() {
  return sending;
}

async function sendAll() {
  isSending = true;
  document.body.classList.add("busy");
  try {
    for (let task = waiting.shift(); task; task = waiting.shift()) {
      if (typeof task === "function") task();
      else await send(task);
    }
  } finally {
    isSending = false;
    document.body.classList.remove("busy");
  }
}

/** @param {Task} task */
async function send(task) {
  sentCount += 1;
  const { facts, bytes } = await askUntilAnswered(task.name, task.body());
  store.notice = facts.failure?.replace(/^not /, "Not ") ?? "";
  store.offer = null;
  if (facts.failure) task.onRefused?.();
  else accept(facts, task.onDone);
  frameHooks.show(facts, bytes);
  announce();
}

/** @type {(state: State, onDone?: () => void) => void} */
function accept(state, onDone = undefined) {
  store.state = state;
  onDone?.();
  keepWork();
}

/** @type {(name: string, body: unknown) => Promise<{facts: any, bytes: Uint8Array}>} */
async function askUntilAnswered(name, body) {
  for (;;) {
    const answer = await ask(name, body).catch(() => null);
    if (store.isStopped !== !answer) {
      store.isStopped = !answer;
      announce();
    }
    if (answer) return answer;
    await pause(2000);
  }
}

async function watch() {
  for (;;) {
    await pause(250);
    if (isSending) continue;
    const countBefore = sentCount;
    const { facts } = await askUntilAnswered("poll", store.state.stamp);
    // Discard this state if an edit was sent meanwhile. Later edits then keep the revision they were based on, so the
    // server can detect a conflict.
    if (sentCount !== countBefore) continue;
    if (facts.failure) tell(facts.failure);
    if (facts.stamp === undefined) continue;
    acceptOutsideChange(facts);
  }
}

/** @param {State} state */
function acceptOutsideChange(state) {
  releaseField();
  accept(state);
  announce();
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise(resolve => setTimeout(resolve, milliseconds));
}

/** @returns {?{draft: ?string, base: string, text: ?string}} */
function keptWork() {
  try {
    return JSON.parse(localStorage.getItem(store.state.path) ?? "null");
  } catch {
    return null;
  }
}

function keepWork() {
  const { path, draft, base } = store.state;
  try {
    localStorage.removeItem(path);
    if (draft || store.typedText !== null)
      localStorage.setItem(path, JSON.stringify({ draft, base, text: store.typedText }));
  } catch {
    if (draft)
      store.notice = "This browser cannot keep a copy of the unsaved work, so save before you stop the editor.";
  }
}
