// The editor as a person uses it.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Browser, until } from "./browser.mjs";
import { Editor } from "./editor.mjs";

const browser = new Browser();
after(() => browser.close());

const named = path => `[name="${path}"]`;
const row = name => `[role=treeitem][aria-label="${name}"]`;
const scene = keys => JSON.stringify({ version: 1, size: [100, 20], ...keys });

/** Runs a test on a page that edits bar.json, which holds `content` if there is any. */
function testPage(title, content, body) {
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
      console.error(page.errors);
      throw failure;
    } finally {
      await page.close();
      await editor.remove();
    }
  });
}

/** Waits until `read` gives what is expected, and if it never does, shows the difference. */
async function becomes(read, expected) {
  await until(async () => isDeepStrictEqual(await read(), expected)).catch(async () =>
    assert.deepEqual(await read(), expected),
  );
}

const textOf = page => page.read("#text", "value");
const documentOf = async page => JSON.parse(await textOf(page));
const rowsOf = page =>
  page.run(() =>
    [...document.querySelectorAll("[role=treeitem]")].map(each => "-".repeat(each.ariaLevel - 1) + each.ariaLabel),
  );

/** The canvas's bytes, read from a copy so that the page's own stays as it is. */
function pixelsOf(page, area = []) {
  return page.run(area => {
    const picture = document.querySelector("#picture");
    const copy = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    copy.drawImage(picture, 0, 0);
    return [...copy.getImageData(...(area.length ? area : [0, 0, picture.width, picture.height])).data];
  }, area);
}

const colorAt = (page, x, y) => pixelsOf(page, [x, y, 1, 1]);

async function save(page) {
  await page.press("Control+s");
  await page.waitFor("body:not(.busy)");
  assert.equal(await page.read("#status"), "Saved");
}

async function addLayer(page, kind) {
  await page.click("#add");
  await page.click(`[data-kind=${kind}]`);
  await page.waitFor("body:not(.busy)");
}

testPage("a health bar with a trail is made from nothing, without typing JSON", null, async (page, editor) => {
  await page.click("[data-theme=plain]");
  await page.fill(named("color"), "lime");
  await page.click("#add-trail");
  await until(async () => /^Warning line 12: .*reads the value 'trail'/.test(await page.read("#problems")));
  await page.click(row("well"));
  await addLayer(page, "color");
  await page.fill(named("layers[1].color"), "#ff0000");
  await page.choose(named("layers[1].within"), "fill");
  await page.choose(named("layers[1].value"), "trail");
  await page.fill(named("layers[1].name"), "damage");
  await becomes(() => rowsOf(page), ["level", "damage", "well"]);
  assert.deepEqual(readdirSync(editor.folder), []);
  await save(page);
  const saved = JSON.parse(editor.bytes());
  assert.deepEqual(saved.values, { trail: { delay: 0.5, duration: 0.4, lags: "falls" } });
  assert.deepEqual(saved.layers[1], {
    kind: "color",
    name: "damage",
    color: "#ff0000",
    within: "fill",
    value: "trail",
  });

  // The bar is 240 wide, and a hit takes it from 60% to 40%.
  await becomes(() => colorAt(page, 120, 12), [0, 255, 0, 255]);
  await page.click("#hit");
  await becomes(() => page.read("#value-trail", "value"), "0.4");
  await page.focus("#time");
  await page.press("Home");
  await becomes(() => colorAt(page, 120, 12), [255, 0, 0, 255]);
  assert.deepEqual(await colorAt(page, 90, 12), [0, 255, 0, 255]);
  await page.click("#heal");
  await becomes(() => colorAt(page, 120, 12), [0, 255, 0, 255]);
});

const oddText = [
  "// Mine",
  "{",
  "\tVersion: 1, size: [100, 20],",
  "\tlayers: [",
  "\t\t{ kind: 'gradient', ANGLE: 0x5A /* é */, colors: ['red', 'blue',] }, // sky",
  "\t],",
  "}",
].join("\r\n");
const inUTF16 = text => Buffer.from(`\ufeff${text}`, "utf16le");

testPage("an edit changes only its own bytes, and Undo covers it", inUTF16(oddText), async (page, editor) => {
  await page.click(row("gradient"));
  await page.fill(named("layers[0].angle"), "180");
  await page.fill(named("layers[0].colors[1]"), "white");
  await page.click("#text");
  await page.press("Control+Home", "End", "!", "Enter");
  assert.deepEqual(editor.bytes(), inUTF16(oddText));
  await save(page);
  const edited = oddText.replace("0x5A", "180").replace("blue", "white").replace("Mine", "Mine!\r\n");
  assert.deepEqual(editor.bytes(), inUTF16(edited));
  while (!(await page.read("#undo", "disabled"))) await page.press("Control+z");
  await save(page);
  assert.deepEqual(editor.bytes(), inUTF16(oddText));
  while (!(await page.read("#redo", "disabled"))) await page.click("#redo");
  await save(page);
  assert.deepEqual(editor.bytes(), inUTF16(edited));
});

testPage("a theme's layers change through overrides, until the tree does", scene({ theme: "classic" }), async page => {
  await page.click(row("shimmer"));
  await page.fill(named("overrides.shimmer.sweep"), "3");
  await page.click('[aria-label="Hide glare"]');
  await becomes(
    () => documentOf(page),
    JSON.parse(scene({ theme: "classic", overrides: { shimmer: { sweep: 3 }, glare: { visible: "never" } } })),
  );
  await page.click('[aria-label="Show glare"]');
  await becomes(async () => (await documentOf(page)).overrides, { shimmer: { sweep: 3 } });
  await page.click("#scene");
  await addLayer(page, "label");
  assert.deepEqual((await documentOf(page)).extraLayers, [{ kind: "label", name: "label" }]);

  await page.click(row("label"));
  await page.press("Alt+ArrowDown", "Alt+ArrowRight", "Control+d", "ArrowDown", "h");
  await page.waitFor('[aria-label="Show label"]');
  await page.waitFor("body:not(.busy)");
  await page.click(row("shimmer"));
  await page.press("Delete");
  await becomes(
    () => rowsOf(page),
    [
      "progressBackground",
      "-glare",
      "-progressMask",
      "background",
      "-label2",
      "-label",
      "-borderGradient",
      "-innerShadow",
    ],
  );
  await page.drag(await page.pointIn(row("label")), await page.pointIn(row("progressBackground"), 0.5, 0.1));
  await becomes(async () => (await rowsOf(page))[0], "label");
  assert.deepEqual(Object.keys(await documentOf(page)), ["version", "size", "theme", "layers"]);
  assert.equal(await page.read("#problems .error"), undefined);
});

const boxes = [
  { kind: "color", name: "back", color: "white" },
  { kind: "color", name: "box", color: "red", inset: [5, 70, 5, 10] },
];

for (const [keys, start, moved, sized] of [
  [{}, [20, 10], [16, 7, 20, 10], [16, 7, 24, 13]],
  [{ direction: "up", size: [30, 110], margin: 5, scale: 2 }, [15, 85], [8, 11, 20, 10], [5, 11, 23, 14]],
]) {
  testPage(
    `a layer is picked, moved and sized in the picture: ${JSON.stringify(keys)}`,
    scene({ ...keys, layers: boxes }),
    async page => {
      const { size } = await documentOf(page);
      const zoom = (await page.read("#picture", "clientWidth")) / size[0];
      const by = (point, x, y) => ({ x: point.x + x * zoom, y: point.y + y * zoom });
      const box = async () => (await documentOf(page)).layers[1];
      await page.click("#picture", 0.7, 0.2);
      await page.waitFor(`${row("back")}[aria-selected=true]`);
      await page.click("#picture", start[0] / size[0], start[1] / size[1]);
      await page.waitFor(`${row("box")}[aria-selected=true]`);
      await page.drag(await page.pointIn("#outline"), by(await page.pointIn("#outline"), 6, 2));
      await becomes(box, { kind: "color", name: "box", color: "red", frame: moved });
      const scale = keys.scale ?? 1;
      await becomes(() => colorAt(page, (start[0] + 8) * scale, (start[1] + 6) * scale), [255, 0, 0, 255]);
      await page.drag(await page.pointIn("[data-edges=se]"), by(await page.pointIn("[data-edges=se]"), 4, 3));
      await becomes(async () => (await box()).frame, sized);
      await page.press("ArrowRight", "ArrowRight");
      await becomes(async () => (await box()).frame[keys.direction ? 1 : 0], sized[keys.direction ? 1 : 0] + 2);
      await page.press("Control+z", "Control+z", "Control+z", "Control+z");
      await becomes(box, boxes[1]);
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
  const by = (point, x, y) => ({ x: point.x + x * zoom, y: point.y + y * zoom });
  const outline = () =>
    page.run(zoom => {
      const [box, picture] = ["#outline", "#picture"].map(id => document.querySelector(id).getBoundingClientRect());
      return [box.x - picture.x, box.y - picture.y, box.width, box.height].map(length => Math.round(length / zoom));
    }, zoom);
  await page.click("#picture", 0.4, 0.35);
  await becomes(outline, [30, 30, 20, 40]);
  await page.drag(await page.pointIn("#outline"), by(await page.pointIn("#outline"), 8, 0));
  await becomes(outline, [38, 30, 20, 40]);
  // Its right end now points down.
  await page.drag(await page.pointIn("[data-edges=e]"), by(await page.pointIn("[data-edges=e]"), 0, 12));
  await becomes(outline, [38, 30, 20, 52]);
  assert.deepEqual((await documentOf(page)).layers[0].layers[0].frame, [11, 23, 26, 10]);
});

testPage("a frame and an inset replace each other", scene({ layers: boxes }), async page => {
  const box = async () => (await documentOf(page)).layers[1];
  await page.click(row("box"));
  await page.choose(named("layers[1].frame"), "tuple…");
  await becomes(box, { kind: "color", name: "box", color: "red", frame: [10, 5, 20, 10] });
  await page.fill(named("layers[1].inset"), "3");
  await becomes(box, { kind: "color", name: "box", color: "red", inset: 3 });
});

testPage(
  "a layer whose override has a frame is copied without its inset",
  scene({ layers: boxes, overrides: { box: { frame: [1, 2, 3, 4] } } }),
  async page => {
    await page.click(row("box"));
    await page.press("Control+d");
    await becomes(async () => (await documentOf(page)).layers[2], {
      kind: "color",
      name: "box2",
      color: "red",
      frame: [1, 2, 3, 4],
    });
  },
);

testPage("a path's data is typed without a break", scene({ layers: [{ kind: "path" }] }), async page => {
  const data = async () => (await documentOf(page)).layers[0].d;
  await page.click(row("path"));
  await page.click(named("layers[0].d"));
  await page.press("M");
  await becomes(data, "M");
  await page.press(..."0 0h9v9z");
  await becomes(data, "M0 0h9v9z");
});

testPage("keying offers only what a document can say", scene({ layers: [{ kind: "path" }] }), async page => {
  const menu = path => `[data-menu="layers[0].${path}"]`;
  const offers = (path, form) => page.run(option => !!document.querySelector(option), `${menu(path)} [value=${form}]`);
  await page.click(row("path"));
  await page.choose(menu("value"), "byValue");
  await page.choose(named("layers[0].value.of"), "bar");
  await page.choose(menu("transform"), "byTime");
  await page.waitFor(named("layers[0].transform.byTime[0][1].rotate"));
  assert.equal(await offers("transform.byTime[0][1].rotate", "byValue"), false);
  await page.choose(menu("transform"), "object");
  await page.choose(menu("transform.rotate"), "byValue");
  await becomes(() => offers("transform", "byValue"), false);
  assert.equal((await documentOf(page)).layers[0].value.of, "bar");
  assert.equal(await page.read("#problems"), "");
});

testPage(
  "stops are dragged and added, and a field is keyed",
  scene({ layers: [{ kind: "gradient", colors: ["red", "blue"] }] }),
  async page => {
    const layer = async () => (await documentOf(page)).layers[0];
    await page.click(row("gradient"));
    await page.drag(await page.pointIn(".ramp [role=slider]"), await page.pointIn(".ramp", 0.25));
    await page.click(".ramp", 0.6);
    await becomes(layer, { kind: "gradient", colors: ["red", "red", "blue"], locations: [0.25, 0.6, 1] });
    await page.click('[aria-label="Remove Stop 3"]');
    await page.choose('[data-menu="layers[0].opacity"]', "byValue");
    await page.fill(named("layers[0].opacity.byValue[0][1]"), "0");
    await becomes(async () => (await layer()).opacity, {
      byValue: [
        [0, 0],
        [1, 1],
      ],
    });
    await becomes(() => colorAt(page, 50, 10), [255, 0, 0, 153]);
    await page.focus("#value");
    await page.press("End");
    await becomes(() => colorAt(page, 50, 10), [255, 0, 0, 255]);
    await page.choose('[data-menu="layers[0].opacity"]', "reset");
    await becomes(async () => Object.keys(await layer()), ["kind", "colors", "locations"]);
  },
);

testPage("every key of every kind has a labelled field, named by its path", scene({}), async (page, editor) => {
  const { definitions } = JSON.parse(editor.shell("retrobar schema"));
  const kinds = definitions.layer.properties.kind.anyOf.map(choice => choice.const);
  editor.write("bar.json", scene({ layers: kinds.map(kind => ({ kind })) }));
  await becomes(() => rowsOf(page), [...kinds].reverse());
  for (const [index, kind] of kinds.entries()) {
    await page.click(row(kind));
    const paths = await page.run(() =>
      [...document.querySelectorAll("#fields [name], #fields [data-menu]")].map(each => each.name || each.dataset.menu),
    );
    const keys = Object.keys(definitions[`kind-${kind}`].properties).filter(
      key => !["kind", "mask", "layers", "pins"].includes(key),
    );
    assert.deepEqual(
      keys.filter(key => !paths.some(path => path.startsWith(`layers[${index}].${key}`))),
      [],
      kind,
    );
  }
  for (const opener of ["#scene", row("gradient"), "#open-export"]) {
    await page.click(opener);
    const { nodes } = await page.call("Accessibility.getFullAXTree");
    const roles = /^(button|textbox|spinbutton|slider|combobox|switch|radio|treeitem|ColorWell)$/;
    assert.deepEqual(
      nodes.filter(node => roles.test(node.role?.value) && !node.ignored && !node.name.value),
      [],
    );
  }
  await page.press("Escape");
  await page.resize(360, 700);
  assert.equal(await page.run(() => document.documentElement.scrollWidth <= innerWidth), true);
});

const reddening = [
  {
    kind: "color",
    color: {
      byTime: [
        [0, "black"],
        [1, "red"],
      ],
    },
  },
];

testPage(
  "what plays is the picture of the time on the slider, on hard pixels",
  scene({ layers: reddening }),
  async page => {
    await page.click("#play");
    const reds = new Set();
    await until(async () => {
      const [time, red] = await page.run(() => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(document.querySelector("#picture"), 0, 0);
        return [document.querySelector("#time").valueAsNumber, copy.getImageData(0, 0, 1, 1).data[0]];
      });
      // The slider moves in hundredths, and a frame lasts longer.
      assert.ok(Math.abs(red - 255 * time) < 2 || time === 1, `${red} at ${time} s`);
      return reds.add(red).size > 15;
    });
    await page.click('#zoom [value="4"] + span');
    assert.equal(await page.read("#picture", "clientWidth"), 400);
    assert.equal(
      await page.run(() => getComputedStyle(document.querySelector("#picture")).imageRendering),
      "pixelated",
    );
  },
);

const markup = "</textarea><b>";

testPage(
  "problems show with their lines over the last good picture, as text",
  scene({ layers: [{ kind: "color", name: markup, color: "red" }] }),
  async (page, editor) => {
    assert.deepEqual(await rowsOf(page), [markup]);
    editor.write("bar.json", `{ "version": 1,\n  "layers": [{ "kind": "${markup}" }] }`);
    await page.waitFor("#problems .error");
    assert.match(await page.read("#problems"), /line 2, column 16: layers\[0\]\.kind: unknown kind '<\/textarea><b>'/);
    await page.click("#problems .error");
    await page.press("}");
    await until(async () => /line 2.*not valid JSON/.test(await page.read("#problems")));
    assert.deepEqual(await colorAt(page, 50, 10), [255, 0, 0, 255]);
    assert.equal(await page.read("b"), undefined);
    await page.press("Control+a");
    await page.call("Input.insertText", {
      text: '{ "version": 1,\n\n  "layers": [{ "kind": "label", "font": "5x7", "text": "{value}" }] }',
    });
    await page.waitFor("#problems .warning");
    assert.match(await page.read("#problems"), /^Warning line 3: .*range/);
  },
);

testPage("another program's change is taken up, or put to the user", scene({ color: "red" }), async (page, editor) => {
  const color = () => page.read(named("color"), "value");
  editor.write("bar.json", scene({ color: "teal" }));
  await becomes(color, "teal");
  await page.fill(named("color"), "gold");
  await becomes(() => page.read("#status"), "Edited");
  editor.write("bar.json", scene({ color: "navy" }));
  await page.press("Control+s");
  await page.click("#take-theirs");
  await becomes(color, "navy");
  assert.equal(String(editor.bytes()), scene({ color: "navy" }));
  await page.click("#undo");
  await becomes(color, "gold");
  editor.write("bar.json", scene({ color: "plum" }));
  await page.click("#keep-mine");
  await save(page);
  assert.equal(String(editor.bytes()), scene({ color: "gold" }));
});

testPage("text from a tab that is behind does not replace another tab's edit", scene({}), async (page, editor) => {
  const theirs = scene({ color: "red" });
  // The other tab's edit and this tab's key follow each other with no poll between them.
  await page.run(async theirs => {
    const { store } = await import("./store.js");
    const { revision, base } = store.state;
    const request = new XMLHttpRequest();
    request.open("POST", "change", false);
    request.send(JSON.stringify({ text: theirs, revision, base }));
    const box = document.querySelector("#text");
    box.value = box.value.replace("]}", '],"color":"blue"}');
    box.dispatchEvent(new Event("input"));
  }, theirs);
  await becomes(() => textOf(page), theirs);
  await save(page);
  assert.equal(String(editor.bytes()), theirs);
});

testPage("unsaved work survives a reload and a server that is killed", inUTF16(oddText), async (page, editor) => {
  const edited = oddText.replace("100", "120");
  await page.fill(named("size[0]"), "120");
  await page.waitFor("body:not(.busy)");
  await editor.show(page);
  assert.equal(await page.read(named("size[0]"), "value"), "120");
  assert.equal(await page.read("#undo", "disabled"), false);
  await editor.stop("SIGKILL");
  await page.waitFor("#stopped");
  await page.call("Page.navigate", { url: "about:blank" });
  editor.write("bar.json", scene({}));
  await editor.start();
  await editor.show(page);
  assert.equal(await textOf(page), edited.replaceAll("\r", ""));
  await page.click("#keep-mine");
  await save(page);
  // It is saved in the encoding of the file that it replaces.
  assert.deepEqual(editor.bytes(), Buffer.from(`\ufeff${edited}`));
});

testPage(
  "the picture and each download are what the command beside them writes",
  scene({ theme: "player", background: "white" }),
  async (page, editor) => {
    editor.shell("mkdir got");
    await browser.call("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: join(editor.folder, "got") });
    await page.click("#value", 0.37);
    await page.click("#value-buffer", 0.9);
    await page.click("#open-export");
    for (const [kind, name, files] of [
      ["still", "bar.png", ["bar.png"]],
      ["sheet", "bar-sheet.zip", ["bar-sheet.json", "bar-sheet.png"]],
      ["animation", "bar.apng", ["bar.apng"]],
      ["rig", "bar-rig.zip", ["bar-rig.json", "bar-rig.png", "retrobar-rig.js"]],
    ]) {
      await page.click(`#export-kind [value=${kind}] + span`);
      await until(async () => (await page.read("#export code")).endsWith(`-o ${name.replace("zip", "png")}`));
      await page.click("#download");
      await until(() => existsSync(join(editor.folder, "got", name)), name);
      editor.shell(await page.read("#export code"));
      if (name.endsWith(".zip")) editor.shell(`cd got && python3 -m zipfile --extract ${name} .`);
      for (const file of files) assert.deepEqual(editor.bytes(`got/${file}`), editor.bytes(file), file);
    }
    assert.deepEqual(Buffer.from(await pixelsOf(page)), editor.shell("ffmpeg -i bar.png -f rawvideo -pix_fmt rgba -"));
  },
);
