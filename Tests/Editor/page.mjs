// What the tests of the editor's page share.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Browser, until } from "./browser.mjs";
import { Editor } from "./editor.mjs";

export const browser = new Browser();
after(() => browser.close());

export const named = path => `[name="${path}"]`;
export const row = name => `[role=treeitem][aria-label="${name}"]`;
export const scene = keys => JSON.stringify({ version: 1, size: [100, 20], ...keys });

/**
 * Runs a test on a page that edits bar.json, which holds `content` if there is any. A failure leaves a picture in the
 * folder that the variable SCREENSHOTS names.
 */
export function testPage(title, content, body) {
  test(title, async () => {
    const editor = new Editor(content ? { "bar.json": content } : {});
    const page = await browser.newPage();
    try {
      await editor.start();
      await page.call("Emulation.setEmulatedMedia", {
        features: [{ name: "prefers-reduced-motion", value: "reduce" }],
      });
      await editor.show(page);
      await body(page, editor);
      assert.deepEqual(
        page.errors.filter(error => !error.includes("ERR_CONNECTION")),
        [],
      );
    } catch (failure) {
      console.error(page.errors, await page.read("#messages"));
      if (process.env.SCREENSHOTS)
        writeFileSync(join(process.env.SCREENSHOTS, `${title.slice(0, 40)}.png`), await page.screenshot());
      throw failure;
    } finally {
      await page.close();
      await editor.remove();
    }
  });
}

/** Waits until `read` gives what is expected, and if it never does, shows the difference. */
export async function becomes(read, expected) {
  await until(async () => isDeepStrictEqual(await read(), expected)).catch(async () =>
    assert.deepEqual(await read(), expected),
  );
}

export const textOf = page => page.read("#text", "value");
export const documentOf = async page => JSON.parse(await textOf(page));
export const rowsOf = page =>
  page.run(() =>
    [...document.querySelectorAll("[role=treeitem]")].map(each => "-".repeat(each.ariaLevel - 1) + each.ariaLabel),
  );

/** The canvas's bytes, read from a copy so that the page's own stays as it is. */
export function pixelsOf(page, area = []) {
  return page.run(area => {
    const picture = document.querySelector("#picture");
    const copy = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    copy.drawImage(picture, 0, 0);
    return [...copy.getImageData(...(area.length ? area : [0, 0, picture.width, picture.height])).data];
  }, area);
}

/** The colour in the middle of a pixel of the exported picture, which the canvas may show in more detail. */
export async function colorAt(page, x, y) {
  const detail = await page.run(
    () => document.querySelector("#picture").width / parseInt(document.querySelector("#size").textContent),
  );
  return pixelsOf(page, [Math.floor((x + 0.5) * detail), Math.floor((y + 0.5) * detail), 1, 1]);
}

/** Drags an element by so many points of the scene. */
export async function dragBy(page, selector, x, y, beforeRelease) {
  const zoom = (await page.read("#picture", "clientWidth")) / (await documentOf(page)).size[0];
  const from = await page.pointIn(selector);
  await page.drag(from, { x: from.x + x * zoom, y: from.y + y * zoom }, beforeRelease);
}

/** Sets a slider with the keyboard, in hundredths. */
export async function slide(page, selector, steps) {
  await page.focus(selector);
  await page.press("Home", ...Array(Math.floor(steps / 10)).fill("PageUp"), ...Array(steps % 10).fill("ArrowRight"));
  await becomes(() => page.read(selector, "valueAsNumber"), steps / 100);
  await page.rest();
}

export async function save(page) {
  await page.press("Control+s");
  await page.waitFor("body:not(.busy)");
  assert.equal(await page.read("#status"), "Saved");
}

export async function addLayer(page, kind) {
  await page.click("#add");
  await page.click(`[data-kind=${kind}]`);
  await page.waitFor("body:not(.busy)");
}
