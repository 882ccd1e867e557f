// Picking, dragging and zooming in the picture.
import assert from "node:assert/strict";
import { becomes, colorAt, documentOf, dragBy, row, rowsOf, scene, slide, testPage } from "./page.mjs";

const red = [255, 0, 0, 255];
const clear = [0, 0, 0, 0];
const back = { kind: "color", name: "back", color: "white" };
const box = { kind: "color", name: "box", color: "red", frame: [10, 5, 20, 10] };
const boxOf = async page => (await documentOf(page)).layers[1];

for (const [keys, start, moved, sized] of [
  [{}, [20, 10], [16, 7, 20, 10], [16, 7, 24, 13]],
  [{ direction: "up", size: [30, 110], margin: 5, scale: 2 }, [15, 85], [8, 11, 20, 10], [5, 11, 23, 14]],
]) {
  testPage(
    `a layer is picked, moved and sized: ${JSON.stringify(keys)}`,
    scene({ ...keys, layers: [back, box] }),
    async page => {
      const { size } = await documentOf(page);
      await page.click("#picture", 0.7, 0.2);
      await page.waitFor(`${row("back")}[aria-selected=true]`);
      await page.click("#picture", start[0] / size[0], start[1] / size[1]);
      await page.waitFor(`${row("box")}[aria-selected=true]`);
      await dragBy(page, "#outline", 6, 2);
      await becomes(() => boxOf(page), { ...box, frame: moved });
      const scale = keys.scale ?? 1;
      await becomes(() => colorAt(page, (start[0] + 8) * scale, (start[1] + 6) * scale), red);
      await dragBy(page, "[data-edges=se]", 4, 3);
      await becomes(async () => (await boxOf(page)).frame, sized);
      await page.press("ArrowRight", "ArrowRight");
      await becomes(async () => (await boxOf(page)).frame[keys.direction ? 1 : 0], sized[keys.direction ? 1 : 0] + 2);
      await page.press("Control+z", "Control+z", "Control+z", "Control+z");
      await becomes(() => boxOf(page), box);
    },
  );
}

const turned = [
  {
    kind: "group",
    transform: { scale: 2, pivot: [0, 0] },
    layers: [{ kind: "color", name: "box", color: "red", frame: [10, 20, 20, 10], transform: { rotate: 90 } }],
  },
];

testPage("a turned layer is grasped where it shows", scene({ size: [100, 100], layers: turned }), async page => {
  const zoom = (await page.read("#picture", "clientWidth")) / 100;
  const outline = () =>
    page.run(zoom => {
      const [box, picture] = ["#outline", "#picture"].map(id => document.querySelector(id).getBoundingClientRect());
      return [box.x - picture.x, box.y - picture.y, box.width, box.height].map(length => Math.round(length / zoom));
    }, zoom);
  await page.click("#picture", 0.4, 0.35);
  await becomes(outline, [30, 30, 20, 40]);
  await dragBy(page, "#outline", 8, 0);
  await becomes(outline, [38, 30, 20, 40]);
  // Its right end now points down.
  await dragBy(page, "[data-edges=e]", 0, 12);
  await becomes(outline, [38, 30, 20, 52]);
  assert.deepEqual((await documentOf(page)).layers[0].layers[0].frame, [11, 23, 26, 10]);
  // The handle that turns is on its right, and goes to above its middle.
  const middle = await page.pointIn("#outline");
  await page.drag(await page.pointIn("#turn"), { x: middle.x, y: middle.y - 100 });
  await becomes(outline, [22, 46, 52, 20]);
  assert.deepEqual((await documentOf(page)).layers[0].layers[0].transform, { rotate: 0 });
});

const level = { kind: "color", name: "level", color: "red", within: "fill" };

testPage("a dragged fill goes on filling, and Escape cancels a drag", scene({ layers: [back, level] }), async page => {
  await page.click(row("level"));
  await dragBy(page, "[data-edges=n]", 0, 4);
  await page.press("ArrowRight");
  const dragged = { ...level, inset: [4, -1, 0, 1] };
  await becomes(() => boxOf(page), dragged);
  await dragBy(page, "#outline", 9, 0, async () => {
    await becomes(async () => (await boxOf(page)).inset, [4, -10, 0, 10]);
    await page.press("Escape");
  });
  await becomes(() => boxOf(page), dragged);
  await slide(page, "#value", 90);
  await becomes(() => colorAt(page, 88, 10), red);
});

testPage(
  "a layer sticks to the fill's tip or the bar's end, at any length",
  scene({ layers: [back, box] }),
  async page => {
    await page.click(row("box"));
    await page.click("[data-attach=tip]");
    await page.click("#offer");
    await becomes(async () => (await documentOf(page)).margin, [0, 10, 0, 10]);
    assert.equal((await documentOf(page)).snapToPixels, true);
    await dragBy(page, "#outline", 5, 0);
    await slide(page, "#value", 20);
    await becomes(() => colorAt(page, 44, 10), red);
    assert.notDeepEqual(await colorAt(page, 24, 10), red);
    await page.click("[data-attach=end]");
    await page.waitFor("[data-attach=end][aria-pressed=true]");
    await dragBy(page, "#length", -5, 0);
    await becomes(() => colorAt(page, 16, 10), red);
    assert.deepEqual((await documentOf(page)).size, [120, 20]);
    await page.click("#keep-length");
    await becomes(async () => (await documentOf(page)).size, [110, 20]);
  },
);

testPage("a layer that is dragged beside the bar is offered room", scene({ layers: [back, box] }), async page => {
  await page.click(row("box"));
  await dragBy(page, "#outline", 0, -17);
  await page.click("#offer");
  await becomes(async () => (await documentOf(page)).size, [100, 32]);
  await becomes(() => colorAt(page, 20, 1), red);
  assert.deepEqual(await colorAt(page, 50, 1), clear);
});

const labelled = scene({ layers: [back, box, { kind: "label", font: "5x7", alignment: "right" }] });

testPage("a second click picks what draws beneath, and the tree's keys work", labelled, async page => {
  for (const name of ["box", "back", "box"]) {
    await page.click("#picture", 0.2, 0.5);
    await page.waitFor(`${row(name)}[aria-selected=true]`);
  }
  await page.press("Control+d");
  await becomes(() => rowsOf(page), ["label", "box2", "box", "back"]);
  await page.press("Control+c", "Delete");
  await becomes(() => rowsOf(page), ["label", "box", "back"]);
  await page.press("Control+v", "Control+v");
  await becomes(() => rowsOf(page), ["label", "box3", "box2", "box", "back"]);
});

for (const [keys, pixels] of [
  [{}, 1200],
  [{ antialias: false }, 100],
]) {
  testPage(
    `the wheel zooms, with more pixels unless it is pixel art: ${JSON.stringify(keys)}`,
    scene(keys),
    async page => {
      await page.click('#zoom [value="8"] + span');
      const point = await page.pointIn("#stage");
      await page.call("Input.dispatchMouseEvent", { type: "mouseWheel", ...point, deltaX: 0, deltaY: -120 });
      await becomes(() => page.read("#picture", "clientWidth"), 1200);
      await becomes(() => page.read("#picture", "width"), pixels);
    },
  );
}
