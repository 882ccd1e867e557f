// Defines <retro-bar>, which behaves as <progress> does and shows a bar of a rig. Keep retrobar-rig.js beside it.
//
//   <script type="module" src="retrobar-element.js"></script>
//   <retro-bar src="hud.json" name="hp" value="30" max="120"></retro-bar>

import { loadRig } from "./retrobar-rig.js";

/** @typedef {import("./retrobar-rig.js").Rig} Rig */
/** @typedef {import("./retrobar-rig.js").Bar} Bar */

// No event tells that a style has changed, but one tells that a transition has begun. So the canvas has one.
const STYLE = `
  :host { display: inline-block; vertical-align: middle; contain: size layout; min-width: 0; min-height: 0 }
  :host { max-width: 100%; contain-intrinsic-size: 10em 1em }
  :host([hidden]) { display: none }
  canvas, progress { position: absolute }
  canvas { transition: 1ms allow-discrete; transition-property: accent-color, color, visibility }
  progress { inset: 0; width: 100%; height: 100% }`;

/** A shorter rest is not worth a timer, in seconds. A timer also ends this much early, since it may be late. */
const SHORTEST_SLEEP = 0.03;
/** In seconds. A timer that is too long overflows, and ends at once. */
const LONGEST_SLEEP = 3600;
const HAS_DOM = typeof HTMLElement !== "undefined";
const reducedMotion = HAS_DOM ? matchMedia("(prefers-reduced-motion: reduce)") : undefined;

/** @type {Map<string, Promise<Rig>>} By address, so that elements share a fetch and its textures. */
const rigs = new Map();
/** @type {Set<View>} Those of the elements that are in a document. */
const connectedViews = new Set();

// A server that renders a page imports this file too, and has no elements.
export class RetroBarElement extends (HAS_DOM ? HTMLElement : /** @type {never} */ (Object)) {
  static get observedAttributes() {
    return ["src", "srcset", "name", "value", "max"];
  }

  /** Only such an element can have a <label>. It submits nothing. */
  static get formAssociated() {
    return true;
  }

  constructor() {
    super();
    /** @private */
    this.internals = Object.assign(this.attachInternals(), { role: "progressbar", ariaValueMin: "0" });
    /** @private The browser's own element reads the numbers, and shows in place of a bar that cannot be loaded. */
    this.progress = Object.assign(document.createElement("progress"), { hidden: true, ariaHidden: "true" });
    /** @private */
    this.view = new View(this, this.progress);
  }

  /** @type {number} */
  get value() {
    return this.progress.value;
  }

  /** With null or undefined, which frameworks pass for "none", the bar is indeterminate. */
  set value(value) {
    this.setNumber("value", value);
  }

  /** @type {number} */
  get max() {
    return this.progress.max;
  }

  set max(max) {
    this.setNumber("max", max);
  }

  /** The value as a fraction, or −1 if there is none. */
  get position() {
    return this.progress.position;
  }

  get labels() {
    return this.internals.labels;
  }

  /** @type {string} */
  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(src) {
    setOrRemove(this, "src", src);
  }

  /** @type {string} */
  get srcset() {
    return this.getAttribute("srcset") ?? "";
  }

  set srcset(srcset) {
    setOrRemove(this, "srcset", srcset);
  }

  /** @type {string} */
  get name() {
    return this.getAttribute("name") ?? "";
  }

  set name(name) {
    setOrRemove(this, "name", name);
  }

  /** The rig that shows. One that is set here takes the place of `src`.
   * @type {Rig | null} */
  get rig() {
    return this.view.givenRig ?? this.view.bar?.rig ?? null;
  }

  set rig(rig) {
    if (rig && !rig.designNamed) throw new TypeError("retrobar: `rig` takes a rig, as in `await loadRig(json)`");
    this.view.givenRig = rig;
    this.view.load();
  }

  /** Calls a function with the bar, now or when it has loaded, and shows what that changes.
   * @param {(bar: Bar) => void} change */
  withBar(change) {
    this.view.change(change);
  }

  connectedCallback() {
    // What a script has set before the element was defined hides the setters.
    for (const key of [...RetroBarElement.observedAttributes, "rig"]) {
      const own = Object.getOwnPropertyDescriptor(this, key);
      if (own && Reflect.deleteProperty(this, key)) Reflect.set(this, key, own.value);
    }
    this.view.connect();
  }

  disconnectedCallback() {
    this.view.disconnect();
  }

  /** @param {string} attribute */
  attributeChangedCallback(attribute) {
    if (attribute !== "value" && attribute !== "max") {
      this.view.load();
      return;
    }
    setOrRemove(this.progress, attribute, this.getAttribute(attribute));
    this.internals.ariaValueMax = String(this.max);
    this.internals.ariaValueNow = this.position < 0 ? null : String(this.value);
    this.view.showValue();
  }

  /** @private @param {"value" | "max"} attribute @param {number | null | undefined} number */
  setNumber(attribute, number) {
    if (number === null || number === undefined) this.progress.removeAttribute(attribute);
    else this.progress[attribute] = number;
    setOrRemove(this, attribute, this.progress.getAttribute(attribute));
  }
}

/** Loads, lays out and draws an element's bar. */
class View {
  /** @param {RetroBarElement} element @param {HTMLProgressElement} fallback */
  constructor(element, fallback) {
    this.element = element;
    this.fallback = fallback;
    this.canvas = Object.assign(document.createElement("canvas"), { width: 0, height: 0, ariaHidden: "true" });
    // Unlike a <style>, this is allowed under a strict Content Security Policy.
    this.sheet = new CSSStyleSheet();
    this.sheet.replaceSync(STYLE);
    const root = element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [this.sheet];
    root.append(this.canvas, fallback);

    /** @type {Rig | null} */
    this.givenRig = null;
    /** @type {Bar | undefined} */
    this.bar = undefined;
    /** @type {((bar: Bar) => void)[]} What waits for the bar to load. */
    this.changes = [];
    this.loadCount = 0;
    this.isLoading = false;
    /** @type {DOMRectReadOnly | undefined} */
    this.box = undefined;
    this.isInViewport = false;
    this.isVisible = true;
    /** Whether the box, the style or the rig has changed since the last layout. */
    this.needsLayout = true;
    /** @type {number | undefined} When the clock was last moved, in milliseconds. It starts with the first picture. */
    this.clock = undefined;
    /** When the value was last set, likewise. */
    this.valueTime = 0;
    this.drawnVersion = -1;
    this.frameRequest = 0;
    this.timer = 0;

    this.resizes = new ResizeObserver((entries) => {
      this.box = entries[entries.length - 1].contentRect;
      this.needsLayout = true;
      // The next frame would be too late for the picture to keep up with its box.
      if (this.isInViewport) this.drawFrame(performance.now());
    });
    this.intersections = new IntersectionObserver((entries) => {
      this.isInViewport = entries[entries.length - 1].isIntersecting;
      this.invalidate();
    });
    for (const type of ["transitionrun", "transitionend"]) this.canvas.addEventListener(type, () => this.invalidate());
  }

  connect() {
    connectedViews.add(this);
    this.resizes.observe(this.element);
    this.intersections.observe(this.element);
    // The rig or the screen may have changed while the element was away.
    this.load();
  }

  disconnect() {
    connectedViews.delete(this);
    this.resizes.disconnect();
    this.intersections.disconnect();
    this.isInViewport = false;
    this.sleep();
  }

  /** Shows the bar that the attributes name. The earlier one shows until then. */
  async load() {
    const number = ++this.loadCount;
    this.isLoading = true;
    // Attributes that are set together make one load.
    await undefined;
    if (number !== this.loadCount || !this.element.isConnected) return;
    try {
      const address = this.givenRig ? undefined : chooseAddress(this.element);
      const rig = address ? await sharedRig(address) : this.givenRig;
      if (number !== this.loadCount) return;
      this.isLoading = false;
      this.fallback.hidden = true;
      if (rig) this.show(rig);
      else this.bar = undefined;
    } catch (error) {
      if (number !== this.loadCount) return;
      this.isLoading = false;
      this.fallback.hidden = false;
      this.bar = undefined;
      this.changes = [];
      console.error(error);
      this.element.dispatchEvent(new ErrorEvent("error", { error, message: /** @type {Error} */ (error).message }));
    }
    this.restyle();
  }

  /** @private @param {Rig} rig */
  show(rig) {
    const names = Object.keys(rig.data.bars);
    if (!this.element.name && names.length !== 1) {
      throw new Error(`retrobar: the rig has several bars, so <retro-bar> needs a name; there is: ${names.join(", ")}`);
    }
    const design = rig.designNamed(this.element.name || names[0]);
    const isNew = this.bar?.design !== design;
    if (!this.bar) {
      this.bar = rig.bar(design.name);
      this.clock = undefined;
      this.drawnVersion = -1;
    } else if (isNew) {
      this.bar.adopt(rig, design);
    }
    rig.observers.add(restyleAll);
    if (design.data.smooth && densityOf(this.bar) < Math.min(devicePixelRatio, 2)) {
      rig.warn(`'${design.name}' is blurred on this screen; export it with --scale 2, or name such a rig in srcset`);
    }
    // Each runs by itself, so that a wrong name in one is reported and stops no other.
    for (const change of this.changes.splice(0)) queueMicrotask(() => this.change(change));
    if (isNew) queueMicrotask(() => this.element.dispatchEvent(new Event("load")));
  }

  /** The next frame takes the value, so that a `value` and a `max` that are set together make one step. */
  showValue() {
    this.valueTime = performance.now();
    this.wake();
  }

  /** @param {(bar: Bar) => void} change */
  change(change) {
    if (this.bar && !this.isLoading) {
      this.wake();
      this.update(this.bar, performance.now());
      change(this.bar);
    } else if (this.isLoading || this.fallback.hidden) {
      this.changes.push(change);
    }
  }

  /** Gives the element the bar's own size, as a default that the page's CSS overrides. */
  restyle() {
    const bar = this.bar;
    let rules = "canvas { display: none }";
    if (bar) {
      bar.followReload();
      const [width, height] = bar.data.size.map((pixels) => pixels / densityOf(bar));
      // A thickness of `auto` would stretch to a flexible row's height.
      const thickness = bar.data.vertical ? `width: ${width}px` : `height: ${height}px`;
      const shape = bar.data.lengths ? thickness : `aspect-ratio: ${width} / ${height}`;
      rules = `:host { contain-intrinsic-size: ${width}px ${height}px; ${shape} }
        canvas { image-rendering: ${bar.data.smooth ? "auto" : "pixelated"} }`;
    }
    this.sheet.replaceSync(STYLE + rules);
    this.invalidate();
  }

  invalidate() {
    this.needsLayout = true;
    this.wake();
  }

  /** Asks for a frame, if anyone could see it. */
  wake() {
    if (!this.isInViewport || !this.bar) this.sleep();
    else if (!this.frameRequest) this.frameRequest = requestAnimationFrame((now) => this.drawFrame(now));
  }

  /** @private */
  sleep() {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.timer);
    this.frameRequest = 0;
  }

  /** Draws the bar if it has changed, and sleeps until it next can.
   * @param {number} now */
  drawFrame(now) {
    const { bar, box, canvas } = this;
    this.sleep();
    if (!bar || !box?.width || !box.height) return;
    if (this.needsLayout) this.layOut(bar, box);
    this.update(bar, now);
    this.clock = this.clock ?? now;
    if (bar.showsTimeZero) bar.advance(bar.playback.end - bar.time);
    bar.refresh();
    const didChange = bar.version !== this.drawnVersion;
    if (didChange) {
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.clearRect(0, 0, canvas.width, canvas.height);
      bar.draw(context);
      this.drawnVersion = bar.version;
    }
    if (bar.showsTimeZero || !this.isVisible) return;
    const seconds = didChange ? 0 : bar.timeAtRest() - SHORTEST_SLEEP;
    if (seconds <= 0) this.wake();
    else if (seconds < Infinity) this.timer = setTimeout(() => this.wake(), 1000 * Math.min(seconds, LONGEST_SLEEP));
  }

  /** Hands the bar the element's value, and brings its clock up to now.
   * @private @param {Bar} bar @param {number} now */
  update(bar, now) {
    const { position } = this.element;
    const lacksMarquee = position < 0 && bar.data.marquee === false;
    if (lacksMarquee) bar.rig.warn(`'${bar.design.name}' has no marquee, so it is empty until it has a value`);
    bar.indeterminate = position < 0 && !lacksMarquee;
    bar.showsTimeZero = Boolean(reducedMotion?.matches);
    // The step begins when the value was set, so that a bar that comes into sight plays no old hit.
    this.advance(bar, Math.min(this.valueTime, now));
    if (!bar.indeterminate) bar.set(Math.max(position, 0));
    this.advance(bar, now);
  }

  /** @private @param {Bar} bar @param {number} time */
  advance(bar, time) {
    if (this.clock === undefined || time <= this.clock) return;
    const seconds = (time - this.clock) / 1000;
    this.clock = time;
    bar.advance(seconds);
  }

  /** The canvas has the rig's own pixels, and the browser scales it as a whole, so that quads stay seamless.
   * @private @param {Bar} bar @param {DOMRectReadOnly} box */
  layOut(bar, box) {
    const { canvas } = this;
    const { size, lengths, recolors } = bar.data;
    const { axis, zoom } = bar.design;
    const room = [box.width, box.height];
    // The CSS pixels in one of the rig's. The bar is as thick as its box, unless it would then be too long for it.
    const unit = Math.min(room[1 - axis] / size[1 - axis], room[axis] / (lengths?.[0] ?? size[axis]));
    // A layout rounds its lengths, so a box may be a little short of a whole pixel.
    if (lengths) bar.resize(Math.floor(room[axis] / unit / zoom + 0.05) * zoom);
    if (canvas.width !== bar.width || canvas.height !== bar.height) {
      canvas.width = bar.width;
      canvas.height = bar.height;
      this.drawnVersion = -1;
    }
    canvas.style.width = `${bar.width * unit}px`;
    canvas.style.height = `${bar.height * unit}px`;
    canvas.style.left = `${box.left + Math.floor(Math.max(box.width - bar.width * unit, 0) / 2)}px`;
    canvas.style.top = `${box.top + Math.floor(Math.max(box.height - bar.height * unit, 0) / 2)}px`;

    const { accentColor, visibility } = getComputedStyle(this.element);
    if (recolors) bar.color = this.channelsOf(accentColor);
    this.isVisible = visibility === "visible";
    this.needsLayout = false;
  }

  /** Has the browser convert any CSS colour to red, green and blue. For `auto` it gives null.
   * @private @param {string} color @returns {number[] | null} */
  channelsOf(color) {
    if (!color || color === "auto") return null;
    this.fallback.style.color = `color-mix(in srgb, ${color}, ${color})`;
    // It has the form "color(srgb 1 0.2 0)".
    return getComputedStyle(this.fallback).color.split(" ").slice(1, 4).map((word) => parseFloat(word) || 0);
  }
}

/** The rig's pixels in a CSS pixel. A zoom is there to make the bar larger.
 * @param {Bar} bar @returns {number} */
function densityOf(bar) {
  return (bar.data.scale ?? 1) / bar.design.zoom;
}

/** The least dense rig that is sharp on this screen, or else the densest. `src` counts as 1x.
 * @param {RetroBarElement} element @returns {string | undefined} */
function chooseAddress({ src, srcset, baseURI }) {
  const entry = /(\S+)\s+(\d*\.?\d+)x\s*(?:,|$)/g;
  if (srcset.replace(entry, "").trim()) {
    throw new Error(`retrobar: cannot read the srcset '${srcset}'; write "hud@2x.json 2x, hud@3x.json 3x"`);
  }
  const choices = [...srcset.matchAll(entry)].map((match) => ({ address: match[1], density: Number(match[2]) }));
  if (src) choices.push({ address: src, density: 1 });
  choices.sort((first, second) => first.density - second.density);
  const choice = choices.find(({ density }) => density >= devicePixelRatio) ?? choices.pop();
  return choice && new URL(choice.address, baseURI).href;
}

/** A rig that has failed or was destroyed is fetched anew.
 * @param {string} address @returns {Promise<Rig>} */
function sharedRig(address) {
  const known = rigs.get(address);
  if (known) return known;
  const loading = loadRig(address);
  const forget = () => rigs.get(address) === loading && rigs.delete(address);
  rigs.set(address, loading);
  loading.then((rig) => rig.observers.add(() => rig.isDestroyed && forget()), forget);
  return loading;
}

/** @param {Element} element @param {string} attribute @param {string | null | undefined} text */
function setOrRemove(element, attribute, text) {
  if (text === null || text === undefined) element.removeAttribute(attribute);
  else element.setAttribute(attribute, text);
}

function restyleAll() {
  for (const view of connectedViews) view.restyle();
}

/** Firefox starts no transition for a style that is inherited from one that moves.
 * @param {Event} event */
function invalidateWithin({ target }) {
  for (const view of connectedViews) if (target instanceof Node && target.contains(view.element)) view.invalidate();
}

/** The density changes when the page is zoomed, or moves to another screen. */
function watchDensity() {
  const onChange = () => {
    watchDensity();
    for (const view of connectedViews) if (view.element.srcset) view.load();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
}

// A page may have this file twice, from two exports.
if (HAS_DOM && !customElements.get("retro-bar")) {
  customElements.define("retro-bar", RetroBarElement);
  watchDensity();
  reducedMotion?.addEventListener("change", restyleAll);
  for (const type of ["transitionend", "animationend"]) addEventListener(type, invalidateWithin, true);
  // Paper also has the bars that are out of sight.
  addEventListener("beforeprint", () => connectedViews.forEach((view) => view.drawFrame(performance.now())));
}
