// Plays job.txt, whose lines job.py explains, and posts the answers and a screenshot.
import { loadRig } from "./retrobar-rig.js";

const GREY = 0x808080;
const canvas = document.createElement("canvas");
const engine = new URLSearchParams(location.search).get("engine");
const placed = [];
let rig;
let bar;

const log = [];
console.warn = (message) => log.push(message);
const parse = (word) => Number(word.replace("inf", "Infinity"));

const commands = {
  size: (width, height) => void Object.assign(canvas, { width, height }),
  rig: async (name) => void (rig = await loadRig(`${name}.json`)),
  async bundle(name) {
    const json = await (await fetch(`${name}.json`)).text();
    const blobs = await Promise.all(JSON.parse(json).pages.map(async (page) => (await fetch(page)).blob()));
    const pages = blobs.map((blob) => URL.createObjectURL(blob));
    // The pages are found beside the document, and then at the addresses given.
    await loadRig(`data:application/json,${encodeURIComponent(json)}`);
    rig = await loadRig({ ...JSON.parse(json), pages: pages.map(() => "renamed.png") }, { pages });
  },
  bar: (name) => void (bar = rig.bar(name)),
  set: (value, duration, curve, of) => bar.set(parse(value), { duration: parse(duration), curve, of }),
  follow: (value, of) => bar.follow(parse(value), { of }),
  state: (name, state) => bar.state(name, state),
  trigger: (name) => bar.trigger(name),
  color: (color) => void (bar.color = color ?? null),
  where: (name) => Object.values(bar.frame(name)).join(" "),
  resize(pixels) {
    bar.resize(parse(pixels));
    return `${bar.width} ${bar.height}`;
  },
  advance: (seconds) => bar.advance(parse(seconds)),
  frame() {},
  marquee: (flag) => void (bar.indeterminate = flag === "1"),
  label: (name, text) => bar.label(name, text ?? null),
  get: (name) => bar.get(name),
  draw(...words) {
    const [x, y, scale, alpha] = words.map(Number);
    placed.push({ bar, x, y, scale, alpha });
  },
  idle() {
    const before = bar.quads({ turned: true });
    bar.advance(1 / 60);
    bar.set(bar.get());
    return bar.quads({ turned: true }) === before ? 0 : 1;
  },
};

const engines = {
  canvas: drawOnCanvas,
  firefox: drawOnCanvas,
  pixi: drawInPixi,
  phaser: () => drawInPhaser("WEBGL"),
  "phaser-canvas": () => drawInPhaser("CANVAS"),
};

async function drawOnCanvas() {
  const context = canvas.getContext("2d");
  context.fillStyle = `#${GREY.toString(16)}`;
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const { bar, x, y, scale, alpha } of placed) {
    context.globalAlpha = alpha;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    bar.draw(context, x / scale, y / scale);
  }
  await postScreenshot();
}

async function drawInPixi() {
  const PIXI = new Function(`${await (await fetch("pixi.js")).text()}; return PIXI;`)();
  const { width, height } = canvas;
  const app = new PIXI.Application();
  await app.init({ canvas, width, height, background: GREY, preserveDrawingBuffer: true, autoStart: false });
  const toggle = addInOtherMode(({ bar }) => app.stage.addChild(bar.pixi(PIXI)));
  // Destroying these must neither harm the others nor leave a listener on a page.
  const doomed = placed.map(({ bar }) => app.stage.addChild(bar.pixi(PIXI)));
  app.render();
  doomed.forEach((view) => view.destroy(true));
  await reloadRigs();
  toggle();
  app.render();
  // The batch now has room for both modes, so from here on the player must update it in place.
  toggle();
  app.render();
  placed.forEach(({ x, y, scale, alpha }, index) => Object.assign(app.stage.children[index], { x, y, scale, alpha }));
  app.render();
  toggle();
  const drawCalls = countDrawCalls(app.renderer.gl, () => app.render());
  await postScreenshot();
  const pages = placed.flatMap(({ bar }) => [...bar.rig.pixiTextures.values()].flat()).map((texture) => texture.source);
  // The page's own texture listens, and so does the renderer.
  if (pages.some((page) => page.listenerCount("resize") > 2)) throw new Error("bars listen to a page");
  if (app.stage.children[0].getLocalBounds().width !== placed[0].bar.width) throw new Error("wrong bounds");
  placed.forEach(({ bar }) => bar.rig.destroy());
  if (!pages.every((page) => page.destroyed)) throw new Error("a destroyed rig kept a texture");
  if (countDrawCalls(app.renderer.gl, () => app.render()) > 0) throw new Error("a destroyed rig still draws");
  return drawCalls;
}

async function drawInPhaser(type) {
  const Phaser = (await import("./phaser.js")).P;
  const scene = await new Promise((resolve) => {
    const { width, height } = canvas;
    const render = { preserveDrawingBuffer: true };
    const create = function () {
      resolve(this);
    };
    new Phaser.Game({ type: Phaser[type], canvas, width, height, backgroundColor: GREY, render, scene: { create } });
  });
  const game = scene.game;
  // A camera that has moved must carry the bars along.
  scene.cameras.main.setScroll(30, 20);
  const restore = addInOtherMode(({ bar, x, y, scale, alpha }) => {
    bar.phaser(scene, x + 30, y + 20).setScale(scale).setAlpha(alpha);
  });
  const doomed = placed.map(({ bar }) => bar.phaser(scene));
  game.loop.stop();
  game.step(0, 0);
  doomed.forEach((container) => container.destroy());
  await reloadRigs();
  restore();
  const drawCalls = game.renderer.gl ? countDrawCalls(game.renderer.gl, () => game.step(0, 0)) : game.step(0, 0);
  await postScreenshot();
  const first = scene.children.first;
  if (first.getBounds().width !== placed[0].bar.width * first.scaleX) throw new Error("wrong bounds");
  placed.forEach(({ bar }) => bar.rig.destroy());
  game.step(0, 0);
  if (scene.textures.getTextureKeys().some((key) => key.startsWith("retrobar"))) throw new Error("a texture was kept");
  return drawCalls;
}

/** An engine's objects must go on with the new textures, since the old ones are freed. */
async function reloadRigs() {
  for (const used of new Set(placed.map(({ bar }) => bar.rig))) {
    await used.reload(used.address ?? used.data, { pages: used.pageAddresses });
  }
}

async function postScreenshot() {
  await fetch("screenshot.png", { method: "POST", body: await new Promise((resolve) => canvas.toBlob(resolve)) });
}

/** An engine's object must follow its bar, so each is made in the other mode. Returns a function that switches back. */
function addInOtherMode(add) {
  const toggle = () => placed.forEach(({ bar }) => (bar.indeterminate = !bar.indeterminate));
  toggle();
  placed.forEach(add);
  return toggle;
}

function countDrawCalls(gl, render) {
  let count = 0;
  for (const name of ["drawArrays", "drawElements"]) {
    const draw = Object.getPrototypeOf(gl)[name].bind(gl);
    gl[name] = (...values) => draw(...values, count++);
  }
  render();
  return count;
}

const answers = [];
async function play() {
  for (const line of (await (await fetch("job.txt")).text()).split("\n")) {
    const [name, ...words] = line.split("\t");
    try {
      answers.push((await commands[name](...words)) ?? "");
    } catch (error) {
      answers.push(error.message);
    }
  }
  answers.push((await engines[engine]()) ?? "");
}

play()
  .catch((error) => answers.push(`${error.message}\n${error.stack}`))
  .then(() => fetch("log.txt", { method: "POST", body: log.join("\n") }))
  .then(() => fetch("answers.txt", { method: "POST", body: answers.join("\n") }));
