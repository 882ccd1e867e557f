// The editor as a person uses it: the document, the tree, the inspector and exports.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { until } from "./browser.mjs";
import {
  addLayer,
  becomes,
  browser,
  colorAt,
  documentOf,
  named,
  pixelsOf,
  row,
  rowsOf,
  save,
  scene,
  testPage,
  textOf,
} from "./page.mjs";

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
  await page.click("#toggle-text");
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
  assert.deepEqual((await documentOf(page)).extraLayers, [
    { kind: "label", name: "label", color: "white", outlineWidth: 1, shrinks: true },
  ]);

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
  await page.type("M0 0h9v9z");
  await becomes(data, "M0 0h9v9z");
});

testPage("keying offers only what a document can say", scene({ layers: [{ kind: "path" }] }), async page => {
  const menu = path => `[data-menu="layers[0].${path}"]`;
  const offers = (path, form) => page.run(option => !!document.querySelector(option), `${menu(path)} [value=${form}]`);
  await page.click(row("path"));
  await page.choose(menu("value"), "byValue");
  await page.click("summary");
  await page.choose(named("layers[0].value.of"), "bar");
  await page.choose(menu("transform"), "byTime");
  await page.waitFor(named("layers[0].transform.byTime.rotate"));
  assert.equal(await offers("transform.byTime.rotate", "byValue"), false);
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
    await page.click("summary");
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

testPage("what plays is the picture of the time on the slider", scene({ layers: reddening }), async page => {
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
});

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
    await page.click('#zoom [value="1"] + span');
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

testPage("fields take what people type, and Escape cancels it", scene({ layers: boxes }), async page => {
  const box = async () => (await documentOf(page)).layers[1];
  const retype = async (path, text) => {
    await page.click(named(`layers[1].${path}`));
    await page.press("Control+a");
    await page.type(text);
  };
  await page.doubleClick(row("box"));
  await page.waitFor("#tree input:focus");
  await page.type("hp");
  await page.press("Enter");
  await becomes(() => rowsOf(page), ["hp", "back"]);
  await page.press("F2");
  await page.waitFor("#tree input:focus");
  await page.press("x", "Escape");
  await retype("color", "3ddc5a");
  await retype("cornerRadius", "12*2");
  const typed = { ...boxes[1], name: "hp", color: "#3ddc5a", cornerRadius: 24 };
  await becomes(box, typed);
  await retype("opacity", "0.5");
  await becomes(box, { ...typed, opacity: 0.5 });
  await page.press("Escape");
  await becomes(box, typed);
  await becomes(() => page.read(named("layers[1].opacity"), "value"), "1");
  await retype("cornerRadius", "7 px");
  await page.press("Enter");
  await until(async () => /is not a number/.test(await page.read("#notice")));
  assert.deepEqual(await box(), typed);
});

const trailed = scene({
  values: { trail: { lags: "falls" } },
  layers: [
    { kind: "color", name: "damage", within: "fill", value: "trail" },
    { kind: "color", name: "cap", within: "damage" },
  ],
});

testPage("no control breaks the document, and what is left out is said", trailed, async (page, editor) => {
  await page.click('[aria-label="Remove trail"]');
  await until(async () => /still used by the layer damage/.test(await page.read("#notice")));
  await page.click(row("damage"));
  await page.press("Delete");
  await until(async () => /^Not changed: .*unknown layer 'damage'/.test(await page.read("#notice")));
  assert.equal(await textOf(page), trailed);
  await page.click("#open-export");
  await page.click("#export-kind [value=sheet] + span");
  await until(async () => /leaves out “trail”/.test(await page.read("#export-summary")));
  await page.press("Escape");
  // A value that is only being looked at stays out of a rig.
  await page.click("#value-trail", 0.9);
  await page.click("#open-export");
  await page.click("#export-kind [value=rig] + span");
  await page.click("#export-inexact");
  await becomes(() => page.read("#export code"), "retrobar rig bar.json --for js --inexact -o bar-rig.png");
  await page.press("Escape");
  await page.click("#toggle-text");
  await page.click("#text");
  await page.press("Control+End", "x", "Control+s");
  await becomes(() => page.read("#status"), "Saved, but the document has an error");
  assert.equal(String(editor.bytes()), `${trailed}x`);
});
