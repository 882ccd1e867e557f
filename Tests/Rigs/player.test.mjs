// The JavaScript player with no engine: beside the Swift player's script, and on a small rig that is written by hand.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { setImmediate as nextTask } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
let Rig;

before(async () => {
  // Older versions of Node take a `.js` file for CommonJS.
  const source = `${read("Sources/RetroRigs/Players/retrobar-rig.js")}//# sourceURL=retrobar-rig.js`;
  Rig = (await import(`data:text/javascript,${encodeURIComponent(source)}`)).Rig;
});

const RIG = {
  rig: 2,
  pages: ["page.png"],
  bars: {
    hp: {
      size: [200, 20],
      smooth: false,
      zoom: 2,
      lengths: [80, 400],
      recolors: true,
      tinted: true,
      values: {
        buffer: 0,
        echo: { delay: 0.5, duration: 0.25, curve: [0, 1] },
        hit: { lasts: 0.2, on: "falls", start: 0 },
        full: { lasts: 0.5, on: "fills", start: 0 },
        status: { states: ["normal", "poisoned"], start: 0 },
        total: { sum: [["value", 1], ["values.buffer", 1]] },
      },
      formulas: [
        ["input", "length"], ["input", "value"], ["*", 0, 1], ["+", 0], ["+", 10],
        ["input", "red"], ["input", "green"], ["input", "blue"], ["input", "values.total"], ["*", 0, 8],
      ],
      frames: { fill: [3, 3, 2, 4], total: [3, 3, 9, 4] },
      draw: [{ tint: [5, 6, 7], of: [[0, 1, 1, 1, 10, 0, 0, 0, 10, 1, 3, 2]] }],
    },
    spinner: {
      size: [8, 8],
      smooth: true,
      indeterminate: "untilValue",
      fixed: "the layer 'arc' is round",
      uncolored: "it has a palette",
      values: {},
      formulas: [["input", "indeterminate"], ["input", "time"], ["*", 0, 1]],
      draw: [{ by: 2, at: [0, 1], steps: [[[0, 0, 0, 8, 8, 0, 0, 8, 8]], [[0, 8, 0, 8, 8, 0, 0, 8, 8]]] }],
    },
  },
};
const TINTED = { tinted: true };
const TURNED = { turned: true };
const makeBar = (name = "hp") => new Rig(RIG, [{}]).bar(name);

test("it gives the Swift player's quads", () => {
  const data = JSON.parse(read("Fixtures/rigs/format-2/hud.rig"));
  const rig = new Rig(data, data.pages);
  let bar;
  let checkCount = 0;
  const calls = {
    bar: (name) => (bar = rig.bar(name)),
    set: (value, duration, curve, of) => bar.set(value, { duration, curve, of: of ?? undefined }),
    color: (color) => (bar.color = color),
    indeterminate: (isOn) => (bar.indeterminate = isOn),
  };
  JSON.parse(read("Fixtures/rigs/format-2/script.txt")).forEach(([name, ...words], line) => {
    if (name !== "quads") {
      if (calls[name]) calls[name](...words);
      else bar[name](...words);
      return;
    }
    const quads = bar.quads(TURNED);
    const place = `entry ${line}, of '${bar.design.name}'`;
    words[0].forEach((expected, index) => {
      const isNear = expected.every((number, at) => Math.abs(quads[index]?.[at] - number) <= 0.01);
      assert.ok(isNear, `${place}: quad ${index} is [${quads[index]}], and should be [${expected}]`);
    });
    assert.equal(quads.length, words[0].length, place);
    checkCount++;
  });
  assert.ok(checkCount > 0);
});

test("a length is rounded to the zoom's grid, and clamped", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const bar = makeBar();
  bar.set(0.5);
  for (const [pixels, width] of [[120.9, 120], [121, 122], [NaN, 122], [-5, 80], [Infinity, 400]]) {
    bar.resize(pixels);
    assert.deepEqual([bar.width, bar.height], [width, 20]);
    assert.deepEqual(bar.frame("fill"), { x: 0, y: 0, width: width / 2, height: 20 });
    assert.equal(bar.quads(TINTED)[0][7], width / 2);
  }
  assert.equal(warn.mock.callCount(), 1);
});

test("a colour has several forms", (context) => {
  context.mock.method(console, "warn", () => {});
  const bar = makeBar();
  bar.set(1);
  const tint = () => bar.quads(TINTED)[0].slice(10);
  for (const color of ["#ff3300", "#F30", "#f30f", "#ff3300ff", 0xff3300, [1, 0.2, 0], [7, 0.2, -1]]) {
    bar.color = color;
    assert.deepEqual(tint(), [1, 0.2, 0], String(color));
    bar.color = [NaN, 0, 0];
    assert.equal(bar.color, color);
    bar.color = null;
    assert.deepEqual(tint(), [-1, -1, -1]);
  }
});

test("a wrong call says what to do", () => {
  const hp = makeBar();
  const spinner = makeBar("spinner");
  const old = new Rig(JSON.parse(read("Fixtures/rigs/stored.rig")), [{}, {}]).bar("sample");
  for (const [call, message] of [
    [() => hp.set(0.5, 0.3), /\{ duration: 0.3 \}/],
    [() => hp.follow(0.5, "buffer"), /\{ of: "buffer" \}/],
    [() => hp.set(1, { of: "total" }), /'total' is a sum/],
    [() => hp.set(1, { of: "status" }), /takes a state/],
    [() => hp.state("status", "asleep"), /unknown state 'asleep'; there is: normal, poisoned/],
    [() => hp.state("hit", "normal"), /'hit' has no states/],
    [() => hp.trigger("buffer"), /'buffer' is not an effect/],
    [() => hp.frame("tip"), /unknown frame 'tip'; there is: fill/],
    [() => hp.quads(), /quads\(\{ tinted: true \}\)/],
    [() => (hp.color = "#ff330080"), /not an opaque colour/],
    [() => (hp.color = "crimson"), /write "#e01030"/],
    [() => spinner.resize(100), /the layer 'arc' is round/],
    [() => (spinner.color = "#f30"), /it has a palette/],
    [() => old.resize(100), /format 1; export it again/],
  ]) {
    assert.throws(call, message);
  }
});

test("`done` is called once, when the followers too are at rest", () => {
  const bar = makeBar();
  const calls = [];
  const done = (name) => (arrived) => calls.push([name, arrived, bar.time]);
  bar.set(0.5, { duration: 0.25, done: done("interrupted") });
  bar.set(1, { duration: 0.25, done: done("first") });
  bar.set(1, { duration: 0.25, done: done("repeated") });
  bar.set(1, { duration: 0.5, of: "buffer", done: done("named") });
  bar.advance(0.25);
  assert.equal(calls.length, 1);
  bar.advance(10);
  bar.advance(10);
  assert.deepEqual(calls, [
    ["interrupted", false, 0], ["named", true, 0.5], ["first", true, 0.75], ["repeated", true, 0.75],
  ]);
});

test("a `done` that starts again keeps time, and cannot hang a frame", () => {
  const spinner = makeBar("spinner");
  let lapCount = 0;
  const lap = () => {
    spinner.set(0);
    spinner.set(1, { duration: 1, curve: "linear", done: () => lap(lapCount++) });
  };
  lap();
  spinner.advance(3.25);
  assert.deepEqual([lapCount, spinner.get()], [3, 0.25]);

  const bar = makeBar("spinner");
  let flipCount = 0;
  const flip = () => bar.set(++flipCount % 2, { done: flip });
  flip();
  bar.advance(1);
  assert.equal(flipCount, 2);
});

test("an effect waits for an arrival, unless another step comes first", () => {
  const bars = [makeBar(), makeBar()];
  for (const bar of bars) {
    bar.set(1, { duration: 1 });
    bar.advance(0.5);
  }
  bars[1].set(0.9);
  for (const bar of bars) bar.advance(0.75);
  assert.deepEqual(bars.map((bar) => bar.get("full")), [0.5, 0]);
});

test("a slide pads or repeats between whole pixels, and a quad is cut to the picture", () => {
  const window = [0, 100, 0, 10, 4, 0, 0, 30, 4];
  const spans = (item) => {
    const data = { size: [30, 4], smooth: true, values: {}, formulas: [["+", 5.5], ["+", 25.5]], draw: [item] };
    const bar = new Rig({ ...RIG, bars: { data } }, [{}]).bar("data");
    return bar.quads().map((quad) => [quad[1], quad[3], quad[5], quad[7]]);
  };
  const middle = [100.25, 10, 6, 20];
  const slide = (beyond) => spans({ slide: [0, 1], beyond, of: [window] });
  assert.deepEqual(slide("clear"), [middle]);
  assert.deepEqual(slide("pad"), [[100, 1, 0, 6], middle, [109, 1, 26, 4]]);
  assert.deepEqual(slide("repeat"), [[107.25, 3, 0, 6], middle, [100.25, 2, 26, 4]]);
  assert.deepEqual(spans([0, 100, 0, 20, 4, -4, 0, 40, 4]), [[102, 15, 0, 30]]);
});

test("under a marquee, a sum leaves out the main value", () => {
  const bar = makeBar();
  bar.set(0.5);
  bar.set(0.25, { of: "buffer" });
  assert.equal(bar.frame("total").width, 150);
  bar.indeterminate = true;
  assert.equal(bar.frame("total").width, 50);
});

test("`follow` moves a named value", () => {
  const bar = makeBar();
  bar.follow(0.5, { of: "buffer" });
  bar.advance(0.125);
  assert.deepEqual([bar.get(), bar.get("buffer"), bar.get("total")], [0, 0.25, 0.25]);
});

test("only a marquee that waits for a value ends with one", () => {
  const waiting = makeBar("spinner");
  waiting.set(0.5);
  const chosen = makeBar("spinner");
  chosen.indeterminate = true;
  chosen.set(0.5);
  assert.deepEqual([waiting.indeterminate, chosen.indeterminate], [false, true]);
});

test("the quads are the same array until the picture changes, and a still bar works nothing out", (context) => {
  const bar = makeBar("spinner");
  const first = bar.quads();
  assert.deepEqual(first, [[0, 0, 0, 8, 8, 0, 0, 8, 8, 1]]);
  bar.advance(0.5);
  assert.equal(bar.quads(), first);
  bar.advance(0.5);
  assert.equal(bar.quads()[0][1], 8);
  bar.set(1);
  bar.quads();
  const work = [context.mock.method(bar.design.tracer, "trace"), context.mock.method(bar.playback, "sample")];
  bar.set(1);
  bar.advance(1);
  bar.quads();
  assert.deepEqual(work.map((method) => method.mock.callCount()), [0, 0]);
});

test("a value's steps take constant room, with or without `advance`", () => {
  for (const seconds of [0, 1 / 60]) {
    const bar = makeBar();
    bar.advance(1);
    for (let call = 0; call < 50000; call++) {
      bar.set((call % 7) / 7, { duration: 0.1 });
      bar.advance(seconds);
    }
    // The follower's delay holds 30 frames' steps, of 6 numbers each.
    assert.ok(bar.playback.values.every((value) => value.steps.length < 500), `at ${seconds} s a call`);
  }
});

test("a canvas keeps its tinted pieces, but not too many", (context) => {
  let paintCount = 0;
  const getTransform = () => ({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 });
  const pen = { getTransform, drawImage() {}, fillRect: () => paintCount++ };
  const canvases = [];
  const createElement = () => canvases[canvases.push({ getContext: () => pen }) - 1];
  global.document = { createElement };
  context.after(() => delete global.document);
  const bar = makeBar();
  bar.set(1);
  for (let color = 0; color < 10000; color++) {
    bar.color = color;
    bar.draw(pen);
    bar.draw(pen);
  }
  assert.equal(paintCount, 10000);
  assert.ok(canvases.length < 2100, `${canvases.length} canvases`);
  bar.rig.destroy();
  assert.ok(canvases.every((canvas) => canvas.width === 0));
});

test("a destroyed rig's bars draw nothing", () => {
  const bar = makeBar("spinner");
  assert.equal(bar.quads().length, 1);
  bar.rig.destroy();
  assert.deepEqual(bar.quads(), []);
  assert.throws(() => bar.rig.bar("hp"), /destroyed/);
});

test("a turn comes before a move, is not cut, and must be asked for", () => {
  const needle = { turn: [0, 1], x: 2, y: 2, of: [[0, 1, 1, 30, 2, 1, -1, 30, 2]] };
  const formulas = [["+", 0.6], ["+", 0.8], ["+", 5]];
  const data = { size: [20, 20], zoom: 2, smooth: true, turned: true, values: {}, formulas, draw: [needle] };
  const bar = new Rig({ ...RIG, bars: { data } }, [{}]).bar("data");
  assert.deepEqual(bar.quads(TURNED), [[0, 1, 1, 30, 2, 12.8, 10.4, 60, 4, 1, 1, 1, 1, 0.6, 0.8]]);
  for (const options of [undefined, TINTED]) assert.throws(() => bar.quads(options), /quads\(\{ turned: true \}\)/);
  assert.deepEqual(makeBar("spinner").quads(TURNED)[0].slice(9), [1, 1, 1, 1, 1, 0]);
});

test("a picture lasts at least as long as `timeAtRest` says", () => {
  let restCount = 0;
  for (const file of ["format-2/hud.rig", "stored.rig"]) {
    const data = JSON.parse(read(`Fixtures/rigs/${file}`));
    const rig = new Rig(data, data.pages);
    for (const name of Object.keys(data.bars)) {
      const bar = rig.bar(name);
      bar.set(0.6);
      for (let round = 0; round < 400; round++) {
        bar.indeterminate = round >= 200 && data.bars[name].marquee !== false;
        bar.advance(0.0137);
        const seconds = Math.min(bar.timeAtRest(), 10);
        const quads = bar.quads(TURNED);
        for (let part = 0; part < 8; part++) {
          bar.advance(seconds / 8.001);
          assert.equal(bar.quads(TURNED), quads, `'${name}' at ${bar.time}`);
        }
        if (seconds > 0.05 && seconds < 10) restCount++;
      }
    }
  }
  assert.ok(restCount > 100, `${restCount} rests`);
});

/** A copy of RIG in which `edit` has changed the bar "hp". Its pages load without a browser. */
function editedRig(context, edit = () => {}) {
  global.document = { baseURI: "file:///" };
  context.after(() => delete global.document);
  const data = { ...JSON.parse(JSON.stringify(RIG)), pages: [] };
  edit(data.bars.hp, data);
  return data;
}

test("after a reload, a bar goes on with all that was set", async (context) => {
  const bar = makeBar();
  const untouched = bar.rig.bar("hp");
  const calls = [];
  bar.resize(390);
  bar.color = "#f30";
  bar.indeterminate = true;
  bar.state("status", "poisoned");
  bar.set(1, { duration: 1, curve: "linear", done: (arrived) => calls.push(["main", arrived]) });
  bar.set(1, { duration: 1, of: "buffer", done: (arrived) => calls.push(["buffer", arrived]) });
  bar.advance(0.25);
  await bar.rig.reload(editedRig(context, (hp) => {
    const status = { states: ["frozen", "poisoned", "normal"], start: 1 };
    Object.assign(hp, { size: [100, 30], lengths: [80, 300], values: { total: 0.5, status } });
  }));
  assert.deepEqual([bar.width, bar.height, bar.indeterminate], [300, 30, true]);
  assert.deepEqual([bar.get("status"), bar.get()], [0.5, 0.25]);
  assert.deepEqual(bar.quads(TINTED)[0].slice(7), [75, 20, 1, 1, 0.2, 0]);
  assert.deepEqual([untouched.get("status"), untouched.get("total"), untouched.width], [1, 0.5, 100]);
  bar.advance(1);
  assert.deepEqual(calls, [["buffer", false], ["main", true]]);
  await bar.rig.reload(editedRig(context, (hp) => (hp.marquee = false)));
  assert.deepEqual([bar.indeterminate, bar.width, bar.get("status")], [false, 390, 1]);
});

test("a reload that fails changes nothing", async (context) => {
  const bar = makeBar();
  bar.set(0.5);
  const quads = bar.quads(TINTED);
  for (const [source, message] of [
    [undefined, /did not come from an address/],
    [editedRig(context, (hp, data) => (data.rig = 3)), /has format 3/],
    [editedRig(context, (hp, data) => delete data.bars.hp), /unknown bar 'hp'/],
    [editedRig(context, (hp) => hp.formulas.push(["sine", 0])), /unknown operation 'sine'/],
  ]) {
    await assert.rejects(bar.rig.reload(source), message);
    assert.equal(bar.quads(TINTED), quads);
    assert.equal(bar.rig.pages.length, 1);
  }
});

test("a slow reload does not undo a later one, nor revive a destroyed rig", async (context) => {
  const bar = makeBar();
  const sized = (width) => editedRig(context, (hp) => (hp.size = [width, 20]));
  const slow = sized(100);
  context.mock.method(global, "fetch", () => nextTask({ ok: true, json: async () => slow }));
  await Promise.all([bar.rig.reload("slow.json"), bar.rig.reload(sized(120))]);
  assert.equal(bar.width, 120);
  const reloading = bar.rig.reload(sized(140));
  bar.rig.destroy();
  await assert.rejects(reloading, /destroyed/);
});

test("a rig keeps no bar alive", async () => {
  setFlagsFromString("--expose-gc");
  const rig = new Rig(RIG, [{}]);
  const bar = new global.WeakRef(rig.bar("hp"));
  bar.deref().quads(TINTED);
  await nextTask();
  runInNewContext("gc")();
  assert.deepEqual([bar.deref(), rig.designs.size], [undefined, 1]);
});
