// The layer model that results from merging the document with its theme, and the edits that change it.
import {
  normalized,
  isObject,
  keyIn,
  keysOfKind,
  keyWithFormat,
  member,
  merged,
  pathText,
  sceneSchema,
} from "./schema.js";
import { announce, edit, inTurn, store } from "./store.js";

/**
 * @typedef {import("./store.js").Path} Path
 * @typedef {import("./store.js").Edit} Edit
 * @typedef {object} Layer
 * @property {Path} path Its path in the document. For a theme's layer, the path it would have if copied there.
 * @property {boolean} isWritten Whether the document defines the layer, rather than the theme.
 * @property {any} written Its keys as the document or the theme defines them.
 * @property {any} override Its entry in the document's `overrides`.
 * @property {any} keys The written keys merged with the override.
 * @property {number} number Its index in pre-order: a layer, then its mask, then its children.
 * @property {?Layer} parent
 * @property {?Layer} mask
 * @property {Layer[]} children
 * @property {{path: Path, isWritten: boolean}} list Where its children are.
 *
 * @typedef {object} Owner The scene or a layer, as the inspector sees it.
 * @property {(key: string) => any} get
 * @property {(key: string) => Path} pathOf
 * @property {(key: string) => boolean} isSet
 * @property {(key: string, value: any) => Edit[]} setting The edits that set a key; `undefined` removes it.
 */

/** @type {{stamp: number, document: any, theme: any, roots: Layer[], all: Layer[], byPath: Map<string, Layer>}} */
let cached = { stamp: -1, document: {}, theme: {}, roots: [], all: [], byPath: new Map() };
let selectedPath = "";

/** The names of the frames that every scene has. */
const reservedNames = ["parent", "bar", "track", "fill", "picture"];
/** `frame` and `inset` are mutually exclusive: setting one replaces the other. */
const exclusiveKeys = { frame: "inset", inset: "frame" };

/** @type {(written: any, override: any) => any} */
function overridden(written, override) {
  const isReplaced = (/** @type {string} */ key) =>
    member(exclusiveKeys, key) && (member(override, member(exclusiveKeys, key)) ?? null) !== null;
  const kept = Object.entries(isObject(written) ? written : {}).filter(([key]) => !isReplaced(key));
  return merged(Object.fromEntries(kept), override);
}

/** Returns the current layer model, or the last valid one while the document has a syntax error. */
export function model() {
  const { stamp, document, theme } = store.state;
  if (document && stamp !== cached.stamp) cached = { stamp, document, theme, ...readLayers(document, theme) };
  return cached;
}

/** @type {(document: any, theme: any) => {roots: Layer[], all: Layer[], byPath: Map<string, Layer>}} */
function readLayers(document, theme) {
  const overrides = member(document, "overrides");
  /** @type {Layer[]} */
  const all = [];
  /** @type {(list: any, place: Layer["list"], parent: ?Layer, after: string) => Layer[]} */
  const readList = (list, { path, isWritten }, parent, after) =>
    (Array.isArray(list) ? list : []).map((item, index) =>
      read(item, { path: [...path, index], isWritten }, parent, after),
    );

  /**
   * Overrides apply in order of name, so a layer that one override adds is affected only by overrides whose names sort
   * later. `after` is the name of the override that added the layer.
   * @type {(written: any, place: Layer["list"], parent: ?Layer, after: string) => Layer}
   */
  function read(written, place, parent, after) {
    const name = keyIn(overrides, member(written, "name") ?? "") ?? "";
    const override = name > after ? overrides[name] : undefined;
    /** @type {(key: string) => [any, Layer["list"], Layer, string]} */
    const part = key =>
      keyIn(override, key)
        ? [member(override, key), { path: ["overrides", name, key], isWritten: true }, layer, name]
        : [member(written, key), { ...place, path: [...place.path, key] }, layer, after];
    const keys = overridden(written, override);
    /** @type {Layer} */
    const layer = {
      ...place,
      written,
      override,
      keys,
      number: all.length,
      parent,
      mask: null,
      children: [],
      list: place,
    };
    all.push(layer);
    if (isObject(member(keys, "mask"))) layer.mask = read(...part("mask"));
    layer.children = readList(...part("layers"));
    layer.list = part("layers")[1];
    return layer;
  }

  const isWritten = keyIn(document, "layers") !== undefined;
  const roots = [
    ...readList(member(isWritten ? document : theme, "layers"), { path: ["layers"], isWritten }, null, ""),
    ...readList(member(document, "extraLayers"), { path: ["extraLayers"], isWritten: true }, null, ""),
  ];
  return { roots, all, byPath: new Map(all.map(layer => [pathText(layer.path), layer])) };
}

/** @type {(path: string) => ?Layer} */
export function layerAt(path) {
  return model().byPath.get(path) ?? null;
}

/** Returns the selected layer, or null if the scene is selected. */
export function selectedLayer() {
  return layerAt(selectedPath);
}

/**
 * Changes the selection after all queued edits, so that each of them applies to the layer that it was meant for.
 * @param {() => ?Layer | undefined} choose
 */
export function select(choose) {
  inTurn(() => {
    selectedPath = pathText(choose()?.path ?? []);
    announce();
  });
}

/** @type {(layer: Layer) => string} */
export const nameOf = layer => String(member(layer.keys, "name") ?? member(layer.keys, "kind") ?? "layer");
/** @type {(layer: Layer) => Layer[]} */
export const siblingsOf = layer => layer.parent?.children ?? model().roots;
/** @type {(layer: Layer) => boolean} */
export const isMask = layer => layer.parent?.mask === layer;
/** @type {(layer: Layer) => boolean} */
export const isHidden = layer => normalized(member(layer.keys, "visible")) === "never";
/** @type {(layer: ?Layer, ancestor: Layer) => boolean} */
export const isWithin = (layer, ancestor) => layer !== null && (layer === ancestor || isWithin(layer.parent, ancestor));
/** @returns {string[]} */
export const layerNames = () =>
  model()
    .all.map(layer => member(layer.keys, "name"))
    .filter(name => typeof name === "string");
export const valueNames = () => Object.keys(sceneOwner.get("values") ?? {});

/** @type {(stem: string, taken: string[]) => string} */
export function freeName(stem, taken) {
  let name = stem;
  for (let number = 2; taken.map(normalized).includes(normalized(name)); number += 1)
    name = `${stem.replace(/\d+$/, "")}${number}`;
  return name;
}

/** @type {(path: Path, value: any) => Edit} */
const settingAt = (path, value) => (value === undefined ? { action: "remove", path } : { action: "set", path, value });

/** @type {Owner} */
export const sceneOwner = {
  get(key) {
    const { document, theme } = model();
    // The document's `values` are merged with the theme's. Any other key replaces the theme's.
    if (key === "values") return merged(member(theme, key), member(document, key));
    return [member(document, key), member(theme, key), sceneSchema.properties[key].default].find(
      each => each !== undefined,
    );
  },
  pathOf: key => [key],
  isSet: key => keyIn(model().document, key) !== undefined,
  setting: (key, value) => [settingAt([key], value)],
};

/**
 * The key that setting another one removes. A font's family and its file exclude each other too.
 * @type {(layer: Layer, key: string) => string | undefined}
 */
function rivalOf(layer, key) {
  const fontKeys = ["font-family", "font-file"].map(format => keyWithFormat(member(layer.keys, "kind"), format));
  return fontKeys.includes(key) ? fontKeys.find(each => each !== key) : member(exclusiveKeys, key);
}

/** The keys that give a picture its shape. */
export const pictureKeys = ["path", "fit", "smooth", "crop", "imageScale", "slice", "repeats", "turns"];

/**
 * Returns the Owner for a layer. It looks the layer up on every call, because queued edits run later, on a newer model.
 * @type {(layer: Layer) => Owner}
 */
export function ownerOf(first) {
  const layer = () => layerAt(pathText(first.path)) ?? first;
  /** @type {(key: string) => boolean} */
  function isOverridden(key) {
    const { isWritten, written, override } = layer();
    // An override matches the layer by its original name, so a new name must go into the override too.
    return isWritten
      ? keyIn(override, key) !== undefined || (key === "name" && Boolean(override))
      : Boolean(member(written, "name"));
  }
  /** @type {Owner} */
  const owner = {
    get(key) {
      const fallback = keysOfKind(member(layer().keys, "kind")).find(each => each.key === key)?.schema.default;
      return keyIn(layer().keys, key) ? member(layer().keys, key) : fallback;
    },
    pathOf: key => (isOverridden(key) ? ["overrides", member(layer().written, "name"), key] : [...layer().path, key]),
    isSet: key =>
      keyIn(layer().override, key) !== undefined || (layer().isWritten && keyIn(layer().written, key) !== undefined),
    setting: (key, value) => [
      ...settingAlone(key, value),
      ...masksCopiedFrom(layer(), key).flatMap(mask => ownerOf(mask).setting(key, value)),
    ],
  };
  /** @type {Owner["setting"]} */
  function settingAlone(key, value) {
    const path = owner.pathOf(key);
    const rival = (value ?? null) === null ? undefined : rivalOf(layer(), key);
    if (!isOverridden(key)) {
      const replaced = rival && keyIn(layer().written, rival) ? [settingAt([...layer().path, rival], undefined)] : [];
      const outranking = rival && keyIn(layer().override, rival) ? owner.setting(rival, undefined) : [];
      return [...listing(layer()), settingAt(path, value), ...replaced, ...outranking];
    }
    if (rival && keyIn(layer().override, rival))
      return [settingAt(path, value), settingAt(owner.pathOf(rival), undefined)];
    const isLast =
      value === undefined && Object.keys(layer().override ?? {}).every(each => normalized(each) === normalized(key));
    return isLast ? removingOverrides([layer()]) : [settingAt(path, value)];
  }
  return owner;
}

/**
 * The masks that are copies of a layer's picture, as a flash and a trail have, if `key` is one that they copy.
 * @type {(layer: Layer, key: string) => Layer[]}
 */
function masksCopiedFrom(layer, key) {
  const kind = member(layer.keys, "kind");
  if (!keyWithFormat(kind, "picture-file") || layer.parent?.mask === layer || !pictureKeys.includes(key)) return [];
  /** @type {(each: Layer) => string} */
  const pictureOf = each => JSON.stringify(pictureKeys.map(name => member(each.keys, name) ?? null));
  return model().all.filter(each => each.parent?.mask === each && pictureOf(each) === pictureOf(layer));
}

/**
 * Returns the edit that copies the theme's layers into the document, if any of these places exists only in the theme.
 * @type {(...places: {isWritten: boolean}[]) => Edit[]}
 */
function listing(...places) {
  return places.every(place => place.isWritten)
    ? []
    : [settingAt(["layers"], (member(model().theme, "layers") ?? []).map(withoutDefaults))];
}

/** @type {(layer: any) => any} */
function withoutDefaults(layer) {
  const keys = keysOfKind(layer.kind);
  return Object.fromEntries(
    Object.entries(layer).flatMap(([key, value]) => {
      if (key === "layers") return [[key, value.map(withoutDefaults)]];
      if (key === "mask") return [[key, withoutDefaults(value)]];
      const fallback = keys.find(each => each.key === key)?.schema.default ?? null;
      return JSON.stringify(value) === JSON.stringify(fallback) ? [] : [[key, value]];
    }),
  );
}

/** @type {(layers: Layer[]) => Edit[]} */
function removingOverrides(layers) {
  const names = layers.filter(layer => layer.override).map(layer => member(layer.written, "name"));
  const areAll = names.length > 0 && names.length === Object.keys(member(model().document, "overrides")).length;
  return (areAll ? [["overrides"]] : names.map(name => ["overrides", name])).map(path => settingAt(path, undefined));
}

/**
 * The insertion point before the child at `index` of a layer, or of the scene.
 * @type {(parent: ?Layer, index: number) => Layer["list"]}
 */
function slot(parent, index) {
  if (parent) return { ...parent.list, path: [...parent.list.path, index] };
  const isWritten = sceneOwner.isSet("layers");
  const count = model().roots.filter(layer => layer.path[0] === "layers").length;
  return index < count || (index === count && isWritten)
    ? { path: ["layers", index], isWritten }
    : { path: ["extraLayers", index - count], isWritten: true };
}

/** @param {Layer} layer */
function slotAbove(layer) {
  const anchor = isMask(layer) && layer.parent ? layer.parent : layer;
  return slot(anchor.parent, siblingsOf(anchor).indexOf(anchor) + 1);
}

/**
 * Queues a structural edit that `plan` computes from the selected layer, and then updates the selection.
 * @type {(plan: (layer: ?Layer) => ?{edits: Edit[], selection: ?Path}) => void}
 */
function restructure(plan) {
  /** @type {ReturnType<typeof plan>} */
  let outcome = null;
  edit(
    () => {
      outcome = plan(selectedLayer());
      return outcome?.edits ?? [];
    },
    {
      onDone() {
        if (outcome) selectedPath = pathText(outcome.selection ?? []);
      },
    },
  );
}

/**
 * Returns a layer's JSON with a free name in place of each that the scene already has.
 * @type {(definition: any, taken?: string[]) => any}
 */
function withFreeNames(definition, taken = [...reservedNames, ...layerNames()]) {
  const [old, mask, layers] = ["name", "mask", "layers"].map(key => member(definition, key));
  const name = typeof old === "string" ? freeName(old, taken) : undefined;
  if (name) taken.push(name);
  return merged(definition, {
    name,
    mask: isObject(mask) ? withFreeNames(mask, taken) : undefined,
    layers: Array.isArray(layers) ? layers.map(each => withFreeNames(each, taken)) : undefined,
  });
}

/**
 * Adds a layer and selects it.
 * @param {any} definition Its JSON, or a function that makes that from the selected layer.
 * @param {string | {parent: ?Layer, index: number}} where A place among a parent's children; `top`; or `above`,
 *   `inside` or `mask`, which refer to the selected layer.
 * @param {Edit[]} needs Other edits that belong to the same step.
 */
export function addLayer(definition, where, needs = []) {
  restructure(layer => {
    if (typeof definition === "function" && !layer) return null;
    const value = withFreeNames(typeof definition === "function" ? definition(layer) : definition);
    if (layer && where === "mask")
      return { edits: [...needs, ...ownerOf(layer).setting("mask", value)], selection: ownerOf(layer).pathOf("mask") };
    let place = slot(null, model().roots.length);
    if (typeof where === "object") place = slot(where.parent, where.index);
    else if (layer && where !== "top")
      place = where === "inside" ? slot(layer, layer.children.length) : slotAbove(layer);
    return {
      edits: [...needs, ...listing(place), { action: "insert", path: place.path, value }],
      selection: place.path,
    };
  });
}

/**
 * A layer's JSON with its overrides applied, complete enough to put anywhere.
 * @type {(layer: Layer) => any}
 */
export function definitionOf(layer) {
  const keys = overridden(layer.isWritten ? layer.written : withoutDefaults(layer.written), layer.override);
  const layers = layer.children.length ? layer.children.map(definitionOf) : undefined;
  return merged(keys, { mask: layer.mask ? definitionOf(layer.mask) : undefined, layers });
}

export function copyLayer() {
  addLayer(definitionOf, "above");
}

export function removeLayer() {
  restructure(layer => {
    if (!layer) return null;
    const gone = model().all.filter(each => isWithin(each, layer));
    const below = siblingsOf(layer)[siblingsOf(layer).indexOf(layer) - 1];
    const edits = [...listing(layer), settingAt(layer.path, undefined), ...removingOverrides(gone), ...tidying(layer)];
    return { edits, selection: (below ?? layer.parent)?.path ?? layer.path };
  });
}

/**
 * Returns the edit that removes `extraLayers` if its only layer is being removed.
 * @type {(leaving: Layer) => Edit[]}
 */
function tidying(leaving) {
  const isLast = pathText(leaving.path) === "extraLayers[0]" && member(model().document, "extraLayers").length === 1;
  return isLast ? [settingAt(["extraLayers"], undefined)] : [];
}

/**
 * Moves the selected layer to a position among a parent's children. The index refers to the list before the move.
 * @param {(layer: Layer) => ?{parent: ?Layer, index: number}} choosePlace
 */
export function moveLayer(choosePlace) {
  restructure(layer => {
    const place = layer && !isMask(layer) && choosePlace(layer);
    if (!layer || !place || isWithin(place.parent, layer)) return null;
    const offset = place.index - siblingsOf(layer).indexOf(layer);
    const count = (place.parent?.children ?? model().roots).length;
    if (place.index < 0 || place.index > count || (place.parent === layer.parent && [0, 1].includes(offset)))
      return null;
    const target = slot(place.parent, place.index);
    const last = layer.path.length - 1;
    const isInSameList = pathText(target.path.slice(0, last)) === pathText(layer.path.slice(0, last));
    const destination = target.path.map((step, depth) =>
      isInSameList && depth === last && Number(step) > Number(layer.path[last]) ? Number(step) - 1 : step,
    );
    /** @type {Edit[]} */
    const edits = [...listing(layer, target), { action: "move", path: layer.path, destination }];
    return { edits: destination[0] === "extraLayers" ? edits : [...edits, ...tidying(layer)], selection: destination };
  });
}

/**
 * What `visible` was before each layer was hidden.
 * @type {Map<string, any>}
 */
const earlierVisibility = new Map();

/** @param {Layer} layer */
export function toggleHidden(layer) {
  const owner = ownerOf(layer);
  edit(() => {
    if (normalized(owner.get("visible")) !== "never") {
      earlierVisibility.set(nameOf(layer), owner.isSet("visible") ? owner.get("visible") : undefined);
      return owner.setting("visible", "never");
    }
    const isHiddenBeneath =
      owner.pathOf("visible")[0] !== layer.path[0] && normalized(member(layer.written, "visible")) === "never";
    return owner.setting("visible", earlierVisibility.get(nameOf(layer)) ?? (isHiddenBeneath ? "always" : undefined));
  });
}

/**
 * Finds every value in the document that passes a test.
 * @type {(isWanted: (value: any, path: Path) => boolean) => {path: Path, value: any}[]}
 */
export function placesOf(isWanted) {
  /** @type {(value: any, path: Path) => {path: Path, value: any}[]} */
  function visit(value, path) {
    if (isWanted(value, path)) return [{ path, value }];
    if (Array.isArray(value)) return value.flatMap((item, index) => visit(item, [...path, index]));
    return isObject(value) ? Object.keys(value).flatMap(key => visit(value[key], [...path, key])) : [];
  }
  return visit(model().document, []);
}

/**
 * Returns the edits that replace `old` with `name` wherever one of these keys holds it, alone or in a list.
 * @type {(keys: string[], old: string, name: string) => Edit[]}
 */
export function renamingUses(keys, old, name) {
  const uses = placesOf((value, path) => {
    const key = path.filter(step => typeof step === "string").pop();
    return typeof value === "string" && normalized(value) === normalized(old) && keys.includes(normalized(key));
  });
  return uses.map(({ path }) => settingAt(path, name));
}

/**
 * Renames a layer, and updates the references to it.
 * @type {(layer: Layer, name: string) => void}
 */
export function renameLayer(layer, name) {
  const owner = ownerOf(layer);
  const referringKeys = ["within", "to", "timescopiesof", "percopyof", "sharesamong"];
  edit(() => {
    const uses = name && owner.get("name") ? renamingUses(referringKeys, owner.get("name"), name) : [];
    return [...uses, ...owner.setting("name", name || undefined)];
  });
}
