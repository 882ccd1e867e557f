// The inspector: a field for each key that the schema lists for the selected layer or the scene.
import { cssOf } from "./colors.js";
import { followDrag, render, view } from "./dom.js";
import { addButton, fieldView, partOf, removeButton, shown } from "./fields.js";
import { frameAsItIs } from "./geometry.js";
import { guidesView } from "./guides.js";
import { keyedProperties, pauseForKeying, settingNow } from "./keying.js";
import { nameOf, ownerOf, renameLayer, sceneOwner, selectedLayer } from "./layers.js";
import { numberView } from "./numbers.js";
import { onFrame } from "./player.js";
import { normalized, formsOf, keysOfKind, kinds, member, pathText, sceneSchema, titleOf } from "./schema.js";
import { find, setText } from "./shared.js";
import { edit, onChange, tell } from "./store.js";
import { removeValue, renameValue, settingValues } from "./values.js";

/**
 * @typedef {import("./dom.js").View} View
 * @typedef {import("./fields.js").Field} Field
 * @typedef {import("./layers.js").Owner} Owner
 * @typedef {import("./layers.js").Layer} Layer
 */

/** Keys that the inspector omits, because the layer tree edits them or they should not be edited. */
const keysElsewhere = ["$schema", "version", "theme", "overrides", "extraLayers", "layers", "mask"];

/** @type {(owner: Owner, key: string, schema: any) => Field} */
function fieldOf(owner, key, schema) {
  return {
    path: owner.pathOf(key),
    // A one-letter key makes a poor label, so the first sentence of its description is used instead.
    label: key.length > 1 ? titleOf(key) : (schema.description?.split(".")[0] ?? key),
    schema,
    value: owner.get(key) ?? null,
    isSet: owner.isSet(key),
    update: (change, topic) => edit(() => owner.setting(key, change(owner.get(key) ?? null)), { topic }),
  };
}

/** @type {(title: string, owner: Owner, keys: {key: string, schema: any}[]) => import("./dom.js").Child} */
function sectionView(title, owner, keys) {
  const fields = new Map(
    keys.filter(({ key }) => !keysElsewhere.includes(key)).map(({ key, schema }) => [key, fieldOf(owner, key, schema)]),
  );
  const colors = fields.get("colors");
  const locations = fields.get("locations");
  // In any layer kind, `colors` and `locations` together are edited as gradient stops.
  const hasStops =
    colors &&
    locations &&
    Array.isArray(colors.value) &&
    Array.isArray(locations.value) &&
    [0, colors.value.length].includes(locations.value.length);
  const views = [...fields].map(([key, field]) => {
    if (hasStops && key === "colors") return stopsView(owner, colors, locations);
    if (hasStops && key === "locations")
      return fieldView(field, { parts: [], control: [field.value.length ? "At the stops" : "Evenly spaced"] });
    if (key === "frame" && field.value === null) return fieldView(startingInPlace(field));
    if (formsOf(field.schema)[0].file === "picture") return fieldView(droppingGuides(field, owner, key));
    return fieldView(key === "values" ? followingUses(field) : field);
  });
  return views.length > 0 && view("section", { key: title }, view("h3", {}, title), views);
}

/**
 * Wraps an unset `frame` field so that its first value is the layer's current rectangle, and the layer does not move.
 * @type {(frame: Field) => Field}
 */
function startingInPlace(frame) {
  return {
    ...frame,
    async update(change, topic) {
      const present = await frameAsItIs(selectedLayer());
      frame.update(() => change(present), topic);
    },
  };
}

/** @type {(values: Field) => Field} */
function followingUses(values) {
  return {
    ...values,
    renameEntry: renameValue,
    removeEntry: removeValue,
    update: (change, topic) => edit(() => settingValues(change(sceneOwner.get("values"))), { topic }),
  };
}

/**
 * Wraps the field of a picture file, so that a new picture drops the crop and the slices if they do not fit it.
 * @type {(picture: Field, owner: Owner, key: string) => Field}
 */
function droppingGuides(picture, owner, key) {
  return {
    ...picture,
    update(change, topic) {
      const setting = () => owner.setting(key, change(owner.get(key) ?? null));
      const dropping = () => ["crop", "slice"].filter(owner.isSet).flatMap(each => owner.setting(each, undefined));
      const onDone = () => tell("The crop and the slices did not fit the new picture, and were removed.");
      // Typing passes through many names that are refused, and each retry would come after the next name.
      const canRetry = !topic && dropping().length > 0;
      edit(setting, { topic, onRefused: () => canRetry && edit(() => [...setting(), ...dropping()], { onDone }) });
    },
  };
}

/** @type {(owner: Owner, colors: Field, locations: Field) => View} */
function stopsView(owner, colors, locations) {
  /** @returns {number[]} */
  const currentPlaces = () =>
    owner.get("locations").length
      ? owner.get("locations")
      : owner
          .get("colors")
          .map((/** @type {any} */ _, /** @type {number} */ index, /** @type {any[]} */ all) =>
            Number((index / Math.max(all.length - 1, 1)).toFixed(3)),
          );
  const places = currentPlaces();
  /**
   * A stop cannot pass its neighbours.
   * @type {(index: number, place: number) => void}
   */
  const move = (index, place) =>
    locations.update(
      () =>
        currentPlaces().map((old, each, all) =>
          each === index ? Math.min(Math.max(Number(place.toFixed(3)), all[index - 1] ?? 0), all[index + 1] ?? 1) : old,
        ),
      `stop ${index}`,
    );
  /** @type {(change: (colors: any[], places: number[]) => void) => void} */
  const changeStops = change =>
    edit(() => {
      const newColors = [...owner.get("colors")];
      const newPlaces = [...currentPlaces()];
      change(newColors, newPlaces);
      return [...owner.setting("colors", newColors), ...owner.setting("locations", newPlaces)];
    });
  /** @param {number} place */
  const add = place =>
    changeStops((newColors, newPlaces) => {
      const index = newPlaces.filter(each => each <= place).length;
      newColors.splice(index, 0, newColors[Math.max(index - 1, 0)]);
      newPlaces.splice(index, 0, Number(place.toFixed(3)));
    });
  const rows = shown(colors.value, index => {
    const color = partOf(colors, index, formsOf(colors.schema)[0].schema.items, `Stop ${index + 1}`);
    /** @type {Field} */
    const place = {
      ...partOf(locations, index, {}, `Location of stop ${index + 1}`),
      value: places[index],
      update: change => move(index, change(places[index])),
    };
    const remove = () => changeStops((...lists) => lists.forEach(list => list.splice(index, 1)));
    const lead = view("span", { class: "position" }, "At", numberView(place, { minimum: 0, maximum: 1 }));
    return fieldView(color, { lead, action: removeButton(color, places.length > 1, remove) });
  });
  const middle = places.length > 1 ? (places[places.length - 2] + places[places.length - 1]) / 2 : 1;
  return fieldView(colors, {
    control: [addButton(colors, "stop", () => add(middle))],
    parts: [rampView(colors.value, places, move, add), ...rows],
  });
}

/**
 * @param {any[]} colors
 * @param {number[]} places
 * @param {(index: number, place: number) => void} move
 * @param {(place: number) => void} add
 */
function rampView(colors, places, move, add) {
  /** @type {(event: MouseEvent, ramp: Element) => number} */
  const placeOf = (event, ramp) =>
    Math.round((100 * (event.clientX - ramp.getBoundingClientRect().left)) / ramp.getBoundingClientRect().width) / 100;
  const stops = colors.map((color, index) => `${cssOf(color)} ${places[index] * 100}%`);
  return view(
    "div",
    {
      class: "ramp",
      title: "Click to add a stop",
      style: { "--ramp": `linear-gradient(90deg, ${[stops[0], ...stops].join(", ")})` },
      onclick(/** @type {any} */ event) {
        if (event.target === event.currentTarget && event.detail) add(placeOf(event, event.target));
      },
    },
    colors.map((color, index) =>
      view("span", {
        role: "slider",
        tabindex: 0,
        title: "",
        "aria-label": `Stop ${index + 1} on the gradient`,
        "aria-valuemin": 0,
        "aria-valuemax": 1,
        "aria-valuenow": places[index],
        style: { left: `${places[index] * 100}%`, "--color": cssOf(color) },
        onpointerdown(/** @type {any} */ start) {
          // Without pointer capture, a drag that ends beside the stop would count as a click on the gradient.
          start.target.setPointerCapture(start.pointerId);
          followDrag(start, event => move(index, placeOf(event, start.target.parentElement)));
        },
        onkeydown(/** @type {KeyboardEvent} */ event) {
          const sign = member({ ArrowLeft: -1, ArrowRight: 1 }, event.key);
          if (sign) move(index, places[index] + sign * (event.shiftKey ? 0.1 : 0.01));
        },
      }),
    ),
  );
}

/** @type {(layer: Layer, owner: Owner) => View} */
function nameView(layer, owner) {
  return view("input", {
    type: "text",
    class: "name",
    name: pathText(owner.pathOf("name")),
    "aria-label": "Name",
    spellcheck: "false",
    placeholder: nameOf(layer),
    value: owner.get("name") ?? "",
    onchange: (/** @type {any} */ event) => renameLayer(layer, event.target.value.trim()),
  });
}

/** @param {Layer} layer */
function layerViews(layer) {
  const owner = ownerOf(layer);
  const kind = kinds().find(each => normalized(each.name) === normalized(owner.get("kind")));
  const keys = keysOfKind(kind?.name).filter(each => each.key !== "name");
  return [
    view(
      "header",
      {},
      nameView(layer, owner),
      view("small", {}, kind?.summary ?? "The schema has no such kind."),
      !layer.isWritten && view("small", { class: "origin" }, "From the theme: changes are written as overrides."),
    ),
    guidesView(layer),
    sectionView(
      titleOf(kind?.name ?? ""),
      owner,
      keys.filter(each => !each.isShared),
    ),
    sectionView(
      "Layer",
      owner,
      keys.filter(each => each.isShared && each.key !== "pins"),
    ),
    // Each pin takes ten rows, which would push the layer's other keys out of view.
    sectionView(
      "Constraints",
      owner,
      keys.filter(each => each.isShared && each.key === "pins"),
    ),
  ];
}

function sceneViews() {
  const keys = Object.entries(sceneSchema.properties).map(([key, schema]) => ({ key, schema }));
  return [
    view("header", {}, view("h2", { class: "name" }, "Scene"), view("small", {}, "What all the layers share.")),
    sectionView(
      "Named values",
      sceneOwner,
      keys.filter(each => each.key === "values"),
    ),
    sectionView(
      "Bar",
      sceneOwner,
      keys.filter(each => each.key !== "values"),
    ),
  ];
}

const settingsAtPlayhead = () => JSON.stringify(keyedProperties().map(({ keyed }) => settingNow(keyed)));
let shownSettings = "";
let shownKey = "";
let isUpdatePending = false;

function show() {
  const layer = selectedLayer();
  const key = pathText(layer?.path ?? []);
  shownSettings = settingsAtPlayhead();
  if (key !== shownKey) find("#fields").scrollTop = 0;
  shownKey = key;
  render(find("#fields"), [view("div", { key }, layer ? layerViews(layer) : sceneViews())]);
}

onChange(show);
// Keyed fields follow the playhead, but only ten times a second, because the whole inspector is rebuilt.
onFrame(() => {
  if (isUpdatePending || settingsAtPlayhead() === shownSettings) return;
  isUpdatePending = true;
  show();
  setTimeout(() => {
    isUpdatePending = false;
    if (settingsAtPlayhead() !== shownSettings) show();
  }, 100);
});
find("#fields").addEventListener("focusin", (/** @type {any} */ event) => {
  if (event.target.closest("[data-axis=byTime]")) pauseForKeying();
});
for (const type of ["focusin", "pointerover"]) {
  find("#fields").addEventListener(type, (/** @type {any} */ event) =>
    setText(find("#help"), event.target.closest("[data-help]")?.dataset.help ?? ""),
  );
}
