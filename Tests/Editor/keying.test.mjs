// Stops, states, effects, and the first steps that add them.
import assert from "node:assert/strict";
import { until } from "./browser.mjs";
import { becomes, colorAt, documentOf, dragBy, named, pixelsOf, row, rowsOf, scene, slide, testPage } from "./page.mjs";

const box = { kind: "color", name: "box", color: "red", frame: [10, 5, 20, 10] };
const boxOf = async page => (await documentOf(page)).layers[0];
const stop = (track, index) => `[data-track="${track}"] [data-stop="${index}"]`;

testPage("a change sets a stop at the slider, and stops pass each other", scene({ layers: [box] }), async page => {
  const stops = async () => (await boxOf(page)).opacity.byValue.join(" ");
  await page.click(row("box"));
  await page.choose("#animate", "opacity value");
  await slide(page, "#value", 14);
  await page.fill(named("layers[0].opacity.byValue"), "0.2");
  await becomes(stops, "0,1 0.14,0.2 1,1");
  await slide(page, "#value", 57);
  await becomes(() => page.read(named("layers[0].opacity.byValue"), "value"), "0.6");
  await page.click('[aria-label="Add a stop to Opacity"]');
  await becomes(stops, "0,1 0.14,0.2 0.57,0.6 1,1");
  await page.drag(await page.pointIn(stop("opacity", 1)), await page.pointIn(".rail", 0.8));
  await becomes(stops, "0,1 0.57,0.6 0.8,0.2 1,1");
  await becomes(async () => (await colorAt(page, 20, 10))[3], 51);
  await page.press("Delete");
  await becomes(stops, "0,1 0.57,0.6 1,1");
  await page.click("summary");
  await page.fill(named("layers[0].opacity.byValue[0][0]"), "0.7");
  await becomes(stops, "0.57,0.6 0.7,1 1,1");
});

const keyedBox = {
  ...box,
  opacity: { byValue: [[0, 1]] },
  cornerRadius: { byValue: [[0, 1]], of: "shield" },
  color: { byState: { normal: "red" }, of: "status" },
};
const keyedScene = scene({ values: { shield: 0, status: { states: ["normal", "icy"] } }, layers: [keyedBox] });

testPage("a stop is set at the slider while the picture lags behind it", keyedScene, async page => {
  await page.click(row("box"));
  await page.run(() => {
    const send = window.fetch;
    window.fetch = (name, options) => (name === "frames" ? new Promise(() => {}) : send(name, options));
  });
  await slide(page, "#value", 14);
  await slide(page, "#value-shield", 30);
  await page.click("[data-state=icy]");
  await page.fill(named("layers[0].opacity.byValue"), "0");
  await page.fill(named("layers[0].cornerRadius.byValue"), "3");
  await page.fill(named("layers[0].color.byState"), "blue");
  await becomes(async () => (await boxOf(page)).color.byState, { normal: "red", icy: "blue" });
  assert.equal((await boxOf(page)).opacity.byValue.join(" "), "0,1 0.14,0");
  assert.equal((await boxOf(page)).cornerRadius.byValue.join(" "), "0,1 0.3,3");
});

testPage("a change that waits to be sent sets its stop where the slider was", keyedScene, async page => {
  await page.click(row("box"));
  await slide(page, "#value", 30);
  await page.run(() => {
    const send = window.fetch;
    const released = new Promise(resolve => (window.release = resolve));
    window.fetch = async (name, options) => {
      if (name === "change") await released;
      return send(name, options);
    };
  });
  await page.fill(named("layers[0].opacity.byValue"), "0.2");
  await page.focus("#value");
  await page.press("End");
  await page.run(() => window.release());
  await becomes(async () => (await boxOf(page)).opacity.byValue.join(" "), "0,1 0.3,0.2");
});

testPage("a handle sets a stop of a keyed scale", scene({ layers: [box] }), async page => {
  await page.click(row("box"));
  await page.choose("#animate", "transform.scale value");
  await slide(page, "#value", 100);
  await dragBy(page, "#outline [data-edges=e]", 5, 0);
  await becomes(async () => (await boxOf(page)).transform.scale.byValue.join(" "), "0,1 1,1.5,1");
  assert.deepEqual((await boxOf(page)).frame, box.frame);
});

testPage("a drag in the picture sets a stop by time", scene({ layers: [box] }), async page => {
  await page.click(row("box"));
  await page.choose("#animate", "transform.move time");
  await page.click(".rail", 0.4);
  await dragBy(page, "#outline", 30, 0);
  await becomes(async () => (await boxOf(page)).transform.move.byTime.join(" "), "0,0,0 0.5,30,0 1,0,0");
  assert.deepEqual((await boxOf(page)).frame, box.frame);
});

testPage(
  "a state is keyed, added and renamed, and an effect is fired",
  scene({ layers: [{ ...box, frame: null, within: "fill" }] }),
  async page => {
    await page.click("#add-state");
    await page.click('[aria-label="Add a state to status"]');
    await page.waitFor("[data-state=state][aria-pressed=true]");
    await page.click(row("box"));
    await page.choose('[data-menu="layers[0].color"]', "by status");
    await page.fill(named("layers[0].color.byState"), "blue");
    await becomes(() => colorAt(page, 20, 10), [0, 0, 255, 255]);
    await page.click("#scene");
    await page.click(named("values.status.states[2]"));
    await page.press("Control+a");
    await page.type("icy");
    await becomes(async () => (await boxOf(page)).color, { byState: { normal: "red", icy: "blue" }, of: "status" });
    await page.click("[data-state=normal]");
    await becomes(() => colorAt(page, 20, 10), [255, 0, 0, 255]);
    await page.click("#add-effect");
    // A new effect plays once by itself, and moves its slider meanwhile.
    await until(async () => Number(await page.read("#time", "max")) > 0);
    await becomes(() => page.read("#value-effect", "value"), "0");
    await slide(page, "#value-effect", 50);
    await page.click("[data-fire=effect]");
    await becomes(() => page.read("#value-effect", "value"), "0");
    await page.click("#time", 0);
    await becomes(() => page.read("#value-effect", "value"), "1");
  },
);

testPage("each first step is one click, and shows", null, async page => {
  await page.click("[data-theme=plain]");
  await page.click('#zoom [value="1"] + span');
  await becomes(() => page.read("#picture", "width"), 240);
  for (const step of ["shield", "counter", "border", "input"]) {
    const before = String(await pixelsOf(page));
    await page.click(`#add-${step}`);
    await until(async () => String(await pixelsOf(page)) !== before, step);
  }
  assert.deepEqual((await documentOf(page)).range, [0, 100]);
  await page.press(...Array(4).fill("Control+z"));
  await becomes(() => rowsOf(page), ["level", "well"]);
  // The trail plays a hit from 60% to 40% by itself, which the time slider can replay.
  await page.click("#add-trail");
  await becomes(() => page.read("#value-trail", "value"), "0.4");
  assert.deepEqual(await colorAt(page, 96, 12), [43, 47, 58, 255]);
  await page.click("#time", 0);
  await becomes(() => colorAt(page, 120, 12), [255, 182, 61, 255]);
  assert.equal(await page.read("#messages"), "");
});
