// A control for each form of value that the schema can describe. This file does not depend on any layer kind.
import { channelsOf, cssOf, hexOf } from "./colors.js";
import { iconButton, view } from "./dom.js";
import { freeName, layerNames, valueNames } from "./layers.js";
import {
  converted,
  firstValue,
  normalized,
  formOf,
  formsOf,
  isAxis,
  isObject,
  itemNames,
  itemSchema,
  keyIn,
  member,
  pathText,
  titleOf,
} from "./schema.js";

/**
 * @typedef {import("./dom.js").View} View
 * @typedef {import("./dom.js").Child} Child
 * @typedef {import("./schema.js").Form} Form
 * @typedef {object} Field One value in the document, or its default.
 * @property {import("./store.js").Path} path
 * @property {string} label
 * @property {any} schema
 * @property {any} value
 * @property {boolean} isSet Whether the document sets this optional value, so that it can be reset.
 * @property {(change: (old: any) => any, topic?: string) => void} update A result of `undefined` removes the value.
 * @property {(old: string, name: string) => void} [renameEntry]
 */

/** @type {Record<string, string>} */
const formTitles = {
  boolean: "On or off",
  number: "Number",
  choice: "Name",
  text: "Text",
  color: "Colour",
  tuple: "Several numbers",
  list: "List",
  object: "Settings",
  map: "Settings",
  byValue: "Key by value",
  byTime: "Key by time",
  byState: "Keyed by state",
};

/** @type {(field: Field, value: any) => void} */
const set = (field, value) => field.update(() => value, pathText(field.path));
/** @type {(form: Form, field: Field) => string} */
function titleOfForm(form, { schema: { description = "" } }) {
  // Null does not always mean "none" (a null corner radius still rounds), so the title comes from the description.
  if (form.type === "null")
    return titleOf(/null for ([^.;]+)/.exec(description)?.[1] ?? (/Default/.test(description) ? "Default" : "None"));
  if (form.schema.format === "value-name") return "Named value";
  return isAdjustedColor(form) ? "Lighter, darker or fainter" : formTitles[form.axis ?? form.type];
}
/** @type {(form: Form) => boolean} */
const isAdjustedColor = form => form.schema.required?.[0] === "base";
/** @type {(field: Field, form: Form) => Field} */
const baseOf = (field, form) => partOf(field, "base", form.schema.properties.base, field.label);
/** @type {(value: string, title?: string) => View} */
const option = (value, title = value) => view("option", { value }, title);
/** @type {(field: Field) => object} */
const naming = field => ({ id: pathText(field.path), name: pathText(field.path), "aria-label": field.label });

/**
 * Returns the field for one object member or array item of another field.
 * @type {(whole: Field, step: string | number, schema: any, label: string) => Field}
 */
export function partOf(whole, step, schema, label) {
  /** @type {(value: any) => any} */
  const read = value => (typeof step === "number" ? value?.[step] : member(value, step));
  /** @type {(value: any) => any} */
  const readOrDefault = value => (read(value) === undefined ? (schema.default ?? null) : read(value));
  return {
    path: [...whole.path, step],
    label,
    schema,
    value: readOrDefault(whole.value),
    isSet: false,
    update: (change, topic) =>
      whole.update(old => {
        const part = change(readOrDefault(old));
        if (typeof step === "string") return { ...old, [keyIn(old, step) ?? step]: part };
        return [...old.slice(0, step), ...(part === undefined ? [] : [part]), ...old.slice(step + 1)];
      }, topic),
  };
}

/**
 * Builds a field's row: its label, its control and a menu of its other forms, with the rows of its parts below.
 * @param {Field} field
 * @param {{lead?: View, control?: Child[], action?: View, parts?: Child[]}} replacing Overrides for the default views.
 * @returns {View}
 */
export function fieldView(field, { lead, control, action, parts } = {}) {
  const forms = formsOf(field.schema);
  const form = formOf(forms, field.value);
  const name = pathText(field.path);
  // Typing the first letter of optional text changes its form from null to text. Both forms share a key, so that the
  // input is not replaced during typing.
  const controlKey = form?.type === "null" && isOptionalText(forms) ? "text" : (form?.type ?? "other");
  const rows = parts ?? (form ? partViews(field, form) : []);
  return view(
    "div",
    { key: name, class: `field ${field.isSet ? "set" : ""}`, "data-help": field.schema.description },
    view(
      "div",
      { class: "row" },
      lead ?? view("label", { for: name, title: field.schema.description }, field.label),
      view("div", { class: "control", key: controlKey }, control ?? controlViews(field, forms, form)),
      action,
      menuView(field, forms, form),
    ),
    rows.length > 0 && view("div", { class: "parts", role: "group", "aria-label": field.label }, rows),
  );
}

/** @type {(field: Field, forms: Form[], form: Form) => void} */
function changeForm(field, forms, form) {
  field.update(old => wordsOf(form)?.[0] ?? converted(old, form, forms, field.schema.description));
}

/** @type {(value: any) => boolean} */
const isKeyed = value => isObject(value) && Object.keys(value).some(isAxis);
/** @type {(form: Form) => boolean} */
const hasChoices = form => wordsOf(form)?.length !== 0;

/** @type {(field: Field, forms: Form[], current?: Form) => View} */
function menuView(field, forms, current) {
  // Keyed values cannot be nested.
  const hasKeyedPart = isObject(field.value) && Object.values(field.value).some(isKeyed);
  const canBeKeyed = !field.path.some(isAxis) && !hasKeyedPart;
  // Stops by state are shown where a document has them, but are added only in its text.
  const isOffered = (/** @type {Form} */ form) =>
    form.axis ? canBeKeyed && form.axis !== "byState" : current?.axis || !isOptionalText(forms);
  const others = forms.filter(form => form !== current && isOffered(form) && hasChoices(form));
  if (!others.length && !field.isSet) return view("span", { class: "menu" });
  const look = current?.axis ? "keyed on" : others.some(form => form.axis) ? "keyed" : "more";
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    if (target.value === "reset") field.update(() => undefined);
    else changeForm(field, forms, others[target.selectedIndex - 1]);
    target.value = "";
  }
  const label = `${field.label}: ${look === "more" ? "change or reset" : "key, change or reset"}`;
  return view(
    "span",
    { class: `menu icon ${look}` },
    view(
      "select",
      { "aria-label": label, title: label, "data-menu": pathText(field.path), value: "", onchange },
      view("option", { value: "", disabled: true }, current ? titleOfForm(current, field) : field.label),
      others.map(form => option(form.axis ?? form.type, titleOfForm(form, field))),
      field.isSet && option("reset", "Reset"),
    ),
  );
}

/**
 * The names that a form offers, if it is a choice among names.
 * @type {(form: Form) => string[] | undefined}
 */
function wordsOf(form) {
  if (form.schema.format === "value-name") return [...new Set([...(form.schema.examples ?? []), ...valueNames()])];
  // A key that refers to a frame accepts the schema's examples and the name of any layer.
  if (form.schema.examples?.includes("parent")) return [...new Set([...form.schema.examples, ...layerNames()])];
  return form.type === "choice" ? form.words : undefined;
}

/** @type {(field: Field, forms: Form[], form?: Form) => Child[]} */
function controlViews(field, forms, form) {
  if (!form && field.value === null && forms.some(wordsOf)) return [choiceView(field, forms)];
  if (!form) return typeof field.value === "object" && field.value !== null ? ["See the text"] : [textView(field)];
  if (isOptionalText(forms) && !form.axis) return [textView(field, true)];
  if (form.type === "null" || wordsOf(form)) return [choiceView(field, forms)];
  switch (form.type) {
    case "boolean":
      return [
        view("input", {
          ...naming(field),
          type: "checkbox",
          role: "switch",
          checked: field.value,
          onchange: (/** @type {any} */ event) => set(field, event.target.checked),
        }),
      ];
    case "number":
      return [sliderView(field, form.schema), numberView(field, form.schema)];
    case "color":
      return colorViews(field, form);
    case "object":
      return isAdjustedColor(form) ? colorViews(baseOf(field, form), formsOf(form.schema.properties.base)[0]) : [];
    case "text":
      return [textView(field)];
    case "tuple":
      return field.value.length > 2 ? [] : tupleViews(field, form);
    case "keyed":
      return [addButton(field, "stop", () => stopsOf(field, form).update(stops => withStop(stops, form)))];
    case "list":
      return [
        addButton(field, "entry", () =>
          field.update(items => [...items, items[items.length - 1] ?? firstValue(form.schema.items)]),
        ),
      ];
    case "map":
      return [
        addButton(field, "entry", () =>
          field.update(entries => ({
            ...entries,
            [freeName("input", Object.keys(entries))]: firstValue(form.schema.additionalProperties),
          })),
        ),
      ];
    default:
      return [];
  }
}

/** @type {(field: Field, noun: string, onclick: () => void) => View} */
export function addButton(field, noun, onclick) {
  const props = { type: "button", class: "small", "data-add": pathText(field.path), onclick };
  return view("button", { ...props, "aria-label": `Add ${noun} to ${field.label}` }, `Add ${noun}`);
}

/** @type {(field: Field, form: Form) => Child[]} */
function partViews(field, form) {
  const { schema } = form;
  switch (form.type) {
    case "tuple":
      return field.value.length > 2 ? [view("div", { class: "control" }, tupleViews(field, form))] : [];
    case "object":
      return isAdjustedColor(form) ? [adjustmentsView(field, schema)] : memberViews(field, schema);
    case "keyed":
      return [...stopViews(stopsOf(field, form)), ...memberViews(field, besideStops(schema))];
    case "list":
      return shown(field.value, index => {
        const item = partOf(field, index, schema.items, `${field.label} ${index + 1}`);
        const lead = view("label", { for: pathText(item.path) }, String(index + 1));
        return fieldView(item, { lead, action: removeButton(item, field.value.length > schema.minItems) });
      });
    case "map":
      return Object.keys(field.value).map(name => {
        const entry = partOf(field, name, schema.additionalProperties, name);
        const onchange = (/** @type {any} */ event) => field.renameEntry?.(name, event.target.value.trim());
        const lead = view("input", { type: "text", "aria-label": `Name of ${name}`, value: name, onchange });
        return fieldView(entry, { lead, action: removeButton(entry, true) });
      });
    default:
      return [];
  }
}

/**
 * Returns views for only the first items, because a timeline can have thousands of steps.
 * @type {(items: any[], viewAt: (index: number) => View) => Child[]}
 */
export function shown(items, viewAt) {
  const views = items.slice(0, 40).map((_, index) => viewAt(index));
  return [
    ...views,
    items.length > views.length && view("small", {}, `${items.length - views.length} more are in the text`),
  ];
}

/** @type {(field: Field, isAllowed: boolean, remove?: () => void) => View} */
export function removeButton(field, isAllowed, remove = () => field.update(() => undefined)) {
  return iconButton("cross", `Remove ${field.label}`, remove, { disabled: !isAllowed });
}

/** @type {(field: Field, schema: any) => View[]} */
function memberViews(field, schema) {
  return Object.keys(schema.properties).map(key => {
    const isSet = keyIn(field.value, key) !== undefined && !schema.required?.includes(key);
    return fieldView({ ...partOf(field, key, schema.properties[key], titleOf(key)), isSet });
  });
}

/**
 * The schema of a keyed value's other keys, `curve` and `of`. The scene's schema repeats them for every property and so
 * describes them only briefly; fuller descriptions are added here.
 * @type {(schema: any) => any}
 */
function besideStops({ properties: { curve, of } }) {
  const source = "The value that the stops follow: a named one, or bar for the main value. Default: the layer's.";
  return {
    properties: {
      curve: { ...curve, description: "How it moves between each pair of stops. With hold, it jumps." },
      ...(of && { of: { ...of, examples: ["bar"], description: source } }),
    },
  };
}

/** @type {(field: Field, form: Form) => Field} */
function stopsOf(field, { schema, axis = "" }) {
  const stops = schema.properties[axis];
  // A stop's position is described by its axis, and its value takes the description of the keyed property.
  const items = [
    { ...stops.items.items[0], description: `Where this stop lies, by ${axis.slice(2).toLowerCase()}.` },
    { ...stops.items.items[1], description: field.schema.description },
  ];
  return partOf(field, axis, { items }, field.label);
}

/** @type {(stops: Field) => Child[]} */
function stopViews(stops) {
  return shown(stops.value, index => {
    const stop = partOf(stops, index, {}, `${stops.label} stop ${index + 1}`);
    const position = partOf(stop, 0, stops.schema.items[0], `Position of ${stop.label}`);
    const lead = view(
      "span",
      { class: "position" },
      stops.path.includes("byTime") ? "Time" : "Value",
      numberView(position, formsOf(position.schema)[0].schema),
    );
    const action = removeButton(stop, stops.value.length > 1);
    return fieldView(partOf(stop, 1, stops.schema.items[1], stop.label), { lead, action });
  });
}

/**
 * Adds a stop at the end. If the last stop by value is already at 1, the new stop goes between the last two.
 * @type {(stops: any[][], form: Form) => any[][]}
 */
function withStop(stops, form) {
  const last = stops[stops.length - 1];
  const end = numberOf(last[0]);
  if (form.axis === "byTime" || end < 1) return [...stops, [form.axis === "byTime" ? end + 0.5 : 1, last[1]]];
  return [...stops.slice(0, -1), [(numberOf(stops[stops.length - 2]?.[0] ?? 0) + end) / 2, last[1]], last];
}

/** @type {(value: any) => number} */
const numberOf = value => (typeof value === "string" ? parseFloat(value) / 100 : value);

/**
 * A drop-down list of every allowed name, followed by the field's other forms.
 * @type {(field: Field, forms: Form[]) => View}
 */
function choiceView(field, forms) {
  const words = forms.flatMap(form => wordsOf(form) ?? []);
  const others = forms.filter(form => !wordsOf(form) && !form.axis);
  const chosen = words.find(word => normalized(word) === normalized(field.value)) ?? field.value;
  /** @type {(form: Form) => string} */
  const valueOf = form => (form.type === "null" ? "" : `${form.type}…`);
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    const form = others.find(each => valueOf(each) === target.value);
    if (form) changeForm(field, forms, form);
    else set(field, words.find(word => String(word) === target.value) ?? target.value);
  }
  return view(
    "select",
    { ...naming(field), value: chosen ?? "", onchange },
    chosen !== null && !words.includes(chosen) && option(String(chosen)),
    chosen === null && !formOf(forms, null) && view("option", { value: "", disabled: true }, "Default"),
    words.map(word => option(String(word))),
    others.map(form => option(valueOf(form), titleOfForm(form, field) + (form.type === "null" ? "" : "…"))),
  );
}

/**
 * Whether the forms are just text and null. Such a field needs no menu of forms, because empty text means null.
 * @param {Form[]} forms
 */
function isOptionalText(forms) {
  return (
    forms
      .filter(form => !form.axis && !wordsOf(form))
      .map(form => form.type)
      .join() === "text,null" && !forms.some(wordsOf)
  );
}

/** @type {(field: Field, isOptional?: boolean) => View} */
function textView(field, isOptional = false) {
  return view("input", {
    ...naming(field),
    type: "text",
    spellcheck: "false",
    value: field.value ?? "",
    placeholder: isOptional && titleOfForm({ type: "null", schema: {} }, field),
    oninput: (/** @type {any} */ event) => set(field, event.target.value || (isOptional ? null : "")),
  });
}

/** @type {(field: Field, schema: any, about?: string) => View} */
export function numberView(field, { type, minimum = -Infinity, maximum = Infinity }, about = field.schema.description) {
  const value = numberOf(field.value);
  /** @param {number} number */
  const commit = number =>
    set(field, Math.min(Math.max(type === "integer" ? Math.round(number) : number, minimum), maximum));
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onkeydown(event) {
    const sign = member({ ArrowUp: 1, ArrowDown: -1 }, event.key);
    if (!sign) return;
    event.preventDefault();
    const isFine = type !== "integer" && (maximum <= 1 || /fraction|factor/.test(about ?? ""));
    const step = (isFine ? 0.01 : 1) * (event.shiftKey ? 10 : 1);
    const next = Math.min(Math.max(Number((Number(event.target.value) + sign * step).toFixed(6)), minimum), maximum);
    event.target.value = String(next);
    event.target.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return view("input", {
    ...naming(field),
    type: "number",
    step: type === "integer" ? 1 : "any",
    value,
    onkeydown,
    title: Number.isFinite(maximum) && `From ${minimum} to ${maximum}`,
    min: Number.isFinite(minimum) && minimum,
    max: Number.isFinite(maximum) && maximum,
    // Incomplete or out-of-range input is committed only on the change event, not while the user types.
    oninput: (/** @type {any} */ { target }) => {
      if (target.value && target.validity.valid) commit(target.valueAsNumber);
    },
    onchange: (/** @type {any} */ { target }) => {
      if (target.value && !target.validity.valid) commit(target.valueAsNumber);
    },
  });
}

/**
 * Returns a slider for an angle or a number with a small range, and otherwise null.
 * @type {(field: Field, schema: any) => Child}
 */
function sliderView(field, schema) {
  const isShort = schema.maximum - schema.minimum <= 720;
  if (!isShort && !/degrees/i.test(field.schema.description ?? "")) return null;
  const min = isShort ? schema.minimum : 0;
  const max = isShort ? schema.maximum : 360;
  return view("input", {
    type: "range",
    "aria-label": `${field.label} slider`,
    min: Math.ceil(min * 100) / 100,
    max,
    step: schema.type === "integer" || max - min > 20 ? 1 : 0.01,
    value: numberOf(field.value),
    oninput: (/** @type {any} */ event) => set(field, event.target.valueAsNumber),
  });
}

/** @type {(field: Field, form: Form) => View[]} */
function tupleViews(field, form) {
  const names = itemNames(form, field.schema.description);
  return field.value.map((/** @type {any} */ _, /** @type {number} */ index) => {
    const item = partOf(field, index, itemSchema(form.schema, index), `${field.label} ${names[index] ?? index + 1}`);
    const letter = names[index]?.replace(/^(.)[a-z]+$/, "$1").toUpperCase();
    return view(
      "span",
      { class: "lettered", title: names[index], "data-letter": letter },
      numberView(item, item.schema, field.schema.description),
    );
  });
}

/** @type {(field: Field, form: Form) => View[]} */
function colorViews(field, { words = [] }) {
  const channels = channelsOf(field.value);
  // Picking a colour for a fully transparent value makes it opaque, or the choice would be invisible.
  const alpha = channels[3] || 255;
  /** @type {(text: string) => boolean} */
  const isColor = text => words.includes(normalized(text)) || CSS.supports("color", text);
  return [
    view(
      "span",
      { class: "swatch", style: { "--color": cssOf(field.value) } },
      view("input", {
        type: "color",
        "aria-label": `${field.label} picker`,
        value: hexOf(channels.slice(0, 3)),
        oninput: (/** @type {any} */ event) =>
          set(field, hexOf([...channelsOf(event.target.value).slice(0, 3), alpha])),
      }),
    ),
    view("input", {
      ...naming(field),
      type: "text",
      spellcheck: "false",
      value: field.value,
      list: words.length > 0 && "bar-colors",
      oninput: (/** @type {any} */ { target }) => {
        if (isColor(target.value)) set(field, target.value);
      },
      onchange: (/** @type {any} */ { target }) => {
        if (!isColor(target.value)) set(field, target.value);
      },
    }),
    view("input", {
      type: "number",
      class: "alpha",
      "aria-label": `${field.label} opacity in percent`,
      title: "Opacity in percent",
      min: 0,
      max: 100,
      value: Math.round(channels[3] / 2.55),
      oninput(/** @type {any} */ { target }) {
        if (target.value && target.validity.valid)
          set(field, hexOf([...channels.slice(0, 3), target.valueAsNumber * 2.55]));
      },
    }),
  ];
}

/** @type {(field: Field, schema: any) => View} */
function adjustmentsView(field, { properties }) {
  const keys = Object.keys(properties).filter(key => key !== "base");
  return view(
    "div",
    { class: "control adjustments" },
    keys.map(key => {
      const part = partOf(field, key, properties[key], `${titleOf(key)} of ${field.label}`);
      return view("label", { "data-help": part.schema.description }, titleOf(key), numberView(part, part.schema));
    }),
  );
}
