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
  bar: (name) => void (bar = rig.bar(name)),
  set: (value, duration, curve, of) => bar.set(parse(value), { duration: parse(duration), curve, of }),
  follow: (value) => bar.follow(parse(value)),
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
    const before = bar.quads();
    bar.advance(1 / 60);
    bar.set(bar.get());
    return bar.quads() === before ? 0 : 1;
  },
};

const engines = {
  canvas() {
    const context = canvas.getContext("2d");
    context.fillStyle = `#${GREY.toString(16)}`;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const { bar, x, y, scale, alpha } of placed) {
      context.setTransform(scale, 0, 0, scale, x, y);
      context.globalAlpha = alpha;
      bar.draw(context);
    }
  },

  async pixi() {
    const PIXI = new Function(`${await (await fetch("pixi.js")).text()}; return PIXI;`)();
    const { width, height } = canvas;
    const app = new PIXI.Application();
    await app.init({ canvas, width, height, background: GREY, preserveDrawingBuffer: true, autoStart: false });
    const restore = addInOtherMode(({ bar, x, y, scale, alpha }) => {
      Object.assign(app.stage.addChild(bar.pixi(PIXI)), { x, y, alpha }).scale.set(scale);
    });
    app.render();
    restore();
    const drawCalls = countDrawCalls(app.renderer.gl, () => app.render());
    // PixiJS copies a page's listeners whenever a sprite leaves it, so one for each sprite would make frames quadratic.
    const pages = placed.flatMap(({ bar }) => [...bar.rig.pixiSources.values()].flat());
    const listeners = Math.max(...pages.map((page) => page.listenerCount("resize")));
    return listeners > 1 ? `${drawCalls}, with ${listeners} listeners on a page,` : drawCalls;
  },

  async phaser() {
    const Phaser = (await import("./phaser.js")).P;
    const scene = await new Promise((resolve) => {
      const { width, height } = canvas;
      const render = { preserveDrawingBuffer: true };
      const create = function () {
        resolve(this);
      };
      new Phaser.Game({ type: Phaser.WEBGL, canvas, width, height, backgroundColor: GREY, render, scene: { create } });
    });
    const restore = addInOtherMode(({ bar, x, y, scale, alpha }) => {
      bar.phaser(scene, x, y).setScale(scale).setAlpha(alpha);
    });
    scene.game.loop.stop();
    scene.game.step(0, 0);
    restore();
    return countDrawCalls(scene.game.renderer.gl, () => scene.game.step(0, 0));
  },
};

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
    const draw = gl[name].bind(gl);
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
  await fetch("screenshot.png", { method: "POST", body: await new Promise((resolve) => canvas.toBlob(resolve)) });
}

play()
  .catch((error) => answers.push(error.stack))
  .then(() => fetch("log.txt", { method: "POST", body: log.join("\n") }))
  .then(() => fetch("answers.txt", { method: "POST", body: answers.join("\n") }));
