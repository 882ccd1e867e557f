// Plays the rigs that `retrobar rig` writes: on a 2D canvas, in PixiJS 8 or in Phaser 3. Lengths are pixels.
//
//   const hp = (await loadRig("hud.json")).bar("hp");
//   hp.set(73 / 120);
//   hp.advance(seconds);
//   hp.draw(context, x, y);
//
// A wrong name throws. No number or text does, so that a bar never stops a running game.

/** @typedef {number[]} Quad [page, sx, sy, sw, sh, x, y, w, h], and an optional opacity */
/** @typedef {{ by: string, at: number[], period?: number }} Table */
/** @typedef {Table & { steps: Item[][] }} Choice */
/** @typedef {Table & { origins: (number[] | null)[], of: Item[] }} FlipBook */
/** @typedef {[number, Quad | null, Quad | null]} Glyph Its advance, its outline and its face */
/** @typedef {{ label: string, baked: Item[], x: number, y: number, align: number, glyphs: Record<string, Glyph> }} Label */
/** @typedef {Quad | Choice | FlipBook | Label} Item */
/** @typedef {{ delay: number, duration: number, curve: number[], start?: number, lags?: string, of?: string }} Follower */
/** @typedef {{ size: number[], scale: number, smooth: boolean, indeterminate?: boolean | "untilValue",
 *    values: Record<string, number | Follower>, draw: Item[] }} BarData */
/** @typedef {{ rig: number, pages: string[], bars: Record<string, BarData> }} RigData */
/** @typedef {{ time: number, duration: number, curve: number[], origin: number, target: number }} Step */

const CURVES = new Map([
  ["linear", [0, 1]],
  ["easeIn", bezier(0.42, 1)],
  ["easeOut", bezier(0, 0.58)],
  ["easeInEaseOut", bezier(0.42, 0.58)],
]);
/** Sixty steps of 1/60 s may add up to a little less than a second. */
const CLOCK_TOLERANCE = 1e-9;
let rigCount = 0;

/** Fetches a rig and its pages.
 * @param {string | URL} url @returns {Promise<Rig>} */
export async function loadRig(url) {
  const response = await fetch(url);
  if (!response.ok) fail(`cannot load '${url}': status ${response.status}`);
  /** @type {RigData} */
  const data = await response.json().catch(() => fail(`'${url}' is not JSON`));
  checkFormat(data);
  const pages = data.pages.map(async (name) => {
    const image = new Image();
    image.crossOrigin = "anonymous";
    image.src = new URL(encodeURIComponent(name), response.url).href;
    await image.decode().catch(() => fail(`cannot load the page '${name}'; keep it beside '${url}'`));
    return image;
  });
  return new Rig(data, await Promise.all(pages));
}

export class Rig {
  /** @param {RigData} data @param {CanvasImageSource[]} pages The pictures that `data.pages` names */
  constructor(data, pages) {
    checkFormat(data);
    data.pages.forEach((name, index) => pages[index] || fail(`the page '${name}' is missing`));
    this.data = data;
    this.pages = pages;
    this.key = `retrobar-rig-${rigCount++}`;
    /** @type {Map<boolean, any[]>} PixiJS's copies of the pages, by whether they are smooth. */
    this.pixiSources = new Map();
    /** @type {Set<string>} */
    this.warnings = new Set();
  }

  /** Makes a bar with values and a clock of its own.
   * @param {string} name @returns {Bar} */
  bar(name) {
    return new Bar(this, find("bar", name, new Map(Object.entries(this.data.bars))));
  }

  /** Logs a message the first time only, since its cause is likely to recur in every frame.
   * @param {string} message */
  warn(message) {
    if (!this.warnings.has(message)) console.warn(`retrobar: ${message}`);
    this.warnings.add(message);
  }
}

export class Bar {
  /** @param {Rig} rig @param {BarData} data */
  constructor(rig, data) {
    this.rig = rig;
    this.data = data;
    this.width = data.size[0];
    this.height = data.size[1];
    this.time = 0;
    /** Set this to show the marquee instead of the value. */
    this.indeterminate = Boolean(data.indeterminate);
    this.awaitsValue = data.indeterminate === "untilValue";
    this.main = new Value(0);
    this.named = new Map(Object.entries(data.values).map(([name, definition]) => [name, new Value(definition)]));
    /** The values by the names that tables know them by. */
    this.inputs = new Map([["value", this.main]]);
    for (const [name, value] of this.named) {
      this.inputs.set(`values.${name}`, value);
      if (value.follower) value.trail(this.valueNamed(value.follower.of));
    }
    /** @type {Map<string, Label[]> | undefined} */
    this.labels = undefined;
    /** @type {Map<string, string | null>} */
    this.texts = new Map();
    /** @type {Quad[] | undefined} */
    this.shown = undefined;
    /** @type {{ table: Table, from: number, to: number }[]} The inputs for which `shown` holds. */
    this.spans = [];
  }

  /**
   * Heads for a value from 0 to 1. It is safe to call in every frame.
   * @param {number} value
   * @param {{ duration?: number, curve?: string, of?: string }} [options] Seconds, a curve, and a named value to set
   */
  set(value, options) {
    const curve = find("curve", (options && options.curve) || "easeInEaseOut", CURVES);
    const changed = this.valueNamed(options && options.of);
    if (!isNumber(value)) return this.rig.warn("a value that is not a number was ignored");
    let duration = options && options.duration !== undefined ? options.duration : 0;
    if (!Number.isFinite(duration)) {
      this.rig.warn("a duration that is not a finite number was taken as 0");
      duration = 0;
    }
    changed.set(clamp(value, 0, 1), this.time, Math.max(duration, 0), curve);
    if (changed === this.main && this.awaitsValue) this.awaitsValue = this.indeterminate = false;
  }

  /** Glides after progress that arrives as a stream, at any rate.
   * @param {number} value */
  follow(value) {
    const last = this.main.lastStep();
    const isRepeat = last && isNumber(value) && last.target === clamp(value, 0, 1);
    if (isRepeat && last.time + last.duration <= this.time + 0.25) return;
    // Each move outlasts the wait for the next report.
    const wait = this.time - (last ? last.time : -1);
    this.set(value, { duration: clamp(last && wait <= 0 ? last.duration : 1.25 * wait, 0.2, 0.25), curve: "linear" });
  }

  /** What the main value, or a named one, shows now.
   * @param {string} [name] @returns {number} */
  get(name) {
    return this.valueNamed(name).shown(this.time);
  }

  /** Gives a label a text, or with null its own again.
   * @param {string} name @param {string | number | null} text */
  label(name, text) {
    const wanted = text === null ? null : String(text);
    if (this.texts.get(name) === wanted) return;
    this.labels = this.labels || findLabels(this.data.draw, new Map());
    for (const { glyphs } of find("label", name, this.labels)) {
      for (const character of wanted || "") {
        if (glyphs[character]) continue;
        this.rig.warn(`the label '${name}' has no glyph for '${character}'; export it with --glyphs`);
      }
    }
    this.texts.set(name, wanted);
    this.shown = undefined;
  }

  /** Moves the clock on. It never goes back: the first step of a `requestAnimationFrame` loop can be negative.
   * @param {number} seconds */
  advance(seconds) {
    if (Number.isFinite(seconds)) this.time += Math.max(seconds, 0);
    else this.rig.warn("a time step that is not a finite number was ignored");
  }

  /** What to draw now, bottom first. It is the same array until the picture changes. @returns {Quad[]} */
  quads() {
    for (let index = 0; this.shown && index < this.spans.length; index++) {
      const span = this.spans[index];
      const input = this.input(span.table);
      if (input < span.from || input >= span.to) this.shown = undefined;
    }
    if (!this.shown) {
      this.spans = [];
      this.shown = this.resolve(this.data.draw);
    }
    return this.shown;
  }

  /** @param {CanvasRenderingContext2D} context @param {number} [x] @param {number} [y] */
  draw(context, x = 0, y = 0) {
    const quads = this.quads();
    const alpha = context.globalAlpha;
    const wasSmooth = context.imageSmoothingEnabled;
    context.imageSmoothingEnabled = this.data.smooth;
    for (let index = 0; index < quads.length; index++) {
      const q = quads[index];
      context.globalAlpha = q.length > 9 ? alpha * q[9] : alpha;
      context.drawImage(this.rig.pages[q[0]], q[1], q[2], q[3], q[4], x + q[5], y + q[6], q[7], q[8]);
    }
    context.globalAlpha = alpha;
    context.imageSmoothingEnabled = wasSmooth;
  }

  /** Makes a PixiJS container that shows this bar.
   * @param {any} PIXI The engine's namespace @returns {any} */
  pixi(PIXI) {
    const { rig, data } = this;
    const scaleMode = data.smooth ? "linear" : "nearest";
    const sources =
      rig.pixiSources.get(data.smooth) || rig.pages.map((resource) => new PIXI.ImageSource({ resource, scaleMode }));
    rig.pixiSources.set(data.smooth, sources);
    const container = new PIXI.Container();
    // A texture listens for its source to be resized, and changing its source copies that source's list of listeners.
    // Pages keep their size, so the list is kept empty. Otherwise a frame's cost grows with the square of the bars.
    /** @param {any} texture */
    const stopListening = (texture) => texture.source.off("resize", texture.update, texture);
    const makeSprite = () => {
      const texture = new PIXI.Texture({ source: sources[0], frame: new PIXI.Rectangle(0, 0, 1, 1), dynamic: true });
      stopListening(texture);
      container.once("destroyed", () => texture.destroy());
      return container.addChild(new PIXI.Sprite(texture));
    };
    container.onRender = this.mirror(makeSprite, (sprite, [page, x, y, width, height, , , w, h]) => {
      if (sprite.texture.source !== sources[page]) {
        sprite.texture.source = sources[page];
        stopListening(sprite.texture);
      }
      Object.assign(sprite.texture.frame, { x, y, width, height });
      sprite.texture.update();
      sprite.scale.set(w / width, h / height);
    });
    container.onRender();
    return container;
  }

  /** Adds to a Phaser scene a container that shows this bar.
   * @param {any} scene @returns {any} */
  phaser(scene, x = 0, y = 0) {
    const textures = this.rig.pages.map((page, index) => {
      const key = `${this.rig.key}-${index}-${this.data.smooth}`;
      if (!scene.textures.exists(key)) scene.textures.addImage(key, page).setFilter(this.data.smooth ? 0 : 1);
      return scene.textures.get(key);
    });
    const container = scene.add.container(x, y);
    const makeImage = () => container.add(scene.make.image({ key: textures[0].key, origin: 0 }, false)).last;
    const update = this.mirror(makeImage, (image, [page, sx, sy, sw, sh, , , w, h]) => {
      image.texture = textures[page];
      image.frame = textures[page].get().clone().setSize(sw, sh, sx, sy);
      image.setSizeToFrame().setScale(w / sw, h / sh);
    });
    scene.events.on("prerender", update);
    container.once("destroy", () => scene.events.off("prerender", update));
    update();
    return container;
  }

  /**
   * Returns a function that keeps an engine's sprites in step with the quads.
   * @private
   * @param {() => any} makeSprite
   * @param {(sprite: any, quad: Quad) => void} show Gives a sprite the quad's source and scale
   */
  mirror(makeSprite, show) {
    /** @type {any[]} */
    const sprites = [];
    /** @type {Quad[]} */
    let quads = [];
    return () => {
      if (quads === this.quads()) return;
      quads = this.quads();
      while (sprites.length < quads.length) sprites.push(makeSprite());
      for (let index = 0; index < sprites.length; index++) {
        const q = quads[index];
        sprites[index].visible = Boolean(q);
        if (q) show(Object.assign(sprites[index], { x: q[5], y: q[6], alpha: q.length > 9 ? q[9] : 1 }), q);
      }
    };
  }

  /** @private @param {string} [name] @returns {Value} */
  valueNamed(name) {
    return name === undefined ? this.main : find("value", name, this.named);
  }

  /** @private @param {Table} table @returns {number} */
  input(table) {
    if (table.period) return (this.time + CLOCK_TOLERANCE) % table.period;
    if (table.by === "indeterminate") return this.indeterminate ? 1 : 0;
    return find("input", table.by, this.inputs).shown(this.time);
  }

  /** The last entry whose `at` is not above the input.
   * @private @param {Table} table @returns {number} */
  choose(table) {
    const input = this.input(table);
    let low = 0;
    let high = table.at.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (table.at[middle] <= input) low = middle;
      else high = middle;
    }
    this.spans.push({ table, from: table.at[low], to: high < table.at.length ? table.at[high] : Infinity });
    return low;
  }

  /** @private @param {Item[]} items @returns {Quad[]} */
  resolve(items) {
    return items.flatMap((item) => {
      if (Array.isArray(item)) return [item];
      if ("steps" in item) return this.resolve(item.steps[this.choose(item)]);
      if ("origins" in item) {
        const origin = item.origins[this.choose(item)];
        if (!origin) return [];
        return this.resolve(item.of).map((q) => [origin[0], q[1] + origin[1], q[2] + origin[2], ...q.slice(3)]);
      }
      const text = this.texts.get(item.label);
      return typeof text === "string" ? spell(text, item) : this.resolve(item.baked);
    });
  }
}

/** One value's steps. Each starts from where the one before has come to. */
class Value {
  /** @param {number | Follower} definition */
  constructor(definition) {
    this.follower = typeof definition === "number" ? undefined : definition;
    this.start = typeof definition === "number" ? definition : definition.start;
    /** @type {Step[]} */
    this.steps = [];
    /** @type {Value | undefined} */
    this.leader = undefined;
    /** @type {Value[]} */
    this.followers = [];
    /** When the last step that the host gave it ends, or −1. */
    this.givenEnd = -1;
  }

  /** @param {Value} leader */
  trail(leader) {
    this.leader = leader;
    leader.followers.push(this);
  }

  /** @returns {Step | undefined} */
  lastStep() {
    return this.steps[this.steps.length - 1];
  }

  /** @param {number} time @returns {number} */
  shown(time) {
    if (!this.leader) return this.stepped(time);
    const lead = this.leader.shown(time);
    return this.start !== undefined && this.mayLag(this.stepped(time), lead) ? this.stepped(time) : lead;
  }

  /** @param {number} target @param {number} time @param {number} duration @param {number[]} curve */
  set(target, time, duration, curve) {
    const last = this.lastStep();
    if (!this.leader && last && last.target === target && this.givenEnd <= time + duration) return;
    // What is set before the clock starts is where the bar begins, and leaves no trail.
    const isStart = !this.leader && time + duration === 0 && this.givenEnd <= 0;
    const before = isStart ? target : this.shown(time);
    if (!last) this.start = before;
    this.givenEnd = time + duration;
    this.add({ time, duration, curve, origin: 0, target }, time);
    for (const value of this.followers) value.repeat(target, time, before, this.shown(time), isStart);
  }

  /**
   * Adds a follower's late copy of a step, at which its leader went from `before` to `after`.
   * @param {number} target @param {number} now @param {number} before @param {number} after @param {boolean} isStart
   */
  repeat(target, now, before, after, isStart) {
    const { delay, duration, curve, start } = /** @type {Follower} */ (this.follower);
    if (isStart && this.givenEnd < 0) this.steps = [];
    if (this.steps.length === 0) this.start = start === undefined ? before : start;
    for (const lead of [before, after]) {
      if (this.mayLag(this.stepped(now), lead)) continue;
      this.steps.length = this.begun(now);
      this.add({ time: now, duration: 0, curve, origin: 0, target: lead }, now);
    }
    // A trail that already heads past the target is left to finish. Otherwise slow healing would restart it for ever.
    const goal = this.stepped(Infinity);
    if (this.mayLag(target, goal) && !this.mayLag(goal, target)) return;
    const time = now + delay;
    const origin = this.stepped(time);
    this.add({ time, duration, curve, origin, target: this.mayLag(origin, target) ? target : origin }, now);
  }

  /** @private @param {number} own @param {number} lead @returns {boolean} */
  mayLag(own, lead) {
    const lags = this.follower && this.follower.lags;
    return lags === "falls" ? own > lead : lags === "rises" ? own < lead : true;
  }

  /** Puts a step in its place, and forgets those that are over.
   * @private @param {Step} step @param {number} now */
  add(step, now) {
    for (const next of [step, ...this.steps.splice(this.begun(step.time))]) {
      next.origin = this.stepped(next.time);
      this.steps.push(next);
    }
    this.steps.splice(0, this.begun(now) - 1);
  }

  /** @private @param {number} time @returns {number} */
  begun(time) {
    let count = this.steps.length;
    while (count > 0 && this.steps[count - 1].time > time) count--;
    return count;
  }

  /** @private @param {number} time @returns {number} */
  stepped(time) {
    const count = this.begun(time);
    if (count === 0) return this.start || 0;
    const step = this.steps[count - 1];
    if (time >= step.time + step.duration - CLOCK_TOLERANCE) return step.target;
    const place = ((time - step.time) / step.duration) * (step.curve.length - 1);
    const index = Math.floor(place);
    const progress = step.curve[index] + (step.curve[index + 1] - step.curve[index]) * (place - index);
    return clamp(step.origin + (step.target - step.origin) * progress, 0, 1);
  }
}

/** @param {string} text @param {Label} label @returns {Quad[]} */
function spell(text, label) {
  const glyphs = [...text].flatMap((character) => glyphsFor(character, label));
  let pen = label.x - label.align * glyphs.reduce((sum, glyph) => sum + glyph[0], 0);
  /** @param {Quad} q */
  const placed = (q) => [...q.slice(0, 5), q[5] + Math.round(pen), q[6] + label.y, ...q.slice(7)];
  const outlines = [];
  const faces = [];
  for (const [advance, outline, face] of glyphs) {
    if (outline) outlines.push(placed(outline));
    if (face) faces.push(placed(face));
    pen += advance;
  }
  return [...outlines, ...faces];
}

/**
 * A character's glyph, or its stand-in: a gap for a space, and otherwise the ten digits on top of one another.
 * Every label has the digits, and together they make a block that cannot be misread as one of them.
 * @param {string} character @param {Label} label @returns {Glyph[]}
 */
function glyphsFor(character, { glyphs }) {
  if (glyphs[character]) return [glyphs[character]];
  /** @type {Glyph[]} */
  const stacked = [...(character === " " ? "" : "0123456789")].map((digit) => [0, glyphs[digit][1], glyphs[digit][2]]);
  return [...stacked, [glyphs["0"][0], null, null]];
}

/** @param {Item[]} items @param {Map<string, Label[]>} found @returns {Map<string, Label[]>} */
function findLabels(items, found) {
  for (const item of items) {
    if ("label" in item) found.set(item.label, [...(found.get(item.label) || []), item]);
    if ("steps" in item) for (const step of item.steps) findLabels(step, found);
    if ("of" in item) findLabels(item.of, found);
  }
  return found;
}

/** Evenly spaced samples of the curve with the control points (x1, 0) and (x2, 1).
 * @param {number} x1 @param {number} x2 */
function bezier(x1, x2) {
  return Array.from({ length: 129 }, (_, index) => {
    let t = 0;
    for (let half = 0.5; half > 1e-9; half /= 2) {
      const u = t + half;
      if (3 * (1 - u) * u * ((1 - u) * x1 + u * x2) + u ** 3 <= index / 128) t = u;
    }
    return t * t * (3 - 2 * t);
  });
}

/** @param {RigData} data */
function checkFormat(data) {
  if (!data || typeof data.rig !== "number") fail("this is not a rig; write one with `retrobar rig`");
  if (data.rig !== 1) fail(`the rig has format ${data.rig}, and this player knows only 1; use the one written with it`);
}

/** @template T @param {string} subject @param {string} name @param {Map<string, T>} known @returns {T} */
function find(subject, name, known) {
  return known.get(name) || fail(`unknown ${subject} '${name}'; there is: ${[...known.keys()].join(", ") || "none"}`);
}

/** @param {unknown} value @returns {boolean} */
function isNumber(value) {
  return typeof value === "number" && !Number.isNaN(value);
}

/** @param {number} value @param {number} least @param {number} most @returns {number} */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {string} message @returns {never} */
function fail(message) {
  throw new Error(`retrobar: ${message}`);
}
