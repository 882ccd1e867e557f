// The page of element.py. It uses <retro-bar> as a site would, and posts what is wrong and the pictures that it saw.
import "./retrobar-element.js";
import { loadRig } from "./retrobar-rig.js";

const browser = location.search.slice(1);
const report = { faults: [], pictures: {} };
const log = [];
console.error = console.warn = (message) => log.push(String(message));
addEventListener("error", (event) => report.faults.push(event.message));
addEventListener("unhandledrejection", (event) => report.faults.push(String(event.reason)));

// The frames that elements have asked for and not yet had, and how many they have asked for in all.
const requests = new Set();
let requestCount = 0;
const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
window.requestAnimationFrame = (callback) => {
  const id = request((now) => requests.delete(id) && callback(now));
  requests.add(id);
  requestCount++;
  return id;
};
window.cancelAnimationFrame = (id) => requests.delete(id) && cancel(id);

const post = (name, body) => fetch(name, { method: "POST", body });
const next = (element, type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
const canvasOf = (element) => element.shadowRoot.querySelector("canvas");
const sizeOf = (element) => [element.offsetWidth, element.offsetHeight];
const HERO = 'src="hud.json" srcset="hud@2x.json 2x" name="hero"';
const MARQUEE = 'src="hud.json" srcset="hud@2x.json 2x" name="classic"';

function expect(actual, expected, subject = "it") {
  const [seen, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (seen !== wanted) throw new Error(`${subject} is ${seen}, and should be ${wanted}`);
}

async function frames(count) {
  for (let frame = 0; frame < count; frame++) await new Promise((resolve) => request(resolve));
}

/** The limit only stops a hang. */
async function until(condition) {
  for (let frame = 0; !condition(); frame++) {
    if (frame > 600) throw new Error(`gave up waiting for ${condition}`);
    await frames(1);
  }
}

/** Waits until the browser has told the elements of all changes, and they ask for no more frames. */
async function rest() {
  for (let count = -1, round = 0; count !== requestCount || requests.size > 0; round++) {
    if (round > 150) throw new Error("it never rests");
    count = requestCount;
    await frames(4);
  }
}

/** Makes this the page, and returns its first bar when that has loaded or failed. */
async function show(html) {
  document.body.innerHTML = html;
  const element = document.querySelector("retro-bar");
  await Promise.race([next(element, "load"), next(element, "error")]);
  return element;
}

async function expectPicture(element, words) {
  await rest();
  expect(canvasOf(element).width > 0, true, "whether it has drawn");
  const name = `${browser}-${Object.keys(report.pictures).length}.png`;
  report.pictures[name] = `${words} --scale=${devicePixelRatio}`;
  await post(name, await new Promise((resolve) => canvasOf(element).toBlob(resolve)));
}

const EVERYWHERE = {
  async "it follows its box, its value and its colour"() {
    const element = await show(`<div style="width: 400px"><retro-bar ${HERO} value="30" max="120"></retro-bar></div>`);
    await expectPicture(element, "hero --value=0.25");
    expect(sizeOf(element), [320, 40]);
    element.style.display = "block";
    element.value = 60;
    await expectPicture(element, "hero --value=0.5 --size=400x40");
    for (const [style, color] of [
      ["accent-color: teal", "--color=teal"],
      ["accent-color: currentColor; color: hsl(30 100% 50%)", "--color=#ff8000"],
      ["accent-color: currentColor; color: oklch(0.452 0.313 264.05)", "--color=blue"],
      ["", ""],
    ]) {
      element.parentElement.style = `width: 400px; ${style}`;
      await expectPicture(element, `hero --value=0.5 --size=400x40 ${color}`);
    }
  },
};

const CALM = {
  async "it shows time 0, and a change at once"() {
    const element = await show(`<retro-bar ${MARQUEE}></retro-bar>`);
    await expectPicture(element, "classic --indeterminate --time=0");
    Object.assign(element, { name: "hero", value: 0.9 });
    await rest();
    const count = requestCount;
    element.value = 0.4;
    await expectPicture(element, "hero --value=0.4");
    expect(requestCount - count, 1, "the count of frames");
  },
};

const MOVING = {
  async "it reads numbers as <progress> does"() {
    const pair = ["retro-bar", "progress"].map((tag) => document.createElement(tag));
    const outcome = (element, change) => {
      try {
        change(element);
      } catch (error) {
        return error.name;
      }
      return [element.value, element.max, element.position, element.getAttribute("value"), element.getAttribute("max")];
    };
    const compare = (change) => expect(...pair.map((element) => outcome(element, change)));
    for (const key of ["value", "max", "value"]) {
      for (const text of ["", "x", "-1", "0", "1e1", " 2px", "0.5"]) {
        compare((element) => element.setAttribute(key, text));
      }
      compare((element) => element.removeAttribute(key));
      for (const number of [NaN, Infinity, 3, -2, 0, "7"]) compare((element) => (element[key] = number));
    }
    pair[0].value = undefined;
    expect([pair[0].position, pair[0].hasAttribute("value")], [-1, false]);
  },

  async "it has a label, and submits nothing"() {
    const element = await show(`<form><label>Health <retro-bar ${HERO} value="1"></retro-bar></label></form>`);
    expect([element.labels.length, element.labels[0].control === element], [1, true]);
    expect([...new FormData(document.forms[0])], []);
  },

  async "a fall leaves a trail, which ends"() {
    const element = await show(`<retro-bar ${HERO} value="0.9"></retro-bar>`);
    await rest();
    element.value = 0.4;
    element.withBar((bar) => expect([bar.get(), bar.get("trail")], [0.4, 0.9]));
    await expectPicture(element, "hero --value=0.4");
  },

  async "a change of the bar waits for the rig, and wakes the element"() {
    document.body.innerHTML = `<retro-bar ${HERO} value="0.5"></retro-bar>`;
    const element = document.body.firstChild;
    element.withBar((bar) => bar.state("status", "poisoned"));
    await next(element, "load");
    element.withBar((bar) => expect(bar.get("status") > 0, true));
    element.withBar((bar) => bar.state("status", "normal"));
    await expectPicture(element, "hero --value=0.5");
    element.withBar((bar) => bar.set(0.25, { of: "shield" }));
    await expectPicture(element, "hero --value=0.5 --set=shield=0.25");
  },

  async "a page's transition of the colour ends at its goal"() {
    const element = await show(`<p style="accent-color: red; transition: 0.2s"><retro-bar ${HERO} value="0.5">`);
    await rest();
    element.parentElement.style.accentColor = "teal";
    await next(element.parentElement, "transitionend");
    await expectPicture(element, "hero --value=0.5 --color=teal");
  },

  async "it moves only in sight"() {
    const element = await show(`<retro-bar ${MARQUEE}></retro-bar>`);
    const moves = async () => {
      await until(() => requests.size > 0);
      await frames(2);
      const picture = canvasOf(element).toDataURL();
      await until(() => canvasOf(element).toDataURL() !== picture);
    };
    for (const style of ["margin-top: 5000px", "display: none", "visibility: hidden"]) {
      await moves();
      element.style = style;
      await rest();
      element.style = "";
    }
    element.remove();
    await rest();
    document.body.append(element);
    await moves();
  },

  async "it draws out of sight only for a printer"() {
    const element = await show(`<retro-bar ${HERO} value="0.5" style="margin-top: 5000px"></retro-bar>`);
    await rest();
    expect(canvasOf(element).width, 0);
    dispatchEvent(new Event("beforeprint"));
    await expectPicture(element, "hero --value=0.5");
  },

  async "it sleeps through a shimmer's pause"() {
    await show('<retro-bar src="pausing.json" value="1"></retro-bar>');
    await rest();
    const count = requestCount;
    await until(() => requestCount > count);
  },

  async "other shapes of bar fit their boxes"() {
    const upright = await show('<retro-bar src="upright.json" style="height: 200px"></retro-bar>');
    await expectPicture(upright, "win95 --direction=up --size=20x200 --value=0");
    expect(log.filter((line) => line.includes("no marquee")).length, 1, "the count of warnings");
    const fixed = await show('<retro-bar src="fixed.json" value="0.5"></retro-bar>');
    await expectPicture(fixed, "system7 --zoom=2 --value=0.5");
    expect([sizeOf(fixed), getComputedStyle(canvasOf(fixed)).imageRendering], [[480, 32], "pixelated"]);
    fixed.style.width = "240px";
    await rest();
    expect([sizeOf(fixed), sizeOf(canvasOf(fixed))], [[240, 16], [240, 16]]);
    const narrow = await show(`<p style="display: flex; width: 80px; height: 90px"><retro-bar ${HERO} value="1">`);
    await rest();
    expect([sizeOf(narrow), sizeOf(canvasOf(narrow))], [[80, 40], [80, 20]]);
  },

  async "elements share a rig, until it is destroyed"() {
    const first = await show('<retro-bar src="fixed.json"></retro-bar><retro-bar src="./fixed.json"></retro-bar>');
    await until(() => first.nextSibling.rig === first.rig);
    first.rig.destroy();
    await expectPicture(await show('<retro-bar src="fixed.json" value="1"></retro-bar>'), "system7 --zoom=2 --value=1");
  },

  async "it takes a bundler's rig, and what was set before it was defined"() {
    const json = await (await fetch("before/live.json")).json();
    const element = document.implementation.createHTMLDocument().createElement("retro-bar");
    element.rig = await loadRig({ ...json, pages: ["renamed.png"] }, { pages: ["before/live.png"] });
    element.value = 0.5;
    document.body.replaceChildren(element);
    await expectPicture(element, "rpg --value=0.5");
  },

  async "a mistake is reported, and can be mended"() {
    for (const [attributes, words] of [
      ['src="hud.json" name="hp"', "unknown bar 'hp'; there is: hero, classic"],
      ['src="hud.json"', "needs a name; there is: hero, classic"],
      ['src="newer.json"', "has format 3"],
      ['src="lost.json"', "lost.json': status 404"],
      ['srcset="hud.json 100w"', "cannot read the srcset"],
    ]) {
      document.body.innerHTML = `<retro-bar ${attributes} value="0.5"></retro-bar>`;
      const element = document.body.firstChild;
      const fallback = element.shadowRoot.querySelector("progress");
      const { message } = await next(element, "error");
      expect([message, log.pop()].every((text) => text.includes(words)), true, message);
      expect(fallback.checkVisibility(), true);
      Object.assign(element, { src: "hud.json", srcset: null, name: "hero" });
      await next(element, "load");
      expect(fallback.checkVisibility(), false);
    }
  },

  async "a reload shows the new pages, and one that fails keeps the old"() {
    const element = await show('<retro-bar src="live.json" value="0.5" style="width: 200px"></retro-bar>');
    await post("live.png", "half a file");
    const error = await element.rig.reload().catch(String);
    expect(error.includes("page 'live.png'"), true, error);
    await expectPicture(element, "rpg --value=0.5 --size=200x24");
    for (const name of ["live.json", "live.png"]) await post(name, await (await fetch(`after/${name}`)).blob());
    await element.rig.reload();
    await expectPicture(element, "rpg --value=0.5 --size=200x24 --color=teal");
  },
};

async function runTests() {
  for (const [title, test] of Object.entries({ ...EVERYWHERE, ...(browser.endsWith("calm") ? CALM : MOVING) })) {
    await test().catch((error) => report.faults.push(`${title}: ${error.message}`));
  }
  await post("report.json", JSON.stringify(report));
}

runTests();
