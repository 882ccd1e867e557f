import { addViewControls, applyZoom, enableCopying, find, percent, prefersStillness, setText } from "./shared.js";

/**
 * @typedef {{name: ?string, kind: string, depth: number, isMask: boolean, isShown: boolean, properties: object}} Layer
 * @typedef {{value: number, layers: {frame: string, picture: number}[]}} View
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} command
 * @property {number} width
 * @property {number} height
 * @property {number} period
 * @property {number} value
 * @property {boolean} indeterminate
 * @property {{value: number, frames: [time: number, picture: number, holds: boolean][]}[]} rows
 * @property {[time: number, picture: number, value: number][]} timeline
 * @property {{time: number, layers: Layer[], views: View[]}} tree
 * @property {string[]} pictures
 * @typedef {{scene: Scene, element: HTMLElement}} Card
 * @typedef {{stamp: string, stampScript: string, dataScript: string}} Watch
 */

const stepsPerSecond = 30;
const playButton = find("#play");
const valueSlider = find("#value");
const timeSlider = find("#time");
const runsValue = find("#run");
/** @type {Card[]} */
let cards = [];
/** @type {?Watch} */
let watch = null;
let newestStamp = "";
let period = 0;
let seconds = 0;
let runningValue = 0;
let lastTick = 0;
let isPlaying = !prefersStillness;

/** @type {(id: string) => HTMLElement} */
const copyOf = id => find(id).content.firstElementChild.cloneNode(true);
/** @type {<Row extends {value: number}>(rows: Row[], wanted: number) => Row} */
const nearest = (rows, wanted) =>
  rows.reduce((a, b) => (Math.abs(b.value - wanted) < Math.abs(a.value - wanted) ? b : a));
/** @type {<Frame extends [number, ...unknown[]]>(frames: Frame[], time: number) => Frame} */
const frameAt = (frames, time) => frames.reduce((found, frame) => (frame[0] <= time ? frame : found));
/** @type {(scene: Scene) => boolean} */
const playsTimeline = scene => runsValue.checked && scene.timeline.length > 0;

/** @type {(setting: unknown) => string} */
function describe(setting) {
  if (Array.isArray(setting)) return setting.map(describe).join(", ") || "none";
  if (setting === null || typeof setting !== "object") return String(setting ?? "none");
  return `(${Object.entries(setting)
    .map(([key, part]) => (key === "base" ? "" : key + " ") + describe(part))
    .join(", ")})`;
}

/** @type {(image: HTMLImageElement, scene: Scene, number: number) => void} */
function setPicture(image, scene, number) {
  if (image.dataset.number === String(number)) return;
  image.dataset.number = String(number);
  image.src = `data:image/png;base64,${scene.pictures[number]}`;
}

/** @param {Layer} layer */
function makeLayerRow(layer) {
  const row = copyOf("#layer-template");
  row.style.setProperty("--depth", String(layer.depth));
  row.classList.toggle("unused", !layer.isShown);
  setText(find(".name", row), layer.name ?? "");
  setText(find(".kind", row), layer.kind + (layer.isMask ? " · mask" : ""));
  for (const [key, setting] of Object.entries(layer.properties)) {
    if (key === "kind" || key === "name") continue;
    const pair = find("dl", row).appendChild(document.createElement("div"));
    setText(pair.appendChild(document.createElement("dt")), key);
    setText(pair.appendChild(document.createElement("dd")), describe(setting));
  }
  return row;
}

/** @param {Scene} scene */
function makeCard(scene) {
  const element = copyOf("#scene-template");
  setText(find(".title", element), scene.title);
  setText(find(".size", element), `${scene.width} × ${scene.height} px`);
  find(".layers", element).append(...scene.tree.layers.map(makeLayerRow));
  enableCopying(find(".command", element));
  return { scene, element };
}

/**
 * Returns the stored frame to show. Not every time is stored for every value, so the returned command options describe
 * that frame rather than the sliders.
 * @param {Scene} scene
 */
function currentFrame(scene) {
  if (playsTimeline(scene)) {
    const [start, picture, shown] = frameAt(scene.timeline, seconds);
    return { picture, shown, options: ` --time ${start}` };
  }
  const row = nearest(scene.rows, valueSlider.value / 100);
  const phase = scene.period ? Math.round((seconds % scene.period) * 1000) / 1000 : 0;
  const [start, picture, holds] = frameAt(row.frames, phase);
  const valueOption = scene.indeterminate ? "" : ` --value ${percent(row.value)}`;
  return { picture, shown: row.value, options: `${valueOption} --time ${holds ? phase : start}` };
}

/** @param {Card} card */
function showCard({ scene, element }) {
  const { picture, shown, options } = currentFrame(scene);
  setPicture(find(".bar", element), scene, picture);
  setText(find("code", element), `retrobar render ${scene.command}${options} -o bar.png`);
  const view = nearest(scene.tree.views, shown);
  const valueText = scene.indeterminate ? "" : `${percent(view.value)} and `;
  setText(find(".moment", element), `each alone, at ${valueText}${scene.tree.time} s`);
  view.layers.forEach((layer, index) => {
    const item = find(".layers", element).children[index];
    setPicture(find("img", item), scene, layer.picture);
    setText(find(".frame", item), layer.frame);
  });
}

// A timeline rests for a second at its end before it starts again.
function measureTime() {
  const lengths = cards.map(({ scene }) =>
    playsTimeline(scene) ? frameAt(scene.timeline, Infinity)[0] + 1 : scene.period,
  );
  period = Math.max(0, ...lengths);
  timeSlider.max = Math.max(0, Math.ceil(period * stepsPerSecond - 1e-6) - 1);
  timeSlider.disabled = !period;
}

function show() {
  const leader = cards.find(card => playsTimeline(card.scene));
  if (leader) valueSlider.value = currentFrame(leader.scene).shown * 100;
  setText(playButton, isPlaying ? "Pause" : "Play");
  setText(find("#value-text"), `${valueSlider.value}%`);
  setText(find("#time-text"), `${seconds.toFixed(2)} s`);
  timeSlider.setAttribute("aria-valuetext", `${seconds.toFixed(2)} seconds`);
  cards.forEach(showCard);
}

function zoomCards() {
  for (const { scene, element } of cards) {
    const room = { width: find(".stage", element).clientWidth - 24, height: innerHeight * 0.7 - 74 };
    applyZoom(find(".bar", element), scene, room);
  }
}

/** @param {number} now */
function tick(now) {
  const elapsed = (now - (lastTick || now)) / 1000;
  lastTick = now;
  if (isPlaying) {
    seconds = period ? (seconds + elapsed) % period : 0;
    timeSlider.value = Math.floor(seconds * stepsPerSecond);
    if (runsValue.checked) {
      runningValue = (runningValue + 20 * elapsed) % 115;
      valueSlider.value = runningValue;
    }
    show();
  }
  requestAnimationFrame(tick);
}

/** @param {{scenes: Scene[], watch?: Watch, error?: ?string}} data */
function receive(data) {
  if (!cards.length && data.scenes.length) {
    valueSlider.value = data.scenes[0].value * 100;
    runsValue.checked = data.scenes.some(scene => scene.timeline.length);
  }
  watch = data.watch ?? null;
  find("#error").hidden = !data.error;
  setText(find("#error"), data.error ?? "");
  const scrolled = cards.map(({ element }) => find(".stage", element).scrollLeft);
  cards = data.scenes.map(makeCard);
  measureTime();
  valueSlider.disabled = data.scenes.every(scene => scene.indeterminate);
  show();
  find("#scenes").replaceChildren(...cards.map(card => card.element));
  zoomCards();
  cards.forEach(({ element }, index) => {
    find(".stage", element).scrollLeft = scrolled[index] ?? 0;
  });
}

/** @type {(source: string) => Promise<boolean>} */
function loadScript(source) {
  return new Promise(resolve => {
    const script = document.createElement("script");
    for (const outcome of ["load", "error"]) {
      script.addEventListener(outcome, () => {
        script.remove();
        resolve(outcome === "load");
      });
    }
    script.src = `${source}?${Date.now()}`;
    document.head.append(script);
  });
}

async function poll() {
  if (!watch) return;
  const isLive = await loadScript(watch.stampScript);
  if (isLive && newestStamp !== watch.stamp) await loadScript(watch.dataScript);
  setText(find("#status"), isLive ? "watching for changes" : "no longer watching");
  setTimeout(poll, isLive ? 100 : 2000);
}

playButton.onclick = () => {
  isPlaying = !isPlaying;
  show();
};
valueSlider.oninput = () => {
  runsValue.checked = false;
  measureTime();
  show();
};
timeSlider.oninput = () => {
  isPlaying = false;
  seconds = timeSlider.value / stepsPerSecond;
  show();
};
runsValue.onchange = () => {
  runningValue = Number(valueSlider.value);
  if (runsValue.checked) isPlaying = true;
  measureTime();
  show();
};
addViewControls(zoomCards);

// The scripts that `retrobar preview --watch` writes call these functions.
Object.assign(window, {
  preview: {
    receive,
    notice: (/** @type {string} */ stamp) => {
      newestStamp = stamp;
    },
  },
});
receive(JSON.parse(find("#data").textContent));
requestAnimationFrame(tick);
setTimeout(poll);
