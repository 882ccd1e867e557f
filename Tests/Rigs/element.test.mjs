// The manual's page in Chromium, with what only the DevTools can do. element.py runs this in the page's folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { Browser, until } from "../Editor/browser.mjs";

const [address, tool] = process.argv.slice(2);
const report = { faults: [], pictures: {} };
let browser;
let page;

before(async () => {
  browser = new Browser();
  page = await browser.newPage();
  await page.resize(416, 300);
  await page.call("Emulation.setDefaultBackgroundColorOverride", { color: { r: 128, g: 128, b: 128 } });
  await page.call("Page.navigate", { url: `${address}/index.html` });
  await until(() => page.run(() => document.querySelectorAll("retro-bar")[1]?.rig?.data.rig));
});

after(async () => {
  writeFileSync("report.json", JSON.stringify(report));
  await browser.close();
});

const frames = () => page.run(async () => {
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
});

/** Saves what the screen shows of a bar, for element.py to compare with `render`. */
async function expectOnScreen(index, words) {
  await frames();
  const boxOf = (at) => document.querySelectorAll("retro-bar")[at].getBoundingClientRect().toJSON();
  const box = await page.run(boxOf, index);
  const { data } = await page.call("Page.captureScreenshot", { clip: { ...box, scale: 1 } });
  const name = `screen-${Object.keys(report.pictures).length}.png`;
  writeFileSync(name, data, "base64");
  report.pictures[name] = words;
}

test("a server can import the element", async () => {
  assert.equal(typeof (await import(`${process.cwd()}/retrobar-element.js`)).RetroBarElement, "function");
});

test("a screen reader gets each bar's name and value", async () => {
  const { nodes } = await page.call("Accessibility.getFullAXTree");
  const bars = nodes.filter((node) => node.role?.value === "progressbar").map(({ name, value, properties }) => {
    return [name.value, value?.value, properties.find((property) => property.name === "valuemax")?.value.value];
  });
  assert.deepEqual(bars[0], ["Health", 30, 120]);
  assert.deepEqual(bars.slice(1).map((bar) => bar.slice(0, 2)), [["Loading", undefined]]);
});

test("it follows the user's preference and the screen, and the manual's script reloads it", async () => {
  writeFileSync("counted.json", '{ "version": 1, "theme": "hero", "range": [0, 120] }');
  const hero = `${process.cwd()}/counted.json --value=0.25 --color=crimson`;
  await page.call("Emulation.setEmulatedMedia", { features: [{ name: "prefers-reduced-motion", value: "reduce" }] });
  await expectOnScreen(0, `${hero} --size=400x40`);
  await expectOnScreen(1, "classic --indeterminate --time=0 --size=400x20 --color=crimson");

  await page.resize(456, 300, 2);
  await until(() => page.run(() => document.querySelector("retro-bar").rig.data.pages[0] === "hud@2x.png"));
  await expectOnScreen(0, `${hero} --size=440x40 --scale=2`);

  await page.run(async () => void (await import("./reload.js")));
  execFileSync(tool, "rig hero classic --scale 1,2 --size 320x44 --recolor --no-marquee -o hud.png".split(" "));
  await until(() => page.run(() => document.querySelector("retro-bar").offsetHeight === 44));
  await expectOnScreen(0, `${hero} --size=440x44 --scale=2`);
  assert.deepEqual(page.errors.filter((error) => !/favicon|no marquee/.test(error)), []);
});
