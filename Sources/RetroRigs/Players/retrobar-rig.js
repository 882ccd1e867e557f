// Plays the rigs that `retrobar rig` writes: on a 2D canvas, in PixiJS 8 or in Phaser 3. Lengths are pixels.
//
//   const hp = (await loadRig("hud.json")).bar("hp");
//   hp.set(73 / 120);
//   hp.advance(seconds);
//   hp.draw(context, x, y);
//
// A wrong name throws. No number or text does, so that a bar never stops a running game.
//
// In order, this file has: the calls for a game, the values over time, the way from items to quads, how long a picture
// lasts, and the engines.

// A rig's JSON. The manual's "Rig format" says what each key means.
/** @typedef {{ rig: number, pages: string[], fonts?: Font[], bars: Record<string, BarData> }} RigData */
/** @typedef {Record<string, [number, ...(number[] | null)[]]>} Font */
/** @typedef {{ size: number[], smooth: boolean, values: Record<string, number | Rule>, draw: any[],
 *    indeterminate?: boolean | "untilValue", formulas?: any[][], vertical?: boolean, zoom?: number, lengths?: number[],
 *    fixed?: string, recolors?: boolean, uncolored?: string, tinted?: boolean, turned?: boolean, marquee?: boolean,
 *    scale?: number, frames?: Record<string, number[]> }} BarData */
/** @typedef {{ start?: number, of?: string, delay?: number, duration?: number, curve?: number[], lags?: string,
 *    states?: string[], lasts?: number, on?: string, sum?: [string, number][] }} Rule */

/** @typedef {(arrived: boolean) => void} Done */
/** @typedef {string | number | readonly number[] | null} Color */

// A bar's quads lie end to end in one flat array. These are the places of a quad's numbers, and how many it has.
const PAGE = 0;
const SOURCE = 1;
const TARGET = 5;
const OPACITY = 9;
const TINT = 10;
/** Only a design that `turns` writes or reads these two, so that they cost the others nothing. */
const TURN = 13;
const QUAD = 15;
const NO_TURN = [1, 0];

// The places of a bar's inputs. The main value comes first among the values.
const TIME = 0;
const INDETERMINATE = 1;
const LENGTH = 2;
const COLOR = 3;
const VALUES = 6;

/** Sixty steps of 1/60 s may add up to a little less than a second. */
const CLOCK_TOLERANCE = 1e-9;
const OLD_FORMAT = "its rig has format 1; export it again";
const DESTROYED = "the rig was destroyed; load it again";
let rigCount = 0;

/**
 * Fetches a rig and its pages.
 * @param {string | URL | object} source The address of the JSON, or the JSON itself if a bundler has imported it
 * @param {{ pages?: (string | URL)[] }} [options] The pages' addresses, if a bundler has renamed or inlined them
 * @returns {Promise<Rig>}
 */
export function loadRig(source, options) {
  return fetchRig(source, options?.pages, false);
}

/**
 * @param {string | URL | object} source
 * @param {(string | URL)[] | undefined} addresses Those of the pages
 * @param {boolean} skipsCache
 * @returns {Promise<Rig>}
 */
async function fetchRig(source, addresses, skipsCache) {
  let data = /** @type {RigData} */ (source);
  let base = document.baseURI;
  const address = typeof source === "string" || source instanceof URL ? new URL(source, document.baseURI) : undefined;
  if (address) {
    const response = await download(address, skipsCache);
    data = await response.json().catch(() => fail(`'${brief(address)}' is not JSON`));
    // Nothing lies beside a `data:` or `blob:` address.
    if (response.url && !/^(data|blob):/.test(response.url)) base = response.url;
  }
  checkFormat(data);
  const pages = data.pages.map((name, index) => {
    const page = String(addresses?.[index] ?? new URL(encodeURIComponent(name), base));
    const advice = "keep it beside the rig, or give its address: loadRig(rig, { pages: [address] })";
    const message = `cannot load the page '${name}' from '${brief(page)}'; ${advice}`;
    return loadImage(page, skipsCache).catch(() => fail(message));
  });
  return Object.assign(new Rig(data, await Promise.all(pages)), { address, pageAddresses: addresses });
}

/** @param {string | URL} address @param {boolean} skipsCache @returns {Promise<Response>} */
async function download(address, skipsCache) {
  const failure = `cannot load '${brief(address)}'`;
  const request = fetch(address, { cache: skipsCache ? "reload" : "default" });
  const response = await request.catch((error) => fail(`${failure}: ${error.message}`));
  return response.ok ? response : fail(`${failure}: status ${response.status}`);
}

/** @param {string} address @param {boolean} skipsCache @returns {Promise<HTMLImageElement>} */
async function loadImage(address, skipsCache) {
  const image = new Image();
  image.crossOrigin = "anonymous";
  // A document keeps the picture of each address that it has shown, whatever the server says.
  image.src = skipsCache ? URL.createObjectURL(await (await download(address, true)).blob()) : address;
  await image.decode().finally(() => skipsCache && URL.revokeObjectURL(image.src));
  return image;
}

export class Rig {
  /** @param {object} json @param {any[]} pages The pictures that `json.pages` names */
  constructor(json, pages) {
    const data = /** @type {RigData} */ (json);
    checkFormat(data);
    data.pages.forEach((name, index) => pages[index] || fail(`the page '${name}' is missing`));
    this.data = data;
    this.pages = pages;
    this.key = `retrobar-rig-${rigCount++}`;
    this.isDestroyed = false;
    /** @type {Map<string, Design>} */
    this.designs = new Map();
    this.tints = new TintCache();
    /** @type {Map<boolean, any[]>} PixiJS's textures of the pages, by whether they are smooth. */
    this.pixiTextures = new Map();
    /** @type {(() => void)[]} What `destroy` calls to free the engines' textures. */
    this.cleanups = [];
    /** @type {Set<string>} */
    this.warnings = new Set();
    /** @type {URL | undefined} */
    this.address = undefined;
    /** @type {(string | URL)[] | undefined} */
    this.pageAddresses = undefined;
    /** How many reloads have begun, and which of them shows. */
    this.reloadCount = 0;
    this.shownReload = 0;
    /** @type {Set<() => void>} What is called after a reload, and after `destroy`. */
    this.observers = new Set();
  }

  /** Makes a bar with values and a clock of its own.
   * @param {string} name @returns {Bar} */
  bar(name) {
    return new Bar(this, this.designNamed(name));
  }

  /**
   * Fetches the rig again, past every cache. Its bars and their objects go on. If it fails, nothing changes.
   * @param {string | URL | object} [source] As for `loadRig`, and by default the address that the rig came from
   * @param {{ pages?: (string | URL)[] }} [options]
   * @returns {Promise<void>}
   */
  async reload(source, options) {
    const origin = source ?? this.address ?? fail("the rig did not come from an address; call reload(json, { pages })");
    const number = ++this.reloadCount;
    const fresh = await fetchRig(origin, options?.pages ?? (source ? undefined : this.pageAddresses), true);
    if (this.isDestroyed) fail(DESTROYED);
    // A slow answer must not undo a later one.
    if (number < this.shownReload) return;
    // This throws if a bar that is in use has gone.
    for (const name of this.designs.keys()) fresh.designNamed(name);

    // The rig has no list of its bars, which would keep them alive. Each finds this mark when it is next used.
    for (const design of this.designs.values()) design.isReplaced = true;
    this.freeTextures();
    const { data, pages, key, designs, address, pageAddresses } = fresh;
    Object.assign(this, { data, pages, key, designs, address, pageAddresses, shownReload: number });
    for (const observer of this.observers) observer();
  }

  /** Frees the textures. From then on its bars draw nothing, so their objects may stay on a stage. */
  destroy() {
    this.isDestroyed = true;
    this.freeTextures();
    for (const observer of this.observers) observer();
  }

  /** @param {string} name @returns {Design} */
  designNamed(name) {
    if (this.isDestroyed) fail(DESTROYED);
    let design = this.designs.get(name);
    if (!design) {
      design = new Design(name, find("bar", name, new Map(Object.entries(this.data.bars))), this.data);
      this.designs.set(name, design);
    }
    return design;
  }

  /** @private */
  freeTextures() {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    this.pixiTextures.clear();
    this.tints.clear();
    this.pages = [];
  }

  /** Logs a message the first time only, since its cause is likely to recur in every frame.
   * @param {string} message */
  warn(message) {
    if (!this.warnings.has(message)) console.warn(`retrobar: ${message}`);
    this.warnings.add(message);
  }
}

export class Bar {
  /** @param {Rig} rig @param {Design} design */
  constructor(rig, design) {
    this.rig = rig;
    this.design = design;
    this.data = design.data;
    this.playback = new Playback();
    // What the host has chosen, which outlasts a reload.
    /** @type {boolean | undefined} */
    this.givenIndeterminate = undefined;
    /** @type {number | undefined} */
    this.givenLength = undefined;
    /** @type {Color} */
    this.givenColor = null;
    /** @type {Map<string, string | null>} */
    this.texts = new Map();
    /** Whether the picture is that of time 0, whatever the clock says. */
    this.showsTimeZero = false;

    /** What the formulas read. */
    this.inputs = new Float64Array(VALUES).fill(-1, COLOR, COLOR + 3);
    /** Whether an input or a text has changed since the quads were worked out. */
    this.isStale = true;
    this.readsTime = false;

    /** The quads, and how many of its numbers are in use. */
    this.flat = new Float64Array(0);
    this.used = 0;
    /** It goes up whenever the picture changes. */
    this.version = 0;
    /** For each quad, the version in which it last changed. */
    this.quadVersions = new Float64Array(0);
    /** @type {number[][] | undefined} */
    this.listed = undefined;
    this.listedWidth = 0;
    this.adopt(rig, design);
  }

  get width() {
    return this.sizeAlong(0);
  }

  get height() {
    return this.sizeAlong(1);
  }

  /** The clock, in seconds since the bar was made. */
  get time() {
    return this.playback.time;
  }

  /** Set this to show the marquee instead of the value. */
  get indeterminate() {
    this.followReload();
    return this.inputs[INDETERMINATE] === 1;
  }

  set indeterminate(isOn) {
    this.followReload();
    if (isOn && this.data.marquee === false) fail(`'${this.design.name}' has no marquee; export it without --no-marquee`);
    this.givenIndeterminate = Boolean(isOn);
    this.updateMode(false);
  }

  /** The fill's colour: "#e01030", "#e13", 0xe01030, or red, green and blue from 0 to 1. With null it has its own.
   * @type {Color} */
  get color() {
    return this.givenColor;
  }

  set color(color) {
    // A list can have changed in place.
    if (color === this.givenColor && !Array.isArray(color)) return;
    this.followReload();
    if (!this.data.recolors) fail(`'${this.design.name}' cannot be recoloured: ${this.data.uncolored ?? OLD_FORMAT}`);
    const channels = color === null ? null : channelsOf(color);
    if (channels && !channels.every(isNumber)) {
      this.rig.warn("a colour that is not a number was ignored");
      return;
    }
    this.givenColor = color;
    for (let index = 0; index < 3; index++) this.setInput(COLOR + index, channels ? clamp(channels[index], 0, 1) : -1);
  }

  /**
   * Heads for a value from 0 to 1. It is safe to call in every frame.
   * @param {number} value
   * @param {{ duration?: number, curve?: string, of?: string, done?: Done }} [options] Seconds, a curve, a named value
   *   to set, and a function that is called once: with true when the value and its followers are at rest, or with false
   *   when another change comes first
   */
  set(value, options) {
    checkOptions(options, "set(value, { duration: 0.3 })");
    const changed = this.settable(options?.of);
    const curve = options?.curve ? find("curve", options.curve, CURVES) : EASE_IN_OUT;
    const done = options?.done;
    if (done && typeof done !== "function") fail("`done` must be a function");
    if (!this.accepts(value)) {
      done?.(false);
      return;
    }
    let duration = options?.duration ?? 0;
    if (!Number.isFinite(duration)) {
      this.rig.warn("a duration that is not a finite number was taken as 0");
      duration = 0;
    }
    this.endWait(changed);
    this.playback.set(changed, clamp(value, 0, 1), Math.max(duration, 0), curve, done);
  }

  /** Glides after progress that arrives as a stream, at any rate.
   * @param {number} value @param {{ of?: string }} [options] A named value to move */
  follow(value, options) {
    checkOptions(options, 'follow(value, { of: "buffer" })');
    const changed = this.settable(options?.of);
    if (!this.accepts(value)) return;
    this.endWait(changed);
    this.playback.follow(changed, clamp(value, 0, 1));
  }

  /** Puts a named value in one of its states.
   * @param {string} name @param {string} state */
  state(name, state) {
    const changed = this.valueNamed(name);
    const states = changed.rule.states ?? fail(`'${name}' has no states`);
    this.playback.set(changed, valueOfState(state, states), 0, LINEAR, undefined);
  }

  /** Fires an effect. One that is running starts again.
   * @param {string} name */
  trigger(name) {
    const effect = this.valueNamed(name);
    if (effect.rule.kind !== "effect") fail(`'${name}' is not an effect`);
    this.playback.set(effect, 1, 0, LINEAR, undefined);
  }

  /** What the main value, or a named one, shows now.
   * @param {string} [name] @returns {number} */
  get(name) {
    return this.playback.shown(this.valueNamed(name));
  }

  /** Gives a label a text, or with null its own again.
   * @param {string} name @param {string | number | null} text */
  label(name, text) {
    const wanted = text === null ? null : String(text);
    if (this.texts.get(name) === wanted) return;
    this.followReload();
    for (const label of find("label", name, this.design.labels)) {
      for (const character of wanted ?? "") {
        if (label.font.has(character.codePointAt(0))) continue;
        this.rig.warn(`the label '${name}' has no glyph for '${character}'; export it with --glyphs`);
      }
    }
    this.texts.set(name, wanted);
    this.isStale = true;
  }

  /** Sets the picture's length along the bar, as near as the rig allows. `width` and `height` tell the result.
   * @param {number} pixels */
  resize(pixels) {
    this.followReload();
    if (!this.data.lengths) fail(`'${this.design.name}' cannot be resized: ${this.data.fixed ?? OLD_FORMAT}`);
    if (!isNumber(pixels)) {
      this.rig.warn("a length that is not a number was ignored");
      return;
    }
    this.givenLength = pixels;
    this.updateLength();
  }

  /** Where a named layer, `track` or `fill` is now, from the picture's corner.
   * @param {string} name @returns {{ x: number, y: number, width: number, height: number }} */
  frame(name) {
    this.refresh();
    const { frames, formulas, zoom } = this.design;
    const places = find("frame", name, frames);
    formulas.start(this.inputs);
    return {
      x: formulas.results[formulas.solved(places[0])] * zoom,
      y: formulas.results[formulas.solved(places[1])] * zoom,
      width: formulas.results[formulas.solved(places[2])] * zoom,
      height: formulas.results[formulas.solved(places[3])] * zoom,
    };
  }

  /**
   * Moves the clock on, and calls each `done` that falls due.
   * It never goes back: the first step of a `requestAnimationFrame` loop can be negative.
   * @param {number} seconds
   */
  advance(seconds) {
    this.followReload();
    if (Number.isFinite(seconds)) this.playback.advance(Math.max(seconds, 0));
    else this.rig.warn("a time step that is not a finite number was ignored");
  }

  /**
   * What to draw now, bottom first, each as [page, sx, sy, sw, sh, x, y, w, h, opacity].
   * It is the same array until the picture changes.
   * @param {{ tinted?: boolean, turned?: boolean }} [options] With `tinted`, the red, green and blue to multiply a quad
   *   by follow. With `turned`, those follow and then the cosine and sine of its turn about (x, y)
   * @returns {number[][]}
   */
  quads(options) {
    this.refresh();
    const width = options?.turned ? QUAD : options?.tinted ? TURN : TINT;
    if (this.design.turns && width < QUAD) {
      const advice = "call quads({ turned: true }), and turn each quad about its x and y by its last two numbers";
      fail(`'${this.design.name}' has turned quads; ${advice}, a cosine and a sine`);
    }
    if (this.data.tinted && width < TURN) {
      const advice = "call quads({ tinted: true }), and multiply each quad's colours by its last three numbers";
      fail(`'${this.design.name}' has tinted quads; ${advice}`);
    }
    if (!this.listed || this.listedWidth !== width) {
      this.listed = [];
      this.listedWidth = width;
      for (let at = 0; at < this.used; at += QUAD) {
        if (width === QUAD && !this.design.turns) this.flat.set(NO_TURN, at + TURN);
        this.listed.push(Array.from(this.flat.subarray(at, at + width)));
      }
    }
    return this.listed;
  }

  /** Draws the bar on a 2D canvas.
   * @param {CanvasRenderingContext2D} context */
  draw(context, x = 0, y = 0) {
    this.refresh();
    drawOnCanvas(this, context, x, y);
  }

  /**
   * Makes a PixiJS container that shows this bar.
   * @param {any} PIXI The engine's namespace
   * @returns {any}
   */
  pixi(PIXI) {
    if (this.rig.isDestroyed) fail(DESTROYED);
    return makePixiView(this, PIXI);
  }

  /** Adds to a Phaser scene a container that shows this bar.
   * @param {any} scene @returns {any} */
  phaser(scene, x = 0, y = 0) {
    if (this.rig.isDestroyed) fail(DESTROYED);
    return makePhaserContainer(this, scene, x, y);
  }

  /** Brings `flat` up to date. A bar that is still costs a few comparisons. */
  refresh() {
    this.followReload();
    const { playback, inputs } = this;
    if (this.rig.isDestroyed) {
      this.keep(this.flat, 0);
      return;
    }
    const time = (this.showsTimeZero ? 0 : playback.time) + CLOCK_TOLERANCE;
    if (this.readsTime && inputs[TIME] !== time) this.isStale = true;
    inputs[TIME] = time;
    if ((this.isStale || !playback.isSettled) && playback.sample(inputs)) this.isStale = true;
    if (!this.isStale) return;
    const tracer = this.design.tracer;
    tracer.trace(inputs, this.texts);
    this.isStale = false;
    this.readsTime = this.design.formulas.readsTime;
    this.keep(tracer.flat, tracer.used);
  }

  /** The seconds for which the picture is sure to stay as it is, unless a call changes it.
   * @returns {number} */
  timeAtRest() {
    this.refresh();
    if (this.rig.isDestroyed) return Infinity;
    if (!this.playback.isSettled || this.playback.waitingCount > 0) return 0;
    if (!this.readsTime) return Infinity;
    // Another bar may have used the formulas since.
    this.design.tracer.trace(this.inputs, this.texts);
    return timeUntilChange(this.design);
  }

  /** Goes on with another design, and keeps all that the host has set and the design allows.
   * @param {Rig} rig @param {Design} design */
  adopt(rig, design) {
    const earlier = this.inputs;
    this.rig = rig;
    this.design = design;
    this.data = design.data;
    this.inputs = new Float64Array(VALUES + design.rules.length);
    this.inputs.set(earlier.subarray(0, VALUES));
    const orphans = this.playback.adopt(design.rules);
    this.updateMode(this.playback.values[0].isSetByHost);
    this.updateLength();
    this.isStale = true;
    // The pages are new even where the quads are not.
    this.version++;
    this.listed = undefined;
    for (const done of orphans) done(false);
  }

  /** Every call that reads the design begins with this. */
  followReload() {
    if (this.design.isReplaced && !this.rig.isDestroyed) this.adopt(this.rig, this.rig.designNamed(this.design.name));
  }

  /** @private @param {number} axis @returns {number} */
  sizeAlong(axis) {
    this.followReload();
    return axis === this.design.axis ? this.inputs[LENGTH] * this.design.zoom : this.data.size[axis];
  }

  /** @private */
  updateLength() {
    const { axis, zoom } = this.design;
    const { size, lengths } = this.data;
    const given = this.givenLength;
    const pixels = lengths && given !== undefined ? clamp(given, lengths[0], lengths[1]) : size[axis];
    this.setInput(LENGTH, Math.round(pixels / zoom));
  }

  /** @private @param {boolean} hasValue */
  updateMode(hasValue) {
    const { indeterminate, marquee } = this.data;
    const isOn = this.givenIndeterminate ?? (indeterminate === "untilValue" ? !hasValue : indeterminate);
    this.setInput(INDETERMINATE, isOn && marquee !== false ? 1 : 0);
  }

  /** Copies the quads of a frame, if they differ from the last.
   * @private @param {Float64Array} quads @param {number} used */
  keep(quads, used) {
    while (this.flat.length < used) {
      this.flat = grown(this.flat, 8 * QUAD);
      this.quadVersions = grown(this.quadVersions, 8);
    }
    const flat = this.flat;
    const turns = this.design.turns;
    const width = turns ? QUAD : TURN;
    let didChange = used !== this.used;
    for (let at = 0, index = 0; at < used; at += QUAD, index++) {
      if (at < this.used && isSameQuad(flat, quads, at, width)) continue;
      copyQuad(quads, at, flat, at, turns);
      this.quadVersions[index] = this.version + 1;
      didChange = true;
    }
    if (!didChange) return;
    this.design.mostUsed = Math.max(this.design.mostUsed, used);
    this.used = used;
    this.version++;
    this.listed = undefined;
  }

  /** @private @param {number} place @param {number} number */
  setInput(place, number) {
    if (this.inputs[place] !== number) this.isStale = true;
    this.inputs[place] = number;
  }

  /** @private @param {string} [name] @returns {Value} */
  valueNamed(name) {
    this.followReload();
    return this.playback.values[name === undefined ? 0 : find("value", name, this.design.valueIndices)];
  }

  /** @private @param {string} [name] @returns {Value} */
  settable(name) {
    const value = this.valueNamed(name);
    if (value.rule.kind === "sum") fail(`'${name}' is a sum, and cannot be set; set the values that it adds up`);
    if (value.rule.kind === "state") fail(`'${name}' takes a state and not a number; call state("${name}", …)`);
    return value;
  }

  /** @private @param {number} value @returns {boolean} */
  accepts(value) {
    if (!isNumber(value)) this.rig.warn("a value that is not a number was ignored");
    return isNumber(value);
  }

  /** Ends a marquee that only waited for the first value.
   * @private @param {Value} changed */
  endWait(changed) {
    if (this.inputs[INDETERMINATE] === 1 && changed === this.playback.values[0]) this.updateMode(true);
  }
}

// Values over time. These classes follow Playback.swift and ValueHistory.swift, which the live bar runs.

/** @typedef {{ kind: "input" | "follower" | "state" | "effect" | "sum", start: number | undefined, source: number,
 *    delay: number, duration: number, samples: number[], side: number, event: string | undefined,
 *    states: string[] | undefined, terms: { index: number, factor: number }[], name: string | undefined,
 *    sourceName: string | undefined }} ValueRule */

const LINEAR = 0;
const EASE_IN_OUT = 3;
const HOLD = 5;
/** The curve of a follower's own steps, which its rule has as samples. */
const SAMPLED = 6;
const CURVES = new Map(["linear", "easeIn", "easeOut", "easeInEaseOut", "default", "hold"].map((name, at) => [name, at]));
/** The control points x1, y1 and x2 of the curves before `hold`. Each has 1 for y2. */
const CONTROLS = [[0, 0, 1], [0.42, 0, 1], [0, 0, 0.58], [0.42, 0, 0.58], [0.25, 0.1, 0.25]];

// A value's steps lie end to end in one flat array too. RESTS is when the value stops moving if no step comes after.
const BEGINS = 0;
const LASTS = 1;
const FROM = 2;
const TO = 3;
const CURVE = 4;
const RESTS = 5;
const STEP = 6;
/** @type {readonly Done[]} */
const NO_CALLS = [];

/** All the values of one bar, and its clock. */
class Playback {
  constructor() {
    this.time = 0;
    /** @type {Value[]} The main value, and then the named ones. */
    this.values = [];
    /** When every value is at rest. */
    this.end = 0;
    /** Whether the values were at rest when `sample` last read them, and have taken no step since. */
    this.isSettled = false;
    /** How many values have a `done` to call. */
    this.waitingCount = 0;
  }

  /** Takes new rules. A value of the same name and kind goes on. Returns the `done` calls of those that do not.
   * @param {ValueRule[]} rules @returns {Done[]} */
  adopt(rules) {
    const earlier = this.values;
    this.values = rules.map((rule) => {
      const namesake = earlier.find((value) => value.rule.name === rule.name);
      const isAlike = namesake?.rule.kind === rule.kind && namesake.rule.sourceName === rule.sourceName;
      return isAlike ? namesake.under(rule) : new Value(rule);
    });
    this.findEnd();
    return earlier.flatMap((value) => (this.values.includes(value) ? [] : this.takeCalls(value)));
  }

  /** @param {Value} value @returns {number} */
  shown(value) {
    this.findShown(value);
    return value.answer;
  }

  /** It leaves its result in the value's `answer`, for the reason that `Value.at` gives.
   * @private @param {Value} value */
  findShown(value) {
    const rule = value.rule;
    if (rule.kind === "sum") {
      this.findSum(value, 1);
    } else if (rule.kind === "follower") {
      const lead = this.shown(this.values[rule.source]);
      const own = value.hasHistory || rule.start !== undefined ? value.at(this.time) : lead;
      value.answer = value.mayLag(own, lead) ? own : lead;
    } else {
      value.at(this.time);
    }
  }

  /** Writes what the values show into a bar's inputs, and tells whether that changed any.
   * @param {Float64Array} inputs @returns {boolean} */
  sample(inputs) {
    let didChange = false;
    for (let index = 0; index < this.values.length; index++) {
      const value = this.values[index];
      if (value.rule.kind === "sum") this.findSum(value, inputs[INDETERMINATE] === 1 ? 0 : 1);
      else this.findShown(value);
      if (inputs[VALUES + index] !== value.answer) didChange = true;
      inputs[VALUES + index] = value.answer;
    }
    this.isSettled = this.time >= this.end;
    return didChange;
  }

  /**
   * @param {Value} value
   * @param {number} target
   * @param {number} duration
   * @param {number} curve
   * @param {Done | undefined} done
   */
  set(value, target, duration, curve, done) {
    const kind = value.rule.kind;
    // A game sets its health in every frame. If each call started a new step, the value would never arrive.
    const isRedundant = (kind === "input" || kind === "state") && value.isHeadingFor(target, this.time + duration);
    // On a bar at rest, a step that goes nowhere still delays its `done`.
    if (isRedundant && (!done || this.time < this.end - CLOCK_TOLERANCE)) {
      if (done) this.wait(value, done);
      return;
    }
    const earlier = this.takeCalls(value);
    const didArrive = earlier.length > 0 && this.time >= this.arrival(value) - CLOCK_TOLERANCE;
    // What is set before the clock starts is where the bar begins, and leaves no trail.
    if (kind === "input" && this.time + duration === 0 && value.end() === 0) this.startAt(value, target);
    this.step(value, target, duration, curve);
    this.findEnd();
    if (done) this.wait(value, done);
    for (let index = 0; index < earlier.length; index++) earlier[index](didArrive);
  }

  /** @param {Value} value @param {number} target */
  follow(value, target) {
    if (value.isHeadingFor(target, this.time + 0.25)) return;
    // Each move outlasts the wait for the next report.
    const last = value.used - STEP;
    const wait = this.time - (last < 0 ? -1 : value.steps[last + BEGINS]);
    const duration = wait > 0 ? 1.25 * wait : value.steps[last + LASTS];
    this.set(value, target, clamp(duration, 0.2, 0.25), LINEAR, undefined);
  }

  /** @param {number} seconds */
  advance(seconds) {
    const goal = this.time + seconds;
    if (this.waitingCount > 0) this.callDue(goal);
    this.time = Math.max(this.time, goal);
    if (this.isSettled) return;
    // An animation that ends within the tolerance shows its exact final value.
    const mainEnd = this.values[0].end();
    if (mainEnd - this.time <= CLOCK_TOLERANCE) this.time = Math.max(this.time, mainEnd);
    if (this.end - this.time <= CLOCK_TOLERANCE) this.time = Math.max(this.time, this.end);
  }

  /** @private */
  findEnd() {
    this.end = this.values[0].end();
    for (let index = 1; index < this.values.length; index++) {
      this.end = Math.max(this.end, this.values[index].restTime());
    }
    this.isSettled = false;
  }

  /** Each `done` sees the clock at its animation's end, so what it starts does not depend on the frame rate.
   * @private @param {number} goal */
  callDue(goal) {
    for (let index = 0; index < this.values.length; index++) this.values[index].lastArrival = -1;
    for (let due = this.nextDue(goal); due; due = this.nextDue(goal)) {
      due.lastArrival = this.arrival(due);
      this.time = Math.max(this.time, due.lastArrival);
      for (const done of this.takeCalls(due)) done(true);
    }
  }

  /** @private @param {number} goal @returns {Value | undefined} */
  nextDue(goal) {
    let due = undefined;
    let earliest = Infinity;
    for (let index = 0; index < this.values.length; index++) {
      const value = this.values[index];
      const arrival = value.calls ? this.arrival(value) : Infinity;
      // A `done` that keeps starting steps of no length would never return, so the next of them waits for the next frame.
      if (arrival > goal + CLOCK_TOLERANCE || arrival >= earliest || arrival <= value.lastArrival) continue;
      due = value;
      earliest = arrival;
    }
    return due;
  }

  /** When a value and its followers are at rest.
   * @private @param {Value} value @returns {number} */
  arrival(value) {
    let time = value.end();
    for (let index = 1; index < this.values.length; index++) {
      if (this.watches(this.values[index], value, "follower")) time = Math.max(time, this.values[index].restTime());
    }
    return time;
  }

  /** @private @param {Value} value @param {Done} done */
  wait(value, done) {
    if (!value.calls) {
      value.calls = [];
      this.waitingCount++;
    }
    value.calls.push(done);
  }

  /** @private @param {Value} value @returns {readonly Done[]} */
  takeCalls(value) {
    const calls = value.calls;
    if (!calls) return NO_CALLS;
    value.calls = undefined;
    this.waitingCount--;
    return calls;
  }

  /** @private @param {Value} value @param {number} start */
  startAt(value, start) {
    value.reset();
    value.beginAt(start);
    for (const other of this.values) {
      if (this.watches(other, value, "follower") && !other.isSetByHost) other.reset();
    }
  }

  /** Adds a step of one value, and what it causes in the others.
   * @private @param {Value} value @param {number} target @param {number} duration @param {number} curve */
  step(value, target, duration, curve) {
    const now = this.time;
    const before = this.shown(value);
    value.beginAt(before);
    value.isSetByHost = true;
    value.forget(now);
    if (value.rule.kind === "effect") {
      value.fire(now, target);
      // An arrival that was waiting must now take this run of the effect into account.
      const source = this.values[value.rule.source];
      if (source.end() > now && value.awaits(source.target())) value.fireUnlessRunning(source.end());
      return;
    }
    const earlierTarget = value.target();
    value.add(now, duration, target, curve);
    const after = this.shown(value);
    for (let index = 1; index < this.values.length; index++) {
      const other = this.values[index];
      if (this.watches(other, value, "follower")) {
        other.beginAt(other.rule.start ?? before);
        other.forget(now);
        other.keepUp(before, now);
        other.keepUp(after, now);
        other.repeat(target, now);
      } else if (this.watches(other, value, "effect")) {
        // The new step interrupts any arrival that the effect was waiting for.
        other.cancelAfter(now);
        other.forget(now);
        // A small heal during an animated fall is no hit, although the bar still moves down.
        const falls = other.rule.event === "falls" && target < Math.min(before, earlierTarget);
        const rises = other.rule.event === "rises" && target > Math.max(before, earlierTarget);
        if (falls || rises) other.fireUnlessRunning(now);
        else if (other.awaits(target) && before !== target) other.fireUnlessRunning(now + duration);
      }
    }
  }

  /** @private @param {Value} watcher @param {Value} value @param {"follower" | "effect"} kind @returns {boolean} */
  watches(watcher, value, kind) {
    return watcher.rule.kind === kind && this.values[watcher.rule.source] === value;
  }

  /** @private @param {Value} value @param {number} mainFactor 0 to leave out the main value, as under a marquee */
  findSum(value, mainFactor) {
    const rule = value.rule;
    let total = 0;
    for (let at = 0; at < rule.terms.length; at++) {
      const { index, factor } = rule.terms[at];
      total += (index === 0 ? mainFactor : 1) * factor * this.shown(this.values[index]);
    }
    value.answer = Math.min(total, 1);
  }
}

/** One value's steps, in order of time. Each starts from where the one before has come to. */
class Value {
  /** @param {ValueRule} rule */
  constructor(rule) {
    this.rule = rule;
    /** The value before the first step. */
    this.start = rule.start ?? 0;
    this.hasHistory = false;
    this.isSetByHost = false;
    this.steps = new Float64Array(0);
    this.used = 0;
    /** @type {Done[] | undefined} */
    this.calls = undefined;
    this.lastArrival = -1;
    this.askedTime = 0;
    this.answer = 0;
  }

  reset() {
    this.start = this.rule.start ?? 0;
    this.hasHistory = false;
    this.used = 0;
  }

  /** This value with a new rule. A state is kept by its name, since its number may have changed.
   * @param {ValueRule} rule @returns {Value} */
  under(rule) {
    const earlierStates = this.rule.states;
    const state = earlierStates?.[Math.round(this.target() * (earlierStates.length - 1))];
    const isChosen = this.hasHistory;
    this.rule = rule;
    if (!isChosen || rule.states) this.reset();
    if (isChosen && state && rule.states?.includes(state)) this.beginAt(valueOfState(state, rule.states));
    return this;
  }

  /** Says where the first step will start from, unless that is known.
   * @param {number} start */
  beginAt(start) {
    if (!this.hasHistory) this.start = start;
    this.hasHistory = true;
  }

  /** What shows once every step is over. */
  target() {
    return this.used === 0 ? this.start : this.steps[this.used - STEP + TO];
  }

  /** When the last step ends. */
  end() {
    return this.used === 0 ? 0 : this.steps[this.used - STEP + BEGINS] + this.steps[this.used - STEP + LASTS];
  }

  /** When the value stops moving. A step to where it already is does not count. */
  restTime() {
    return this.used === 0 ? 0 : this.steps[this.used - STEP + RESTS];
  }

  /** @param {number} target @param {number} deadline @returns {boolean} */
  isHeadingFor(target, deadline) {
    return this.used > 0 && this.target() === target && this.end() <= deadline;
  }

  /** @param {number} time @returns {number} */
  at(time) {
    // A fraction that goes to or from a long method is allocated, so these two travel in fields.
    this.askedTime = time;
    this.findAnswer();
    return this.answer;
  }

  /** Inserts a step by its time. It need not be the last, since a follower has steps that lie in the future.
   * @param {number} time @param {number} duration @param {number} target @param {number} curve */
  add(time, duration, target, curve) {
    if (this.used === this.steps.length) this.steps = grown(this.steps, 4 * STEP);
    const steps = this.steps;
    const end = this.used;
    const step = this.begunBy(time);
    if (step < end) steps.copyWithin(step + STEP, step, end);
    steps[step + BEGINS] = time;
    steps[step + LASTS] = duration;
    steps[step + TO] = target;
    steps[step + CURVE] = curve;
    this.used = step;
    for (let next = step; next <= end; next += STEP) this.append(next);
  }

  /** @param {number} time */
  cancelAfter(time) {
    this.used = this.begunBy(time);
  }

  /** Drops the steps that no longer matter. It waits until they are the majority, to spread the cost.
   * @param {number} now */
  forget(now) {
    const current = this.begunBy(now) - STEP;
    if (current < 2 * STEP || 2 * current < this.used) return;
    this.steps.copyWithin(0, current, this.used);
    this.used -= current;
    this.start = this.steps[FROM];
  }

  /** Whether a follower may show `own` while its leader shows `lead`. Otherwise it shows the leader's value.
   * @param {number} own @param {number} lead @returns {boolean} */
  mayLag(own, lead) {
    return this.rule.side === 0 || this.rule.side * (own - lead) > 0;
  }

  /** Makes a follower jump to its leader if it is on the wrong side of it.
   * @param {number} lead @param {number} now */
  keepUp(lead, now) {
    if (this.mayLag(this.at(now), lead)) return;
    this.cancelAfter(now);
    this.add(now, 0, lead, LINEAR);
  }

  /** Adds a follower's late copy of its leader's step.
   * @param {number} target @param {number} now */
  repeat(target, now) {
    // A trail that already heads past the target is left to finish. Otherwise slow healing would restart it for ever.
    if (this.rule.side * (target - this.target()) > 0) return;
    const time = now + this.rule.delay;
    const origin = this.at(time);
    // A trail never grows by itself: only its leader pushes it the other way.
    this.add(time, this.rule.duration, this.mayLag(origin, target) ? target : origin, SAMPLED);
  }

  /** Whether an effect fires when the value that it watches arrives at `target`.
   * @param {number} target @returns {boolean} */
  awaits(target) {
    return (this.rule.event === "fills" && target === 1) || (this.rule.event === "empties" && target === 0);
  }

  /** Makes an effect jump to `strength`, and fall from there to 0.
   * @param {number} time @param {number} strength */
  fire(time, strength) {
    this.hasHistory = true;
    this.cancelAfter(time);
    this.add(time, 0, strength, LINEAR);
    this.add(time, this.rule.duration * strength, 0, LINEAR);
  }

  /** @param {number} time */
  fireUnlessRunning(time) {
    if (time >= this.end() - CLOCK_TOLERANCE) this.fire(time, 1);
  }

  /** @private */
  findAnswer() {
    const { steps, askedTime } = this;
    const step = this.begunBy(askedTime) - STEP;
    if (step < 0) {
      this.answer = this.start;
    } else if (askedTime >= steps[step + BEGINS] + steps[step + LASTS]) {
      this.answer = steps[step + TO];
    } else {
      const fraction = (askedTime - steps[step + BEGINS]) / steps[step + LASTS];
      const progress = progressOf(steps[step + CURVE] | 0, fraction, this.rule.samples);
      // A curve can overshoot.
      this.answer = clamp(steps[step + FROM] + (steps[step + TO] - steps[step + FROM]) * progress, 0, 1);
    }
  }

  /** Makes the step that lies at `place` the last one, starting from what shows at its time.
   * @private @param {number} place */
  append(place) {
    const steps = this.steps;
    const time = steps[place + BEGINS];
    const origin = this.at(time);
    steps[place + FROM] = origin;
    steps[place + RESTS] = origin === steps[place + TO] ? Math.min(this.restTime(), time) : time + steps[place + LASTS];
    // It replaces a step of the same instant, so that any number of calls between two frames take the room of one.
    if (this.used > 0 && steps[this.used - STEP + BEGINS] === time) this.used -= STEP;
    for (let index = 0; index < STEP; index++) steps[this.used + index] = steps[place + index];
    this.used += STEP;
  }

  /** The place after the last step that has begun by `time`.
   * @private @param {number} time @returns {number} */
  begunBy(time) {
    let low = 0;
    let high = (this.used / STEP) | 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.steps[middle * STEP + BEGINS] <= time) low = middle + 1;
      else high = middle;
    }
    return low * STEP;
  }
}

/** @param {string} state @param {string[]} states @returns {number} */
function valueOfState(state, states) {
  const index = states.indexOf(String(state).toLowerCase());
  if (index < 0) failAsUnknown("state", state, states);
  return index / Math.max(states.length - 1, 1);
}

/** How far a step has come when `fraction` of its time has passed.
 * @param {number} curve @param {number} fraction @param {number[]} samples @returns {number} */
function progressOf(curve, fraction, samples) {
  if (curve === LINEAR) return fraction;
  if (curve === HOLD || fraction <= 0) return 0;
  if (fraction >= 1) return 1;
  if (curve === SAMPLED) {
    const place = fraction * (samples.length - 1);
    const index = Math.min(Math.floor(place), samples.length - 2);
    return samples[index] + (samples[index + 1] - samples[index]) * (place - index);
  }
  const x1 = CONTROLS[curve][0];
  const y1 = CONTROLS[curve][1];
  const x2 = CONTROLS[curve][2];
  // Newton's method finds the point of the Bézier curve at that time. None of these curves is vertical on the way.
  let t = fraction;
  for (let round = 0; round < 40; round++) {
    const rest = 1 - t;
    const error = 3 * rest * t * (rest * x1 + t * x2) + t * t * t - fraction;
    if (Math.abs(error) < 1e-13) break;
    t -= error / (3 * (rest * rest * x1 + 2 * rest * t * (x2 - x1) + t * t * (1 - x2)));
  }
  return 3 * (1 - t) * t * ((1 - t) * y1 + t) + t * t * t;
}

// From items to quads. These classes follow RigFormula.swift and RigPlayer.swift.

/** @typedef {{ formula: number, at: Float64Array, period: number }} Table */
/** @typedef {{ advance: number, quads: (Float64Array | null)[] }} Glyph An outline and a face for each place in a pixel */
/** @typedef {{ name: string | null, x: number, y: number, align: number, shift: number, texts: string[],
 *    font: Map<number | undefined, Glyph[]>, gap: Glyph[], block: Glyph[], room: number, steps: number, trim: number,
 *    middle: number }} Label */

/** In place of a formula's index, for a key that was left out. */
const NONE = -1;
const NO_NUMBERS = new Float64Array(0);
/** @type {Table} */
const NO_TABLE = { formula: NONE, at: NO_NUMBERS, period: 0 };

/** One entry of a bar's `draw`. All kinds have the same fields, since JavaScript engines are fastest on one shape. */
class Item {
  /** @param {"quad" | "choice" | "flipBook" | "slide" | "group" | "label"} kind */
  constructor(kind) {
    this.kind = kind;
    this.quad = NO_NUMBERS;
    /** The formulas of a quad's or a slide's two ends, or of a group's x and y. */
    this.first = NONE;
    this.second = NONE;
    this.opacity = NONE;
    /** @type {number[] | undefined} */
    this.tint = undefined;
    /** @type {number[] | undefined} */
    this.turn = undefined;
    this.beyond = "clear";
    this.table = NO_TABLE;
    /** @type {Item[]} */
    this.items = [];
    /** @type {Item[][]} */
    this.steps = [];
    /** @type {(number[] | null)[]} */
    this.origins = [];
    /** @type {Label | undefined} */
    this.label = undefined;
  }
}

/** What the bars of one name share: their JSON, read once into the form that is played. */
class Design {
  /** @param {string} name @param {BarData} data @param {RigData} rig */
  constructor(name, data, rig) {
    this.name = name;
    this.data = data;
    this.fonts = rig.fonts ?? [];
    /** The place of a position along the bar in a rectangle. The length follows two later. */
    this.axis = data.vertical ? 1 : 0;
    this.zoom = data.zoom ?? 1;
    this.thickness = data.size[1 - this.axis] / this.zoom;
    this.isCut = rig.rig >= 2;
    this.turns = data.turned === true;
    this.frames = new Map(Object.entries(data.frames ?? {}));
    this.valueIndices = new Map(Object.keys(data.values).map((key, index) => [key, index + 1]));
    this.inputPlaces = new Map([
      ["time", TIME], ["indeterminate", INDETERMINATE], ["length", LENGTH],
      ["red", COLOR], ["green", COLOR + 1], ["blue", COLOR + 2], ["value", VALUES],
    ]);
    for (const [key, index] of this.valueIndices) this.inputPlaces.set(`values.${key}`, VALUES + index);
    this.rules = [this.readRule(0), ...Object.entries(data.values).map(([key, rule]) => this.readRule(rule, key))];
    /** @type {Map<string, Label[]>} */
    this.labels = new Map();
    /** @type {Map<Font, Label["font"]>} */
    this.readFonts = new Map();
    // Format 1 names an input where format 2 has a formula, so each input gets a formula after the rig's own.
    const inputFormulas = [...this.inputPlaces.keys()].map((input) => ["input", input]);
    const ownCount = data.formulas?.length ?? 0;
    this.formulasOfInputs = new Map(inputFormulas.map((formula, index) => [formula[1], ownCount + index]));
    this.formulas = new Formulas([...(data.formulas ?? []), ...inputFormulas], this.inputPlaces);
    this.items = this.readItems(data.draw);
    this.tracer = new Tracer(this);
    /** The most numbers that the quads of any of its bars have taken. */
    this.mostUsed = 0;
    this.isReplaced = false;
    /** @type {Map<number, Set<Table>> | undefined} See `findReaders`. */
    this.readers = undefined;
  }

  /** @private @param {number | Rule} json @param {string} [name] @returns {ValueRule} */
  readRule(json, name) {
    /** @type {Rule} */
    const rule = typeof json === "number" ? { start: json } : json;
    /** @type {ValueRule["kind"]} */
    let kind = "input";
    if (rule.curve) kind = "follower";
    if (rule.states) kind = "state";
    if (rule.lasts !== undefined) kind = "effect";
    if (rule.sum) kind = "sum";
    const terms = rule.sum ?? [];
    return {
      name,
      kind,
      sourceName: rule.of,
      start: rule.start,
      source: rule.of === undefined ? 0 : find("value", rule.of, this.valueIndices),
      delay: rule.delay ?? 0,
      duration: rule.duration ?? rule.lasts ?? 0,
      samples: rule.curve ?? [0, 1],
      side: Number(rule.lags === "falls") - Number(rule.lags === "rises"),
      event: rule.on,
      states: rule.states,
      terms: terms.map(([input, factor]) => ({ index: find("input", input, this.inputPlaces) - VALUES, factor })),
    };
  }

  /** @private @param {any[]} list @returns {Item[]} */
  readItems(list) {
    return list.map((json) => this.readItem(json));
  }

  /** @private @param {any} json @returns {Item} */
  readItem(json) {
    if (Array.isArray(json)) {
      return Object.assign(new Item("quad"), { quad: readQuad(json), first: json[10] ?? NONE, second: json[11] ?? NONE });
    }
    if (json.steps) {
      const steps = json.steps.map((/** @type {any[]} */ step) => this.readItems(step));
      return Object.assign(new Item("choice"), { table: this.readTable(json), steps });
    }
    const items = this.readItems(json.of ?? json.baked ?? []);
    if ("label" in json) {
      const table = json.text ? this.readTable(json.text) : NO_TABLE;
      return Object.assign(new Item("label"), { items, table, label: this.readLabel(json) });
    }
    if (json.origins) {
      return Object.assign(new Item("flipBook"), { items, table: this.readTable(json), origins: json.origins });
    }
    if (json.slide) {
      return Object.assign(new Item("slide"), { items, first: json.slide[0], second: json.slide[1], beyond: json.beyond });
    }
    const formulas = { first: json.x ?? NONE, second: json.y ?? NONE, opacity: json.opacity ?? NONE };
    return Object.assign(new Item("group"), { items, tint: json.tint, turn: json.turn }, formulas);
  }

  /** @private @param {{ by: string | number, at: number[], period?: number }} json @returns {Table} */
  readTable({ by, at, period }) {
    const formula = typeof by === "string" ? find("input", by, this.formulasOfInputs) : by;
    return { formula, at: Float64Array.from(at), period: period ?? 0 };
  }

  /** @private @param {any} json @returns {Label} */
  readLabel(json) {
    const font = this.readFont(typeof json.glyphs === "number" ? this.fonts[json.glyphs] : json.glyphs);
    // A missing character is the ten digits on top of one another, which cannot be misread as one of them.
    const digits = [..."0123456789"].flatMap((digit) => font.get(digit.codePointAt(0)) ?? []);
    const gap = [{ advance: digits[0]?.advance ?? 0, quads: [null, null] }];
    const block = [...digits.map((digit) => ({ advance: 0, quads: digit.quads })), ...gap];
    const { room = NONE, steps = 0, middle = 0, gap: trim = 0 } = json.shrink ?? {};
    const { label: name, x, y, align, shift = NONE } = json;
    const texts = json.text?.strings ?? [];
    const label = { name, x, y, align, shift, texts, font, gap, block, room, steps, middle, trim };
    if (name !== null) this.labels.set(name, [...(this.labels.get(name) ?? []), label]);
    return label;
  }

  /** @private @param {Font} json @returns {Label["font"]} */
  readFont(json) {
    const known = this.readFonts.get(json);
    if (known) return known;
    /** @type {Label["font"]} */
    const font = new Map();
    for (const [character, [advance, ...quads]] of Object.entries(json)) {
      font.set(character.codePointAt(0), [{ advance, quads: quads.map((quad) => quad && readQuad(quad)) }]);
    }
    this.readFonts.set(json, font);
    return font;
  }
}

/** @param {number[]} json @returns {Float64Array} */
function readQuad(json) {
  const quad = new Float64Array(QUAD).fill(1);
  quad.set(json.slice(0, TINT));
  quad.set(NO_TURN, TURN);
  return quad;
}

const OPERATIONS = new Map(["input", "+", "*", "min", "max", "floor", "table"].map((name, index) => [name, index]));
const INPUT = 0;
const SUM = 1;
const PRODUCT = 2;
const MINIMUM = 3;
const MAXIMUM = 4;
const FLOOR = 5;
const TABLE = 6;

/** Works out formulas when they are asked for, each at most once for a set of inputs. */
class Formulas {
  /** @param {any[][]} list @param {Map<string, number>} inputPlaces */
  constructor(list, inputPlaces) {
    this.list = list.map(([name, ...rest]) => {
      const operation = find("operation", name, OPERATIONS);
      const formula = { operation, a: 0, b: 0, operands: new Int32Array(0), xs: NO_NUMBERS, ys: NO_NUMBERS };
      if (operation === INPUT) {
        formula.a = find("input", rest[0], inputPlaces);
      } else if (operation === SUM) {
        // `xs` holds the factors, and then the constant.
        formula.operands = Int32Array.from(rest.filter((_, index) => index > 0 && index % 2 === 0));
        formula.xs = Float64Array.from([...rest.filter((_, index) => index % 2 === 1), rest[0]]);
      } else if (operation === TABLE) {
        formula.a = rest[0];
        formula.operands = Int32Array.of(rest[0]);
        formula.xs = Float64Array.from(rest[1]);
        formula.ys = Float64Array.from(rest[2]);
      } else {
        formula.a = rest[0];
        formula.b = rest[1] ?? 0;
        formula.operands = Int32Array.from(rest);
      }
      return formula;
    });
    this.results = new Float64Array(list.length);
    this.isKnown = new Uint8Array(list.length);
    this.inputs = new Float64Array(inputPlaces.size);
    this.readsTime = false;
    /** For each formula, a bit for each input that it depends on. Inputs from the 32nd on share bits with earlier ones. */
    this.masks = new Int32Array(list.length);
    this.list.forEach(({ operation, a, operands }, index) => {
      const own = operation === INPUT ? 1 << a : 0;
      this.masks[index] = operands.reduce((mask, operand) => mask | this.masks[operand], own);
    });
  }

  /** Forgets what depends on an input that has changed. The bars of a crowd mostly share their length and colour.
   * @param {Float64Array} inputs */
  start(inputs) {
    const { masks, isKnown } = this;
    // The time always counts as changed, so that `readsTime` notices whatever reads it.
    let changed = 1 << TIME;
    for (let place = 0; place < inputs.length; place++) {
      if (this.inputs[place] !== inputs[place]) changed |= 1 << place;
      this.inputs[place] = inputs[place];
    }
    for (let index = 0; index < masks.length; index++) if (masks[index] & changed) isKnown[index] = 0;
    this.readsTime = false;
  }

  /** Returns a formula's place in `results`, once it is known. A fraction that a call returned would be allocated.
   * @param {number} index @returns {number} */
  solved(index) {
    if (this.isKnown[index] === 0) this.evaluate(index);
    return index;
  }

  /** @private @param {number} index */
  evaluate(index) {
    const results = this.results;
    const formula = this.list[index];
    const { operation, a, b } = formula;
    let result = 0;
    if (operation === SUM) {
      const { operands, xs } = formula;
      result = xs[operands.length];
      for (let term = 0; term < operands.length; term++) result += xs[term] * results[this.solved(operands[term])];
    } else if (operation === INPUT) {
      if (a === TIME) this.readsTime = true;
      result = this.inputs[a];
    } else {
      const first = results[this.solved(a)];
      if (operation === FLOOR) {
        result = Math.floor(first);
      } else if (operation === TABLE) {
        const { xs, ys } = formula;
        const at = lastNotAbove(xs, first);
        const isLevel = first <= xs[at] || at + 1 === xs.length;
        result = isLevel ? ys[at] : ys[at] + ((ys[at + 1] - ys[at]) * (first - xs[at])) / (xs[at + 1] - xs[at]);
      } else if (operation !== PRODUCT || first !== 0) {
        // A product of 0 reads no further, so that a hidden animation does not keep a bar awake.
        const second = results[this.solved(b)];
        if (operation === PRODUCT) result = first * second;
        if (operation === MINIMUM) result = first < second ? first : second;
        if (operation === MAXIMUM) result = first > second ? first : second;
      }
    }
    results[index] = result;
    this.isKnown[index] = 1;
  }
}

/** Turns a design's items into the quads of one frame. An item adds its quads, and those around it change them in place. */
class Tracer {
  /** @param {Design} design */
  constructor(design) {
    this.design = design;
    this.formulas = design.formulas;
    this.results = design.formulas.results;
    this.axis = design.axis;
    this.turns = design.turns;
    this.flat = new Float64Array(32 * QUAD);
    this.used = 0;
    /** @type {Map<string, string | null>} */
    this.texts = new Map();
  }

  /** @param {Float64Array} inputs @param {Map<string, string | null>} texts */
  trace(inputs, texts) {
    const { items, isCut, thickness, zoom } = this.design;
    this.formulas.start(inputs);
    this.texts = texts;
    this.used = 0;
    this.addItems(items);
    const { flat, axis, turns } = this;
    const end = this.used;
    const length = inputs[LENGTH];
    this.used = 0;
    for (let at = 0; at < end; at += QUAD) {
      const mustFit = isCut && !(turns && isTurned(flat, at));
      if (mustFit && !(crop(flat, at, axis, 0, length) && crop(flat, at, 1 - axis, 0, thickness))) continue;
      if (zoom !== 1) for (let index = TARGET; index < TARGET + 4; index++) flat[at + index] *= zoom;
      if (at !== this.used) copyQuad(flat, at, flat, this.used, turns);
      this.used += QUAD;
    }
  }

  /** @private @param {Item[]} items */
  addItems(items) {
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (item.kind === "quad") this.addQuad(item);
      else if (item.kind === "choice") this.addItems(item.steps[this.choose(item.table)]);
      else if (item.kind === "group") this.addGroup(item);
      else if (item.kind === "slide") this.addSlide(item);
      else if (item.kind === "flipBook") this.addFlipBook(item);
      else this.addLabel(item);
    }
  }

  /** @private @param {Item} item */
  addQuad(item) {
    const along = TARGET + this.axis;
    const start = item.first === NONE ? 0 : this.results[this.formulas.solved(item.first)];
    const end = item.second === NONE ? 0 : this.results[this.formulas.solved(item.second)];
    const length = item.quad[along + 2] + (end - start);
    if (!(length > 0)) return;
    const at = this.push(item.quad, 0);
    this.flat[at + along] += start;
    this.flat[at + along + 2] = length;
  }

  /** @private @param {Item} item */
  addGroup(item) {
    const { formulas, results } = this;
    const opacity = item.opacity === NONE ? 1 : results[formulas.solved(item.opacity)];
    if (!(opacity > 0)) return;
    const red = item.tint ? results[formulas.solved(item.tint[0])] : 1;
    const green = item.tint ? results[formulas.solved(item.tint[1])] : 1;
    const blue = item.tint ? results[formulas.solved(item.tint[2])] : 1;
    const x = item.first === NONE ? 0 : results[formulas.solved(item.first)];
    const y = item.second === NONE ? 0 : results[formulas.solved(item.second)];
    const first = this.used;
    this.addItems(item.items);
    if (item.turn) this.turnFrom(first, item.turn);
    const flat = this.flat;
    for (let at = first; at < this.used; at += QUAD) {
      flat[at + TARGET] += x;
      flat[at + TARGET + 1] += y;
      flat[at + OPACITY] *= opacity;
      flat[at + TINT] *= red;
      flat[at + TINT + 1] *= green;
      flat[at + TINT + 2] *= blue;
    }
  }

  /** @private @param {number} first @param {number[]} turn The formulas of the cosine and the sine */
  turnFrom(first, turn) {
    const flat = this.flat;
    const cosine = this.results[this.formulas.solved(turn[0])];
    const sine = this.results[this.formulas.solved(turn[1])];
    for (let at = first; at < this.used; at += QUAD) {
      const x = flat[at + TARGET];
      const y = flat[at + TARGET + 1];
      flat[at + TARGET] = cosine * x - sine * y;
      flat[at + TARGET + 1] = sine * x + cosine * y;
      flat[at + TURN] = cosine;
      flat[at + TURN + 1] = sine;
    }
  }

  /** @private @param {Item} item */
  addFlipBook(item) {
    const origin = item.origins[this.choose(item.table)];
    if (!origin) return;
    const first = this.used;
    this.addItems(item.items);
    for (let at = first; at < this.used; at += QUAD) {
      this.flat[at + PAGE] = origin[0];
      this.flat[at + SOURCE] += origin[1];
      this.flat[at + SOURCE + 1] += origin[2];
    }
  }

  /** @private @param {Item} item */
  addSlide(item) {
    const start = this.results[this.formulas.solved(item.first)];
    const end = this.results[this.formulas.solved(item.second)];
    if (!(end - start >= 1)) return;
    const first = this.used;
    this.addItems(item.items);
    const afterWindows = this.used;
    for (let window = first; window < afterWindows; window += QUAD) this.addSlideParts(item, window);
    // The parts take the place of the windows.
    const gap = afterWindows - first;
    this.used -= gap;
    for (let at = first; at < this.used; at += QUAD) copyQuad(this.flat, at + gap, this.flat, at, this.turns);
  }

  /** Adds what shows of a slide through one of its quads.
   * @private @param {Item} item @param {number} window */
  addSlideParts(item, window) {
    const axis = this.axis;
    const start = this.results[this.formulas.solved(item.first)];
    const end = this.results[this.formulas.solved(item.second)];
    const left = this.flat[window + TARGET + axis];
    const right = left + this.flat[window + TARGET + axis + 2];
    const period = end - start;
    // Copy 0 lies from the start to the end. If the slide pads, copies -1 and 1 are its first and its last pixel.
    const pads = item.beyond === "pad";
    const repeats = item.beyond === "repeat";
    let copy = repeats ? Math.floor((left - start) / period) : pads ? -1 : 0;
    for (; repeats ? start + copy * period < right : copy <= (pads ? 1 : 0); copy++) {
      let low = start + copy * period;
      let high = start + (copy + 1) * period;
      if (pads && copy !== 0) {
        low = copy < 0 ? left : round(end);
        high = copy < 0 ? round(start) : right;
      }
      const from = Math.max(round(low), left);
      const to = Math.min(round(high), right);
      if (!(from < to)) continue;
      const at = this.push(this.flat, window);
      const flat = this.flat;
      if (pads && copy > 0) flat[at + SOURCE + axis] += flat[at + SOURCE + axis + 2] - 1;
      if (pads && copy !== 0) flat[at + SOURCE + axis + 2] = 1;
      const ratio = flat[at + SOURCE + axis + 2] / (high - low);
      flat[at + SOURCE + axis] += (from - low) * ratio;
      flat[at + SOURCE + axis + 2] = (to - from) * ratio;
      flat[at + TARGET + axis] = from;
      flat[at + TARGET + axis + 2] = to - from;
    }
  }

  /** @private @param {Item} item */
  addLabel(item) {
    const label = /** @type {Label} */ (item.label);
    const given = label.name === null ? null : this.texts.get(label.name);
    if (typeof given === "string") this.addText(given, label);
    else if (item.table === NO_TABLE) this.addItems(item.items);
    else this.addText(label.texts[this.choose(item.table)], label);
  }

  /** @private @param {string} text @param {Label} label */
  addText(text, label) {
    let width = -label.trim;
    for (let index = 0; index < text.length; index = afterCharacter(text, index)) {
      const glyphs = glyphsAt(text, index, label);
      width += glyphs[glyphs.length - 1].advance;
    }
    let scale = 1;
    if (label.room !== NONE && width > 0) {
      scale = Math.min(Math.max(this.results[this.formulas.solved(label.room)], 0) / width, 1);
      if (label.steps > 0) scale = Math.max(Math.floor(scale * label.steps + 1e-4), 1) / label.steps;
    }
    const { y, middle } = label;
    const shift = label.shift === NONE ? 0 : this.results[this.formulas.solved(label.shift)];
    const start = label.x + shift - label.align * width * scale;
    // All outlines lie under all faces.
    for (let part = 0; part < 2; part++) {
      let pen = start;
      for (let index = 0; index < text.length; index = afterCharacter(text, index)) {
        const glyphs = glyphsAt(text, index, label);
        for (let layer = 0; layer < glyphs.length; layer++) {
          const { advance, quads } = glyphs[layer];
          const places = quads.length >> 1;
          const place = round(pen * places);
          const pixel = Math.floor(place / places);
          const quad = quads[2 * (place - pixel * places) + part];
          pen += advance * scale;
          if (!quad) continue;
          const at = this.push(quad, 0);
          const left = round(quad[TARGET] * scale);
          const top = round(middle + (y + quad[TARGET + 1] - middle) * scale);
          this.flat[at + TARGET] = pixel + left;
          this.flat[at + TARGET + 1] = top;
          this.flat[at + TARGET + 2] = round((quad[TARGET] + quad[TARGET + 2]) * scale) - left;
          this.flat[at + TARGET + 3] = round(middle + (y + quad[TARGET + 1] + quad[TARGET + 3] - middle) * scale) - top;
        }
      }
    }
  }

  /** @private @param {Table} table @returns {number} */
  choose(table) {
    const input = this.results[this.formulas.solved(table.formula)];
    return lastNotAbove(table.at, table.period > 0 ? input % table.period : input);
  }

  /** Adds a copy of a quad, and returns its place. It may replace `flat` with a larger array.
   * @private @param {Float64Array} quads @param {number} from @returns {number} */
  push(quads, from) {
    const at = this.used;
    if (at === this.flat.length) this.flat = grown(this.flat, QUAD);
    copyQuad(quads, from, this.flat, at, this.turns);
    this.used = at + QUAD;
    return at;
  }
}

/**
 * Cuts a quad to a span of one axis, with its source in proportion, and tells whether anything is left.
 * @param {Float64Array} flat
 * @param {number} at
 * @param {number} axis
 * @param {number} least
 * @param {number} most
 * @returns {boolean}
 */
function crop(flat, at, axis, least, most) {
  const source = at + SOURCE + axis;
  const target = at + TARGET + axis;
  const start = flat[target];
  const length = flat[target + 2];
  if (start >= least && start + length <= most) return length > 0;
  const from = Math.max(start, least);
  const to = Math.min(start + length, most);
  const ratio = flat[source + 2] / length;
  flat[source] += (from - start) * ratio;
  flat[source + 2] = (to - from) * ratio;
  flat[target] = from;
  flat[target + 2] = to - from;
  return from < to;
}

/** @param {Float64Array} source @param {number} from @param {Float64Array} target @param {number} to
 * @param {boolean} turns */
function copyQuad(source, from, target, to, turns) {
  // Written out, since this is the player's busiest code and a loop takes twice as long.
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
  target[to + 4] = source[from + 4];
  target[to + 5] = source[from + 5];
  target[to + 6] = source[from + 6];
  target[to + 7] = source[from + 7];
  target[to + 8] = source[from + 8];
  target[to + 9] = source[from + 9];
  target[to + 10] = source[from + 10];
  target[to + 11] = source[from + 11];
  target[to + 12] = source[from + 12];
  if (!turns) return;
  target[to + 13] = source[from + 13];
  target[to + 14] = source[from + 14];
}

/** @param {Float64Array} flat @param {number} at @returns {boolean} */
function isTurned(flat, at) {
  return flat[at + TURN] !== 1 || flat[at + TURN + 1] !== 0;
}

/** @param {Float64Array} first @param {Float64Array} second @param {number} at @param {number} width
 * @returns {boolean} */
function isSameQuad(first, second, at, width) {
  for (let index = at; index < at + width; index++) if (first[index] !== second[index]) return false;
  return true;
}

/** A character's glyph, or its stand-in: a gap for a space, and otherwise a block.
 * @param {string} text @param {number} index @param {Label} label @returns {Glyph[]} */
function glyphsAt(text, index, label) {
  return label.font.get(text.codePointAt(index)) ?? (text[index] === " " ? label.gap : label.block);
}

/** @param {string} text @param {number} index @returns {number} */
function afterCharacter(text, index) {
  return index + ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);
}

// How long a picture lasts, so that an element can sleep through a shimmer's pause. Between two of its corners, a
// formula is a straight line in time, and its slope tells when the next corner comes.

/** The least time until the picture that was just traced can change.
 * @param {Design} design @returns {number} */
function timeUntilChange(design) {
  const { list, results, isKnown } = design.formulas;
  const readers = design.readers ?? (design.readers = findReaders(design.items, new Map()));
  const slopes = new Float64Array(list.length);
  let time = Infinity;
  /** @type {(corners: ArrayLike<number>, position: number, slope: number) => void} */
  const stopAt = (corners, position, slope) => {
    for (let index = 0; slope !== 0 && index < corners.length; index++) {
      const wait = (corners[index] - position) / slope;
      if (wait >= 0) time = Math.min(time, wait);
    }
  };
  list.forEach(({ operation, a, b, operands, xs, ys }, index) => {
    if (!isKnown[index]) return;
    if (operation === INPUT) {
      slopes[index] = a === TIME ? 1 : 0;
    } else if (operation === SUM) {
      slopes[index] = operands.reduce((sum, operand, term) => sum + xs[term] * slopes[operand], 0);
    } else if (operation === FLOOR) {
      stopAt([results[index], results[index] + 1], results[a], slopes[a]);
    } else if (operation === TABLE) {
      const at = lastNotAbove(xs, results[a]);
      const isLevel = results[a] <= xs[at] || at + 1 === xs.length;
      slopes[index] = isLevel ? 0 : (slopes[a] * (ys[at + 1] - ys[at])) / (xs[at + 1] - xs[at]);
      stopAt(xs, results[a], slopes[a]);
    } else if (operation === PRODUCT) {
      // Two moving factors make a curve, and a first factor of 0 has left the second unknown.
      if (slopes[a] !== 0 && (slopes[b] !== 0 || results[a] === 0)) time = 0;
      slopes[index] = slopes[a] * results[b] + slopes[b] * results[a];
    } else {
      slopes[index] = slopes[results[index] === results[a] ? a : b];
      stopAt([results[b]], results[a], slopes[a] - slopes[b]);
    }
    for (const table of readers.get(index) ?? []) {
      if (table === NO_TABLE && slopes[index] !== 0) time = 0;
      const position = table.period > 0 ? results[index] % table.period : results[index];
      if (table.period > 0) stopAt([0, table.period], position, slopes[index]);
      stopAt(table.at, position, slopes[index]);
    }
  });
  return time;
}

/** Adds, for each formula that the items read, the tables that it chooses from. NO_TABLE stands for any other use.
 * @param {Item[]} items @param {Map<number, Set<Table>>} readers @returns {Map<number, Set<Table>>} */
function findReaders(items, readers) {
  /** @type {(formula: number, table: Table) => void} */
  const add = (formula, table) => void readers.set(formula, (readers.get(formula) ?? new Set()).add(table));
  for (const { first, second, opacity, tint = [], turn = [], label, table, items: inner, steps } of items) {
    const ofLabel = label ? [label.shift, label.room] : [];
    for (const formula of [first, second, opacity, ...tint, ...turn, ...ofLabel]) add(formula, NO_TABLE);
    add(table.formula, table);
    for (const list of [inner, ...steps]) findReaders(list, readers);
  }
  return readers;
}

// The 2D canvas.

/** @param {Bar} bar @param {CanvasRenderingContext2D} context @param {number} x @param {number} y */
function drawOnCanvas(bar, context, x, y) {
  const { flat, rig } = bar;
  const alpha = context.globalAlpha;
  const wasSmooth = context.imageSmoothingEnabled;
  // A canvas softens an edge that lies within a pixel, and two soft edges that meet let what is under them show as a line.
  // So edges go to whole pixels of the device, unless the canvas is turned and has no such grid.
  const { a, b, c, d, e, f } = context.getTransform();
  const isUpright = b === 0 && c === 0;
  context.imageSmoothingEnabled = bar.data.smooth;
  for (let at = 0; at < bar.used; at += QUAD) {
    let left = x + flat[at + TARGET];
    let top = y + flat[at + TARGET + 1];
    let right = left + flat[at + TARGET + 2];
    let bottom = top + flat[at + TARGET + 3];
    const turns = bar.design.turns && isTurned(flat, at);
    if (turns) {
      const cosine = flat[at + TURN];
      const sine = flat[at + TURN + 1];
      context.save();
      // It moves as the bar's corner does, so that a needle stays on its pivot.
      if (isUpright) context.translate(snap(x, a, e) - x, snap(y, d, f) - y);
      context.transform(cosine, sine, -sine, cosine, left, top);
      context.translate(-left, -top);
    } else if (isUpright) {
      left = snap(left, a, e);
      top = snap(top, d, f);
      right = snap(right, a, e);
      bottom = snap(bottom, d, f);
    }
    let image = rig.pages[flat[at + PAGE]];
    let sx = flat[at + SOURCE];
    let sy = flat[at + SOURCE + 1];
    if (tintOf(flat, at) !== WHITE) {
      const piece = rig.tints.pieceFor(image, flat, at);
      image = piece.canvas;
      sx -= piece.left;
      sy -= piece.top;
    }
    context.globalAlpha = alpha * Math.min(flat[at + OPACITY], 1);
    context.drawImage(image, sx, sy, flat[at + SOURCE + 2], flat[at + SOURCE + 3], left, top, right - left, bottom - top);
    if (turns) context.restore();
  }
  context.globalAlpha = alpha;
  context.imageSmoothingEnabled = wasSmooth;
}

/** The nearest position that the canvas's transform puts on a whole pixel.
 * @param {number} position @param {number} scale @param {number} offset @returns {number} */
function snap(position, scale, offset) {
  // The nudge sends two quads' common edge the same way when it lies on a half, whatever their rounding errors.
  return (round(position * scale + offset + 1e-6) - offset) / scale;
}

/** @typedef {{ canvas: HTMLCanvasElement, page: number, tint: number, left: number, top: number }} Piece */

const WHITE = 0xffffff;
/** Pieces begin and end on multiples of this, so that a quad that is cut a little differently finds the same one. */
const PIECE_GRID = 32;
const MOST_PIECES = 2048;
const MOST_PIECE_PIXELS = 4 << 20;

/**
 * A canvas cannot tint what it draws, so this keeps tinted copies of the pages. It copies only the pieces that are drawn:
 * a colour that follows a value is new in every frame, and each bar of a crowd may have its own.
 */
class TintCache {
  constructor() {
    /** @type {Map<number, Piece>} By a hash of what they show, oldest first. */
    this.pieces = new Map();
    this.pixelCount = 0;
    /** @type {HTMLCanvasElement[]} */
    this.opaquePages = [];
  }

  /**
   * @param {any} image The quad's page
   * @param {Float64Array} flat
   * @param {number} at
   * @returns {Piece}
   */
  pieceFor(image, flat, at) {
    const page = flat[at + PAGE];
    const tint = tintOf(flat, at);
    // Filtering reads one pixel beyond the source.
    const left = Math.floor((flat[at + SOURCE] - 1) / PIECE_GRID) * PIECE_GRID;
    const top = Math.floor((flat[at + SOURCE + 1] - 1) / PIECE_GRID) * PIECE_GRID;
    const width = Math.ceil((flat[at + SOURCE] + flat[at + SOURCE + 2] + 1) / PIECE_GRID) * PIECE_GRID - left;
    const height = Math.ceil((flat[at + SOURCE + 1] + flat[at + SOURCE + 3] + 1) / PIECE_GRID) * PIECE_GRID - top;
    const key = mix(mix(mix(mix(mix(tint, page), left), top), width), height);
    const known = this.pieces.get(key);
    const isInPlace = known && known.page === page && known.left === left && known.top === top;
    if (isInPlace && known.tint === tint && known.canvas.width === width && known.canvas.height === height) return known;

    const canvas = this.makeRoom(key, width * height) ?? makeCanvas();
    const context = resized(canvas, width, height);
    // Multiplying is exact only on opaque pixels, so the alpha comes back afterwards.
    context.drawImage(this.opaquePage(image, page), -left, -top);
    context.globalCompositeOperation = "multiply";
    context.fillStyle = `#${tint.toString(16).padStart(6, "0")}`;
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-in";
    context.drawImage(image, -left, -top);
    const piece = { canvas, page, tint, left, top };
    this.pieces.set(key, piece);
    this.pixelCount += width * height;
    return piece;
  }

  clear() {
    // Some browsers hold a canvas's memory long after the last reference to it has gone.
    for (const { canvas } of this.pieces.values()) canvas.width = 0;
    for (const canvas of this.opaquePages) if (canvas) canvas.width = 0;
    this.pieces.clear();
    this.pixelCount = 0;
    this.opaquePages = [];
  }

  /** Drops the piece that has this key, and the oldest ones until another fits. Returns a canvas that it freed.
   * @private @param {number} key @param {number} pixelCount @returns {HTMLCanvasElement | undefined} */
  makeRoom(key, pixelCount) {
    let freed = this.drop(key);
    for (const oldest of this.pieces.keys()) {
      if (this.pieces.size < MOST_PIECES && this.pixelCount + pixelCount <= MOST_PIECE_PIXELS) break;
      freed = this.drop(oldest);
    }
    return freed;
  }

  /** @private @param {number} key @returns {HTMLCanvasElement | undefined} */
  drop(key) {
    const canvas = this.pieces.get(key)?.canvas;
    if (canvas) this.pixelCount -= canvas.width * canvas.height;
    this.pieces.delete(key);
    return canvas;
  }

  /** A page's colours without its alpha. It reads no pixels, which a browser may forbid or blur.
   * @private @param {any} image @param {number} page @returns {HTMLCanvasElement} */
  opaquePage(image, page) {
    if (this.opaquePages[page]) return this.opaquePages[page];
    const canvas = makeCanvas();
    const context = resized(canvas, image.width, image.height);
    context.drawImage(image, 0, 0);
    // Laying a picture over itself keeps its colours, and squares what shows through it.
    for (let round = 0; round < 8; round++) context.drawImage(canvas, 0, 0);
    this.opaquePages[page] = canvas;
    return canvas;
  }
}

/** @returns {HTMLCanvasElement} */
function makeCanvas() {
  // A worker has no document.
  if (typeof document === "undefined") return new (/** @type {any} */ (self).OffscreenCanvas)(1, 1);
  return document.createElement("canvas");
}

/** Gives a canvas a size, which also clears it.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @returns {CanvasRenderingContext2D} */
function resized(canvas, width, height) {
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext("2d") ?? fail("the browser gave no canvas to tint a bar with");
}

// PixiJS 8. A sprite for each quad costs many times what drawing it does, so a bar is one object that hands its quads
// straight to the engine's batcher, through a render pipe as the engine's own objects do.

const CORNER_INDICES = new Uint32Array([0, 1, 2, 0, 2, 3]);

/** One quad, in the form that PixiJS calls a `DefaultBatchableMeshElement`. */
class PixiElement {
  /** @param {any} view @param {number} index */
  constructor(view, index) {
    this.batcherName = "default";
    this.topology = "triangle-list";
    this.packAsQuad = false;
    this.blendMode = view.groupBlendMode;
    this.transform = view.groupTransform;
    this.roundPixels = 0;
    this.color = 0;
    /** @type {any} */
    this.texture = null;
    this.positions = new Float32Array(0);
    this.uvs = this.positions;
    this.attributeOffset = 4 * index;
    this.attributeSize = 4;
    this.indices = CORNER_INDICES.map((corner) => 4 * index + corner);
    this.indexOffset = 0;
    this.indexSize = 6;
    // The batcher fills these in.
    /** @type {any} */
    this._batcher = null;
    this._batch = null;
    this._textureId = 0;
    this._attributeStart = 0;
    this._indexStart = 0;
  }
}

/** A bar's elements. Spare ones stay in the batch with no area, since a change of their number rebuilds the stage. */
class PixiBatch {
  /** @param {Bar} bar @param {any} PIXI */
  constructor(bar, PIXI) {
    this.bar = bar;
    this.PIXI = PIXI;
    /** The design whose pages the textures show. */
    this.design = bar.design;
    /** @type {any[]} */
    this.textures = [];
    this.roundsPixels = false;
    /** @type {PixiElement[]} */
    this.elements = [];
    this.positions = new Float32Array(0);
    this.uvs = new Float32Array(0);
    // What the batcher was last given.
    this.version = -1;
    this.used = 0;
    this.color = 0;
    this.transform = new PIXI.Matrix();
  }

  /** Joins the batch that the engine is building.
   * @param {any} view @param {any} instructions @param {any} renderer */
  join(view, instructions, renderer) {
    const { bar, elements } = this;
    bar.refresh();
    if (bar.rig.isDestroyed) elements.length = 0;
    else this.textures = pixiTexturesOf(bar, this.PIXI);
    this.design = bar.design;
    this.roundsPixels = renderer.roundPixels || view.roundPixels;
    // It makes room for what other bars of its design have needed, within reason.
    const room = bar.rig.isDestroyed ? 0 : Math.min(bar.design.mostUsed, bar.used + 64 * QUAD);
    while (elements.length * QUAD < room) elements.push(new PixiElement(view, elements.length));
    if (this.positions.length < 8 * elements.length) {
      this.positions = new Float32Array(8 * elements.length);
      this.uvs = new Float32Array(8 * elements.length);
    }
    for (let index = 0; index < elements.length; index++) {
      const element = elements[index];
      element.positions = this.positions;
      element.uvs = this.uvs;
      element.texture = this.textures[index * QUAD < bar.used ? bar.flat[index * QUAD + PAGE] : 0];
      element.blendMode = view.groupBlendMode;
      renderer.renderPipes.batch.addToBatch(element, instructions);
      this.fill(index, view);
    }
    this.remember(view);
  }

  /** Whether the quads no longer fit the batch that the engine has built. */
  needsRebuild() {
    const { bar, elements, textures } = this;
    if (bar.rig.isDestroyed) return elements.length > 0;
    if (bar.design !== this.design || bar.used > elements.length * QUAD) return true;
    for (let index = 0; textures.length > 1 && index * QUAD < bar.used; index++) {
      const element = elements[index];
      const texture = textures[bar.flat[index * QUAD + PAGE]];
      if (texture !== element.texture && !element._batcher.checkAndUpdateTexture(element, texture)) return true;
    }
    return false;
  }

  /** Hands the batcher the quads that have changed, which is all of them if the object has moved or faded.
   * @param {any} view */
  update(view) {
    const { bar, elements } = this;
    const isInPlace = this.color === view.groupColorAlpha && this.transform.equals(view.groupTransform);
    const end = Math.min(Math.max(bar.used, this.used), elements.length * QUAD);
    for (let at = 0, index = 0; at < end; at += QUAD, index++) {
      if (isInPlace && at < bar.used && bar.quadVersions[index] <= this.version) continue;
      this.fill(index, view);
      elements[index]._batcher.updateElement(elements[index]);
    }
    this.remember(view);
  }

  /** @private @param {number} index @param {any} view */
  fill(index, view) {
    const flat = this.bar.flat;
    const at = index * QUAD;
    if (at >= this.bar.used) {
      for (let place = 8 * index; place < 8 * index + 8; place++) this.positions[place] = 0;
      return;
    }
    const element = this.elements[index];
    setCorners(this.positions, 8 * index, flat, at + TARGET, 1, 1);
    const turns = this.design.turns && isTurned(flat, at);
    if (turns) turnCorners(this.positions, 8 * index, flat, at);
    element.roundPixels = this.roundsPixels && !turns ? 1 : 0;
    setCorners(this.uvs, 8 * index, flat, at + SOURCE, element.texture.frame.width, element.texture.frame.height);
    // PixiJS packs a colour as alpha, blue, green and red.
    const own = view.groupColorAlpha;
    element.color =
      (level(own >>> 24, flat[at + OPACITY]) << 24) | (level((own >> 16) & 255, flat[at + TINT + 2]) << 16) |
      (level((own >> 8) & 255, flat[at + TINT + 1]) << 8) | level(own & 255, flat[at + TINT]);
  }

  /** @private @param {any} view */
  remember(view) {
    this.version = this.bar.version;
    this.used = this.bar.used;
    this.color = view.groupColorAlpha;
    this.transform.copyFrom(view.groupTransform);
  }
}

/**
 * Writes the four corners of one of a quad's rectangles, in units of this width and height.
 * @param {Float32Array} corners
 * @param {number} to
 * @param {Float64Array} flat
 * @param {number} from
 * @param {number} width
 * @param {number} height
 */
function setCorners(corners, to, flat, from, width, height) {
  corners[to] = corners[to + 6] = flat[from] / width;
  corners[to + 1] = corners[to + 3] = flat[from + 1] / height;
  corners[to + 2] = corners[to + 4] = (flat[from] + flat[from + 2]) / width;
  corners[to + 5] = corners[to + 7] = (flat[from + 1] + flat[from + 3]) / height;
}

/** Turns a quad's corners about the first.
 * @param {Float32Array} corners @param {number} to @param {Float64Array} flat @param {number} at */
function turnCorners(corners, to, flat, at) {
  for (let place = to + 2; place < to + 8; place += 2) {
    const x = corners[place] - corners[to];
    const y = corners[place + 1] - corners[to + 1];
    corners[place] = corners[to] + flat[at + TURN] * x - flat[at + TURN + 1] * y;
    corners[place + 1] = corners[to + 1] + flat[at + TURN + 1] * x + flat[at + TURN] * y;
  }
}

const PIXI_PIPE = "retrobar";
/** @type {WeakMap<object, any>} The class of a bar's object, by the engine's class that it extends. */
const pixiClasses = new WeakMap();

/** @param {any} renderer @returns {object} */
function makePixiPipe(renderer) {
  return {
    /** @type {(view: any, instructions: any) => void} */
    addRenderable: (view, instructions) => view.quadBatch.join(view, instructions, renderer),
    /** @type {(view: any) => boolean} */
    validateRenderable: (view) => view.quadBatch.needsRebuild(),
    /** @type {(view: any) => void} */
    updateRenderable: (view) => view.quadBatch.update(view),
    destroyRenderable() {},
    destroy() {},
  };
}

/** @param {any} ViewContainer @returns {any} */
function makePixiClass(ViewContainer) {
  return class extends ViewContainer {
    /** @param {PixiBatch} quadBatch */
    constructor(quadBatch) {
      super({});
      this.renderPipeId = PIXI_PIPE;
      this.batched = true;
      this.allowChildren = true;
      this.quadBatch = quadBatch;
      this.onRender = this.followBar;
    }

    /** @param {any} renderer */
    followBar(renderer) {
      if (!renderer) fail("this version of PixiJS is too old; the player is tested with 8.12");
      if (!renderer.renderPipes[PIXI_PIPE]) renderer.renderPipes[PIXI_PIPE] = makePixiPipe(renderer);
      const batch = this.quadBatch;
      batch.bar.refresh();
      if (batch.version !== batch.bar.version) this.onViewUpdate();
    }

    /** The engine's own getter would miss a `resize` until the next frame. */
    get bounds() {
      this.updateBounds();
      return this._bounds;
    }

    updateBounds() {
      this._bounds.set(0, 0, this.quadBatch.bar.width, this.quadBatch.bar.height);
    }
  };
}

/** @param {Bar} bar @param {any} PIXI @returns {any} */
function makePixiView(bar, PIXI) {
  if (!PIXI.ViewContainer) fail("this version of PixiJS is too old; the player is tested with 8.12");
  if (!pixiClasses.has(PIXI.ViewContainer)) pixiClasses.set(PIXI.ViewContainer, makePixiClass(PIXI.ViewContainer));
  const View = pixiClasses.get(PIXI.ViewContainer);
  return new View(new PixiBatch(bar, PIXI));
}

/** The rig owns the textures, so destroying one bar's object leaves them to the others.
 * @param {Bar} bar @param {any} PIXI @returns {any[]} */
function pixiTexturesOf(bar, PIXI) {
  const rig = bar.rig;
  const smooth = bar.data.smooth;
  if (!rig.pixiTextures.has(smooth)) {
    const scaleMode = smooth ? "linear" : "nearest";
    const sources = rig.pages.map((resource) => new PIXI.ImageSource({ resource, scaleMode }));
    const textures = sources.map((source) => new PIXI.Texture({ source }));
    rig.pixiTextures.set(smooth, textures);
    rig.cleanups.push(() => textures.forEach((texture) => texture.destroy(true)));
  }
  return rig.pixiTextures.get(smooth) ?? [];
}

// Phaser 3. The container holds one image of the bar's size, which draws the quads in place of itself.

/** A frame on each page, for one object to reshape.
 * @param {Bar} bar @param {any} manager The engine's textures @returns {any[]} */
function makePhaserFrames(bar, manager) {
  const rig = bar.rig;
  return rig.pages.map((page, index) => {
    const key = `${rig.key}-${index}-${bar.data.smooth}`;
    if (!manager.exists(key)) {
      manager.addImage(key, page).setFilter(bar.data.smooth ? 0 : 1);
      rig.cleanups.push(() => manager.exists(key) && manager.remove(key));
    }
    return manager.get(key).get().clone();
  });
}

/** @param {Bar} bar @param {any} scene @param {number} x @param {number} y @returns {any} */
function makePhaserContainer(bar, scene, x, y) {
  bar.followReload();
  let design = bar.design;
  let frames = makePhaserFrames(bar, scene.textures);
  const image = scene.make.image({ key: frames[0].texture.key, origin: 0 }, false);
  const barWidth = { get: () => bar.width };
  const barHeight = { get: () => bar.height };
  Object.defineProperties(image, { width: barWidth, displayWidth: barWidth, height: barHeight, displayHeight: barHeight });
  // This one is in no list. It takes the shape of each quad in turn.
  const stamp = scene.make.image({ key: frames[0].texture.key, origin: 0 }, false);

  /** @type {(renderer: any, self: any, camera: any, parentMatrix: any) => void} */
  image.renderWebGL = (renderer, self, camera, parentMatrix) => {
    bar.refresh();
    if (design !== bar.design) frames = makePhaserFrames(bar, scene.textures);
    design = bar.design;
    camera.addToRenderList(self);
    stamp.setScrollFactor(self.scrollFactorX, self.scrollFactorY);
    const flat = bar.flat;
    for (let at = 0; at < bar.used; at += QUAD) {
      const width = flat[at + SOURCE + 2];
      const height = flat[at + SOURCE + 3];
      stamp.frame = frames[flat[at + PAGE]].setSize(width, height, flat[at + SOURCE], flat[at + SOURCE + 1]);
      stamp.texture = stamp.frame.texture;
      stamp.setPosition(flat[at + TARGET], flat[at + TARGET + 1]);
      stamp.setScale(flat[at + TARGET + 2] / width, flat[at + TARGET + 3] / height);
      // A container hands its alpha down by the corners.
      stamp.setAlpha(self.alphaTopLeft * flat[at + OPACITY]);
      stamp.setTint(tintOf(flat, at));
      if (design.turns && isTurned(flat, at)) batchTurned(self.pipeline, stamp, camera, parentMatrix, flat, at);
      else self.pipeline.batchSprite(stamp, camera, parentMatrix);
    }
  };

  /** @type {(renderer: any, self: any, camera: any, parentMatrix: any) => void} */
  image.renderCanvas = (renderer, self, camera, parentMatrix) => {
    const context = renderer.currentContext;
    camera.addToRenderList(self);
    context.save();
    camera.matrix.setToContext(context);
    context.translate(-camera.scrollX * self.scrollFactorX, -camera.scrollY * self.scrollFactorY);
    parentMatrix.copyToContext(context);
    context.globalAlpha = camera.alpha * self.alpha;
    bar.draw(context);
    context.restore();
  };

  image.once("destroy", () => stamp.destroy());
  return scene.add.container(x, y, [image]);
}

/**
 * @param {any} pipeline
 * @param {any} stamp It has the quad's shape before the turn
 * @param {any} camera
 * @param {any} parentMatrix
 * @param {Float64Array} flat
 * @param {number} at
 */
function batchTurned(pipeline, stamp, camera, parentMatrix, flat, at) {
  const { roundPixels } = camera;
  const growth = Math.hypot(flat[at + TURN], flat[at + TURN + 1]);
  stamp.setScale(stamp.scaleX * growth, stamp.scaleY * growth);
  stamp.setRotation(Math.atan2(flat[at + TURN + 1], flat[at + TURN]));
  // Rounding its corners would make a needle wobble. Phaser rounds all of a batch or none, so it needs one of its own.
  if (roundPixels) pipeline.flush();
  camera.roundPixels = false;
  pipeline.batchSprite(stamp, camera, parentMatrix);
  if (roundPixels) pipeline.flush();
  camera.roundPixels = roundPixels;
  stamp.setRotation(0);
}

// Small helpers.

/** @param {RigData} data */
function checkFormat(data) {
  if (!data || typeof data.rig !== "number") fail("this is not a rig; write one with `retrobar rig`");
  if (data.rig === 1 || data.rig === 2) return;
  fail(`the rig has format ${data.rig}, and this player knows only 1 and 2; use the one written with it`);
}

/** @param {unknown} options @param {string} example */
function checkOptions(options, example) {
  if (options !== undefined && typeof options !== "object") fail(`options go in an object, as in ${example}`);
}

/** @param {string | number | readonly number[]} color @returns {readonly number[]} */
function channelsOf(color) {
  if (Array.isArray(color) && color.length === 3) return color;
  if (typeof color === "number") {
    return [16, 8, 0].map((shift) => (Number.isNaN(color) ? NaN : ((color >> shift) & 255) / 255));
  }
  // The forms with an alpha are taken if they are opaque.
  const match = /^#(?:([\da-f]{3})f?|([\da-f]{6})(?:ff)?)$/i.exec(typeof color === "string" ? color : "");
  if (!match) fail(`'${color}' is not an opaque colour; write "#e01030", or [red, green, blue] from 0 to 1`);
  return channelsOf(parseInt(match[2] ?? match[1].replace(/./g, "$&$&"), 16));
}

/** A quad's tint as 0xRRGGBB.
 * @param {Float64Array} flat @param {number} at @returns {number} */
function tintOf(flat, at) {
  return (level(255, flat[at + TINT]) << 16) | (level(255, flat[at + TINT + 1]) << 8) | level(255, flat[at + TINT + 2]);
}

/** A share of a colour's level, as a whole number.
 * @param {number} full @param {number} share @returns {number} */
function level(full, share) {
  return share >= 1 ? full : share > 0 ? (full * share + 0.5) | 0 : 0;
}

/** Adds a whole number to a hash, which stays small enough to need no allocation.
 * @param {number} hash @param {number} number @returns {number} */
function mix(hash, number) {
  const product = Math.imul(hash ^ number, 0x2c1b3c6d);
  return (product ^ (product >>> 15)) & 0x3fffffff;
}

/** The last index of a sorted list whose entry is not above `input`, or 0 if there is none.
 * @param {Float64Array} list @param {number} input @returns {number} */
function lastNotAbove(list, input) {
  let low = 0;
  let high = list.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (list[middle] <= input) low = middle;
    else high = middle;
  }
  return low;
}

/** A copy with twice the room.
 * @param {Float64Array} numbers @param {number} leastLength @returns {Float64Array} */
function grown(numbers, leastLength) {
  const larger = new Float64Array(Math.max(2 * numbers.length, leastLength));
  larger.set(numbers);
  return larger;
}

/** @template T @param {string} subject @param {string} name @param {Map<string, T>} known @returns {T} */
function find(subject, name, known) {
  return known.get(name) ?? failAsUnknown(subject, name, [...known.keys()]);
}

/** @param {string} subject @param {string} name @param {string[]} known @returns {never} */
function failAsUnknown(subject, name, known) {
  fail(`unknown ${subject} '${name}'; there is: ${known.join(", ") || "none"}`);
}

/** An address as a message can show it. A `data:` address holds a whole file.
 * @param {string | URL} address @returns {string} */
function brief(address) {
  return String(address).replace(/^(data:.{40}).+/s, "$1…");
}

/** @param {unknown} value @returns {boolean} */
function isNumber(value) {
  return typeof value === "number" && !Number.isNaN(value);
}

/** Rounds as every player does. Languages' own functions differ on halves.
 * @param {number} value @returns {number} */
function round(value) {
  return Math.floor(value + 0.5);
}

/** @param {number} value @param {number} least @param {number} most @returns {number} */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {string} message @returns {never} */
function fail(message) {
  throw new Error(`retrobar: ${message}`);
}
