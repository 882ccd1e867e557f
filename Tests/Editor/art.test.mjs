// An artist's own pictures, fonts and palettes.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { until } from "./browser.mjs";
import { becomes, browser, colorAt, documentOf, named, row, rowsOf, save, scene, testPage } from "./page.mjs";

const heart = `<svg width="24" height="24" viewBox="0 0 24 24" fill="none" xmlns="http://www.w3.org/2000/svg">
<g clip-path="url(#clip0)"><path d="M12 22C-8 8 6-4 12 6c6-10 20 2 0 16z" fill="#FF00FF"/></g>
<defs><clipPath id="clip0"><rect width="24" height="24" fill="white"/></clipPath></defs></svg>`;
const magenta = [255, 0, 255, 255];
const sheet = {
  size: [160, 80],
  layers: [
    { kind: "path", frame: [10, 8, 140, 32], cornerRadius: 10, color: "#223", strokeWidth: 4, strokeColor: "gold" },
    { kind: "color", frame: [10, 50, 60, 20], cornerRadius: 5, color: "#c00000" },
  ],
};

/** Makes an art pack in a folder of its own. Returns a function that gives the path of each of its files. */
function makePack(editor) {
  editor.shell("mkdir pack");
  editor.write("pack/heart.svg", heart);
  editor.write("pack/sheet.json", scene(sheet));
  editor.shell("retrobar render pack/sheet.json -o pack/bars.png");
  return name => join(editor.folder, "pack", name);
}

const topLayerOf = async page => (await documentOf(page)).layers.pop();

async function dragOnSheet(page, from, to) {
  const points = [];
  for (const [x, y] of [from, to]) points.push(await page.pointIn(".source", x / 160, y / 80));
  await page.drag(...points);
}

testPage("a pack's pictures and an SVG icon become a rig that flashes when hit", null, async (page, editor) => {
  const inPack = makePack(editor);
  await page.click("[data-theme=empty]");
  await page.drop("#stage", inPack("bars.png"));
  await dragOnSheet(page, [10, 8], [150, 40]);
  await becomes(async () => (await topLayerOf(page)).crop, [10, 8, 140, 32]);
  await page.click("[data-size-bar]");
  await page.click("[data-mode=slice]");
  await page.waitFor("[data-slice]");
  await dragOnSheet(page, [20, 24], [24, 24]);
  await becomes(async () => (await topLayerOf(page)).slice, [10, 10, 10, 14]);

  await page.click("#add-picture");
  await page.click('[data-file="bars.png"]:has(img)');
  await page.waitFor(row("bars2"));
  await dragOnSheet(page, [10, 50], [80, 70]);
  await dragOnSheet(page, [80, 60], [70, 60]);
  await becomes(async () => (await topLayerOf(page)).frame, [40, 6, 60, 20]);
  await page.click("[data-attach=fill]");
  await page.waitFor("[data-attach=fill][aria-pressed=true]");

  await page.click("#add-picture");
  await page.pick("#browse", inPack("heart.svg"));
  await becomes(async () => (await topLayerOf(page)).frame, [58, 4, 24, 24]);
  await page.click("[data-attach=tip]");
  await page.click("#offer");
  await page.click("#add-flash");
  await becomes(() => page.read("#value", "value"), "0.4");
  await becomes(() => colorAt(page, 30, 16), [192, 0, 0, 255]);
  assert.deepEqual(await colorAt(page, 63, 16), magenta);
  await page.click("#time", 0);
  await until(async () => (await colorAt(page, 30, 16))[2] > 200);

  assert.deepEqual(readdirSync(editor.folder), ["pack"]);
  await browser.call("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: inPack("") });
  await page.click("#open-export");
  await page.click("#export-kind [value=rig] + span");
  await page.click("#download");
  await until(() => existsSync(inPack("bar-rig.zip")));
  await save(page);
  assert.deepEqual(readdirSync(editor.folder), ["bar.json", "bars.png", "heart.svg", "pack"]);

  editor.shell("cd pack && python3 -m zipfile --extract bar-rig.zip .");
  const files = ["retrobar-rig.js", "bar-rig.json", "bar-rig.png"].map(name =>
    editor.bytes(`pack/${name}`).toString("base64"),
  );
  const game = await browser.newPage();
  const blues = await game.run(
    async (player, tables, atlas) => {
      const { Rig } = await import(`data:text/javascript;base64,${player}`);
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${atlas}`)).blob());
      const bar = new Rig(JSON.parse(atob(tables)), [image]).bar("bar");
      const context = new OffscreenCanvas(160, 32).getContext("2d");
      bar.set(0.8);
      return [0.8, 0.5, 0.5].map((value, index) => {
        bar.set(value);
        bar.advance(index === 1 ? 0.01 : 1);
        bar.draw(context, 0, 0);
        return context.getImageData(30, 16, 1, 1).data[2] > 200;
      });
    },
    ...files,
  );
  await game.close();
  assert.deepEqual(blues, [false, true, false]);
});

testPage(
  "a new file outlasts the page and the server, and replaces no other",
  scene({ layers: [] }),
  async (page, editor) => {
    makePack(editor);
    await browser.call("Browser.grantPermissions", { permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"] });
    await page.run(text => navigator.clipboard.writeText(text), heart);
    await page.press("Control+v");
    await page.waitFor(row("pasted"));
    await page.run(async png => {
      const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
      await navigator.clipboard.write([
        new window.ClipboardItem({ "image/png": new Blob([bytes], { type: "image/png" }) }),
      ]);
    }, editor.bytes("pack/bars.png").toString("base64"));
    await page.press("Control+v");
    await page.click(row("image"));
    await page.press("Delete");
    await becomes(() => rowsOf(page), ["pasted"]);
    await editor.show(page);
    await becomes(() => colorAt(page, 50, 10), magenta);
    await editor.stop();
    await page.call("Page.navigate", { url: "about:blank" });
    editor.write("pasted.svg", "another program's");
    await editor.start();
    await editor.show(page);
    await becomes(() => colorAt(page, 50, 10), magenta);
    await save(page);
    assert.deepEqual(readdirSync(editor.folder), ["bar.json", "pack", "pasted-2.svg", "pasted.svg"]);
    assert.equal(String(editor.bytes("pasted.svg")), "another program's");
    assert.equal(JSON.parse(editor.bytes()).layers[0].path, "pasted-2.svg");
  },
);

testPage(
  "a path is typed, and fonts and palettes are chosen or dropped",
  scene({ layers: [] }),
  async (page, editor) => {
    const inPack = makePack(editor);
    editor.write("two.hex", "ff00ff\n000000\n");
    editor.write("LICENSE.txt", "Free to use.");
    editor.write("pack/notes.pdf", "");
    await page.drop("#stage", inPack("notes.pdf"), inPack("bars.png"));
    await page.waitFor(".source");
    await until(async () => /'notes.pdf' is not a picture/.test(await page.read("#notice")));
    await page.click(named("layers[0].path"));
    await page.press("Control+a");
    await page.type("pack/heart.svg");
    await becomes(() => colorAt(page, 50, 10), magenta);

    await page.rest();
    editor.write("pack/heart.svg", heart.replace("#FF00FF", "#00FF00"));
    await becomes(() => colorAt(page, 50, 10), [0, 255, 0, 255]);

    await page.click("#add-counter");
    await page.choose(named("layers[1].font"), "monospace");
    await becomes(async () => (await topLayerOf(page)).font, "monospace");
    editor.shell('cp "$(fc-match --format %{file} :fontformat=TrueType)" pack/mine.ttf');
    await page.drop("#stage", inPack("mine.ttf"));
    await becomes(async () => (await topLayerOf(page)).fontFile, "mine.ttf");

    await page.click("#scene");
    await page.choose(named("palette"), "text…");
    await page.waitFor('[data-file="two.hex"] img');
    assert.equal(await page.read("#thumbnails"), "bars.pngtwo.hex");
    await page.click('[data-file="two.hex"]');
    await becomes(async () => (await documentOf(page)).palette, "two.hex");
    assert.equal(await page.read("#problems"), "");
  },
);

testPage("a trail and a flash take the shape of the fill's picture, and of the next one", null, async (page, editor) => {
  const inPack = makePack(editor);
  editor.write("pack/low.svg", heart.replace(/ d="[^"]*"/, ' d="M0 12h24v12H0z"'));
  editor.write("pack/high.svg", heart.replace(/ d="[^"]*"/, ' d="M0 0h24v12H0z"'));
  await page.click("[data-theme=empty]");
  await page.drop("#stage", inPack("low.svg"));
  await page.waitFor(row("low"));
  await page.click("[data-attach=fill]");
  await page.waitFor("[data-attach=fill][aria-pressed=true]");
  await page.click("#add-flash");
  await page.waitFor(row("flash"));
  await page.click("#add-trail");
  await page.waitFor(row("trail"));
  await page.click("#time", 0);
  const [width, height] = (await documentOf(page)).size;
  // The value has fallen from 0.4 to 0.2.
  const trailAlphas = async () => [
    (await colorAt(page, Math.round(0.3 * width), height / 2 - 4))[3],
    (await colorAt(page, Math.round(0.3 * width), height / 2 + 4))[3],
  ];
  await becomes(trailAlphas, [0, 255]);
  await page.click(row("low"));
  await page.fill(named("layers[1].path"), "pack/high.svg");
  await becomes(trailAlphas, [255, 0]);
  assert.equal((await topLayerOf(page)).layers[0].mask.path, "pack/high.svg");
});
