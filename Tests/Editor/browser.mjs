// Headless Chromium, driven through its DevTools pipe with the input events that a person makes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const keyCodes = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
  F2: 113,
};
const modifierBits = { Alt: 1, Control: 2, Shift: 8 };

/** Returns the condition's first true result. The deadline only stops a hang; it measures nothing. */
export async function until(condition, goal = String(condition)) {
  const deadline = Date.now() + Number(process.env.WAIT ?? 40000);
  for (;;) {
    const result = await condition();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${goal}`);
    await sleep(10);
  }
}

export class Browser {
  constructor() {
    this.profile = mkdtempSync(join(tmpdir(), "retrobar-chromium-"));
    const flags = "--headless --no-sandbox --disable-gpu --disable-background-networking --force-color-profile=srgb";
    this.process = spawn(
      "chromium",
      [...flags.split(" "), `--user-data-dir=${this.profile}`, "--remote-debugging-pipe"],
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
    );
    this.waiting = new Map();
    this.pages = new Map();
    this.lastID = 0;
    let unread = "";
    this.process.stdio[4].setEncoding("utf8").on("data", text => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  receive(message) {
    if (message.id) this.waiting.get(message.id)(message);
    else this.pages.get(message.sessionId)?.notice(message);
  }

  async call(method, params = {}, sessionId = undefined) {
    this.lastID += 1;
    this.process.stdio[3].write(JSON.stringify({ id: this.lastID, method, params, sessionId }) + "\0");
    const reply = await new Promise(resolve => this.waiting.set(this.lastID, resolve));
    if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
    return reply.result;
  }

  async newPage() {
    const { targetId } = await this.call("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.call("Target.attachToTarget", { targetId, flatten: true });
    const page = new Page(this, targetId, sessionId);
    this.pages.set(sessionId, page);
    for (const domain of ["Runtime", "Log"]) await page.call(`${domain}.enable`);
    await page.call("Emulation.setFocusEmulationEnabled", { enabled: true });
    await page.resize(1360, 860);
    return page;
  }

  async close() {
    // Chromium quits when the pipe closes.
    this.process.stdio[3].end();
    await once(this.process, "exit");
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

class Page {
  constructor(browser, targetId, sessionId) {
    this.browser = browser;
    this.targetId = targetId;
    this.sessionId = sessionId;
    /** What the page logged as an error or a warning, or threw. */
    this.errors = [];
  }

  notice({ method, params }) {
    if (method === "Page.fileChooserOpened") this.fileInput = params.backendNodeId;
    const level = params.entry?.level ?? params.type;
    if (method === "Runtime.exceptionThrown" || ["error", "warning"].includes(level))
      this.errors.push(JSON.stringify(params));
  }

  call(method, params) {
    return this.browser.call(method, params, this.sessionId);
  }

  close() {
    return this.browser.call("Target.closeTarget", { targetId: this.targetId });
  }

  resize(width, height, deviceScaleFactor = 1) {
    return this.call("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
  }

  /** Calls a function in the page. */
  async run(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const reply = await this.call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
    return reply.result.value;
  }

  read(selector, property = "textContent") {
    return this.run((selector, property) => document.querySelector(selector)?.[property], selector, property);
  }

  waitFor(selector) {
    return until(() => this.run(selector => document.querySelector(selector)?.checkVisibility(), selector), selector);
  }

  /** A point of an element, by fractions of its box, once it is scrolled into view. */
  async pointIn(selector, across = 0.5, down = 0.5) {
    await this.waitFor(selector);
    const box = await this.run(selector => {
      document.querySelector(selector).scrollIntoView({ block: "nearest" });
      return document.querySelector(selector).getBoundingClientRect().toJSON();
    }, selector);
    return { x: box.x + box.width * across, y: box.y + box.height * down };
  }

  mouse(type, point, clickCount = 1) {
    const buttons = type === "mouseReleased" ? 0 : 1;
    return this.call("Input.dispatchMouseEvent", { type, ...point, button: "left", buttons, clickCount });
  }

  async click(selector, across, down) {
    const point = await this.pointIn(selector, across, down);
    await this.mouse("mousePressed", point);
    await this.mouse("mouseReleased", point);
  }

  async doubleClick(selector) {
    const point = await this.pointIn(selector);
    for (const count of [1, 2]) {
      await this.mouse("mousePressed", point, count);
      await this.mouse("mouseReleased", point, count);
    }
  }

  /** Each move waits until the page has dealt with the last, as it has at a hand's speed. */
  async drag(from, to, beforeRelease = () => {}) {
    await this.mouse("mousePressed", from);
    for (const share of [0.3, 0.6, 1]) {
      await this.mouse("mouseMoved", { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      await this.rest();
    }
    await beforeRelease();
    await this.mouse("mouseReleased", to);
  }

  /** Waits until the page has sent every change, and has drawn the result. */
  async rest() {
    await this.run(() => new Promise(requestAnimationFrame));
    await this.waitFor("body:not(.busy)");
  }

  /** Drops files from the desktop on an element. */
  async drop(selector, ...files) {
    const point = await this.pointIn(selector);
    for (const type of ["dragEnter", "dragOver", "drop"])
      await this.call("Input.dispatchDragEvent", { type, ...point, data: { items: [], files, dragOperationsMask: 1 } });
  }

  /** Clicks a button that opens the system's file dialog, and picks a file there. */
  async pick(selector, file) {
    await this.call("Page.enable");
    await this.call("Page.setInterceptFileChooserDialog", { enabled: true });
    this.fileInput = null;
    await this.click(selector);
    await this.call("DOM.setFileInputFiles", { files: [file], backendNodeId: await until(() => this.fileInput) });
  }

  /** Types slowly enough that the page answers each key before the next. */
  async type(text) {
    for (const key of text) {
      await this.press(key);
      await this.rest();
    }
  }

  /** Presses keys such as "a", "Enter" or "Control+z", one after another. */
  async press(...chords) {
    for (const chord of chords) {
      const held = chord.split(/\+(?=.)/);
      const key = held.pop();
      const modifiers = held.reduce((bits, name) => bits | modifierBits[name], 0);
      const text = modifiers ? "" : key === "Enter" ? "\r" : key.length === 1 ? key : "";
      const windowsVirtualKeyCode = keyCodes[key] ?? (/[a-z\d ]/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0);
      await this.call("Input.dispatchKeyEvent", { type: "keyDown", key, modifiers, text, windowsVirtualKeyCode });
      await this.call("Input.dispatchKeyEvent", { type: "keyUp", key, modifiers, windowsVirtualKeyCode });
    }
  }

  async fill(selector, text) {
    await this.click(selector);
    await this.press("Control+a", ...text, "Tab");
  }

  async focus(selector) {
    await this.waitFor(selector);
    await this.run(selector => document.querySelector(selector).focus(), selector);
  }

  /** Chooses from a list by keyboard, since a headless browser's pop-up takes no clicks. */
  async choose(selector, value) {
    await this.focus(selector);
    const options = await this.run(
      selector => [...document.querySelector(selector).options].filter(each => !each.disabled).map(each => each.value),
      selector,
    );
    if (!options.includes(value)) throw new Error(`${selector} offers ${options}, not ${value}`);
    await this.press(" ");
    await this.waitFor(`${selector}:open`);
    await this.press("Home", ...Array(options.indexOf(value)).fill("ArrowDown"), "Enter");
  }

  async screenshot() {
    return Buffer.from((await this.call("Page.captureScreenshot")).data, "base64");
  }
}
