// The page of speed.py. It times the JavaScript of whole frames: the game's calls, the player and the engine's `render`.
/* global PIXI */
import { loadRig } from "./retrobar-rig.js";

/** For each size of crowd, the frames that are timed. As many go before them, to warm up.
 * They end before the shimmer of `classic` does, which is its costliest time. */
const FRAME_COUNTS = new Map([[1000, 40], [10000, 6]]);
const post = (name, body) => fetch(name, { method: "POST", body: JSON.stringify(body) });
/** Each bar falls steadily and is then refilled, so that its trail moves too. */
const valueOf = (index, frame) => 1 - ((index * 0.37 + frame / 90) % 1);

/** It lies outside the canvas, since only JavaScript is timed and this GPU may be an emulated one. */
function makeStage() {
  return new PIXI.Container({ x: 1000 });
}

function place(stage, object, index) {
  stage.addChild(object).position.set((index % 100) * 30, Math.floor(index / 100) * 10);
}

/** A track, a trail and a fill, as a game would make them by hand. */
function makeSprites(count) {
  const stage = makeStage();
  const bars = Array.from({ length: count }, (_, index) => {
    const bar = new PIXI.Container();
    for (let layer = 0; layer < 3; layer++) bar.addChild(new PIXI.Sprite(PIXI.Texture.WHITE)).scale.set(22, 6);
    place(stage, bar, index);
    return bar.children;
  });
  const move = (frame) => {
    for (let index = 0; index < count; index++) {
      bars[index][1].scale.x = 22 * valueOf(index, frame - 20);
      bars[index][2].scale.x = 22 * valueOf(index, frame);
    }
  };
  return { stage, move };
}

function makeBars(rig, name, count) {
  const stage = makeStage();
  const bars = Array.from({ length: count }, () => rig.bar(name));
  bars.forEach((bar, index) => place(stage, bar.pixi(PIXI), index));
  const move = (frame) => {
    for (let index = 0; index < count; index++) {
      bars[index].set(valueOf(index, frame));
      bars[index].advance(1 / 60);
    }
  };
  const rest = () => {
    for (let index = 0; index < count; index++) bars[index].advance(1);
  };
  return { stage, move, rest, bars };
}

/** The median milliseconds of a frame of each contender. They take turns, so that a busy machine slows all alike. */
async function time(renderer, contenders, frameCount) {
  const times = contenders.map(() => []);
  const pixel = new Uint8Array(4);
  for (let frame = 0; frame < 2 * frameCount; frame++) {
    contenders.forEach(({ stage, move }, index) => {
      const start = performance.now();
      move(frame);
      renderer.render(stage);
      times[index].push(performance.now() - start);
      // Waits for the GPU, whose time does not count.
      renderer.gl.readPixels(0, 0, 1, 1, renderer.gl.RGBA, renderer.gl.UNSIGNED_BYTE, pixel);
    });
  }
  // The server gives up on a page that is silent for long.
  await post("alive.json", true);
  return times.map((list) => list.slice(frameCount).sort((a, b) => a - b)[frameCount / 2]);
}

async function measure() {
  const rig = await loadRig("crowd.json");
  const renderer = await PIXI.autoDetectRenderer({ width: 16, height: 16, preference: "webgl" });
  const rows = [];
  for (const [count, frameCount] of FRAME_COUNTS) {
    for (const name of Object.keys(rig.data.bars)) {
      const plain = makeSprites(count);
      const crowd = makeBars(rig, name, count);
      const [sprites, moving] = await time(renderer, [plain, crowd], frameCount);
      const quads = crowd.bars.reduce((sum, bar) => sum + bar.quads({ tinted: true }).length, 0) / count;
      const [still] = await time(renderer, [{ stage: crowd.stage, move: crowd.rest }], 6);
      rows.push({ name, count, quads, moving, still, sprites });
      plain.stage.destroy({ children: true });
      crowd.stage.destroy({ children: true });
    }
  }
  return rows;
}

measure()
  .catch((error) => error.stack)
  .then((result) => post("times.json", result));
