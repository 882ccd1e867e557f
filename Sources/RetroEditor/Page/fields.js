// A control for each form of value that the schema can describe. This file does not depend on any layer kind.
import { chooseFile } from "./art.js";
import { channelsOf, cssOf, hexOf, isColor } from "./colors.js";
import { iconButton, view } from "./dom.js";
import { keyedBy, settingNow, showPeak, sorted, sources, statesOf, stopsIn, withSettingNow } from "./keying.js";
import { freeName, layerNames, valueNames } from "./layers.js";
import { numberView } from "./numbers.js";
import {
  axisOf,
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
  numberOf,
  pathText,
  titleOf,
} from "./schema.js";
import { catalog } from "./store.js";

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
 * @property {(name: string) => void} [removeEntry]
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
  byValue: "Keyed by value",
  byTime: "Keyed by time",
  byState: "Keyed by state",
};
/** The titles of the forms that are objects, by their first key. */
const objectTitles = {
  base: "Lighter, darker or fainter",
  delay: "Follower",
  states: "States",
  lasts: "Effect",
  sum: "Sum",
};

/** @type {(field: Field, value: any) => void} */
const set = (field, value) => field.update(() => value, pathText(field.path));
/** @type {(form: Form, field: Field) => string} */
function titleOfForm(form, { schema: { description = "" } }) {
  // Null does not always mean "none" (a null corner radius still rounds), so the title comes from the description.
  if (form.type === "null")
    return titleOf(/null for ([^.;]+)/.exec(description)?.[1] ?? (/Default/.test(description) ? "Default" : "None"));
  if (form.schema.format === "value-name") return "Named value";
  if (form.file) return "File";
  return member(objectTitles, Object.keys(form.schema.properties ?? {})[0]) ?? formTitles[form.axis ?? form.type];
}
/** @type {(form: Form) => boolean} */
const isAdjustedColor = form => form.schema.required?.[0] === "base";
/** @type {(field: Field, form: Form) => Field} */
const baseOf = (field, form) => partOf(field, "base", form.schema.properties.base, field.label);
/** @type {(value: string, title?: string) => View} */
const option = (value, title = value) => view("option", { value }, title);

/**
 * The props of a field's main control. Its key keeps the element, and so the focus, when typing changes the form.
 * @type {(field: Field) => object}
 */
function naming(field) {
  const name = pathText(field.path);
  return { key: name, id: name, name, "aria-label": field.label };
}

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
  const rows = parts ?? (form ? partViews(field, form) : []);
  return view(
    "div",
    {
      key: name,
      class: `field ${field.isSet ? "set" : ""}`,
      "data-help": field.schema.description,
      "data-axis": form?.axis,
    },
    view(
      "div",
      { class: "row" },
      lead ?? view("label", { for: name, title: field.schema.description }, field.label),
      view("div", { class: "control" }, control ?? controlViews(field, forms, form)),
      action,
      menuView(field, forms, form),
    ),
    rows.length > 0 && view("div", { class: "parts", role: "group", "aria-label": field.label }, rows),
  );
}

/** @type {(field: Field, form: Form) => Promise<void>} */
async function changeForm(field, form) {
  const file = form.file && (await chooseFile(form.file));
  if (file === null) return;
  field.update(old => file ?? wordsOf(form)?.[0] ?? converted(settingNow(old), form, field.schema.description));
}

/** @type {(field: Field, forms: Form[], source: import("./keying.js").Source) => void} */
function keyField(field, forms, source) {
  // Prefer a form other than text, because an empty string is not a valid value name or file name.
  const first = forms.find(each => !each.axis && each.type !== "text") ?? forms[0];
  field.update(old => {
    const keyed = keyedBy(settingNow(old) ?? converted(null, first, field.schema.description), source);
    const keepsStops = axisOf(old) && ![axisOf(old), source.axis].includes("byState");
    return keepsStops ? { ...keyed, [source.axis]: stopsIn(old), curve: member(old, "curve") } : keyed;
  });
  showPeak(source);
}

/** @type {(form: Form) => boolean} */
const hasChoices = form => wordsOf(form)?.length !== 0;

/** @type {(field: Field, forms: Form[], current?: Form) => View} */
function menuView(field, forms, current) {
  // Keyed values cannot be nested.
  const hasKeyedPart = isObject(field.value) && Object.values(field.value).some(axisOf);
  const canBeKeyed = forms.some(form => form.axis) && !field.path.some(isAxis) && !hasKeyedPart;
  const others = current?.axis || !isOptionalText(forms) ? forms.filter(form => form !== current && !form.axis) : [];
  const choices = [
    ...others.filter(hasChoices).map(form => ({
      view: option(form.type, titleOfForm(form, field)),
      choose: () => changeForm(field, form),
    })),
    ...(canBeKeyed ? sources() : [])
      .filter(({ axis, of }) => axis !== current?.axis || of !== member(field.value, "of"))
      .map(source => ({
        view: option(source.of ? `by ${source.of}` : source.axis, `Key by ${source.title}`),
        choose: () => keyField(field, forms, source),
      })),
    ...(field.isSet ? [{ view: option("reset", "Reset"), choose: () => field.update(() => undefined) }] : []),
  ];
  if (!choices.length) return view("span", { class: "menu" });
  const look = current?.axis ? "keyed on" : canBeKeyed ? "keyed" : "more";
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    choices[target.selectedIndex - 1].choose();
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
      choices.map(choice => choice.view),
    ),
  );
}

/**
 * The names that a form offers, if it is a choice among names.
 * @type {(form: Form) => string[] | undefined}
 */
function wordsOf(form) {
  if (form.schema.format === "value-name") return [...new Set([...(form.schema.examples ?? []), ...valueNames()])];
  if (form.schema.format === "font-family") return ["5x7", "sans-serif", "serif", "monospace", ...catalog.fonts];
  // A key that refers to a frame accepts the schema's examples and the name of any layer.
  if (form.schema.examples?.includes("parent")) return [...new Set([...form.schema.examples, ...layerNames()])];
  return form.type === "choice" ? form.words : undefined;
}

/** @type {(field: Field, forms: Form[], form?: Form) => Child[]} */
function controlViews(field, forms, form) {
  const file = forms.find(each => each.file && (each === form || (!form?.axis && !forms.some(wordsOf))));
  if (file) return [textView(field, isOptionalText(forms)), fileButton(field, file)];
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
      return controlViews(...atPlayhead(field, form));
    case "list":
      return [addButton(field, "entry", () => field.update(items => [...items, nextItem(items, form.schema.items)]))];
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

/**
 * A new entry repeats the last, except in a list of plain names, where it must differ.
 * @type {(items: any[], schema: any) => any}
 */
function nextItem(items, schema) {
  const last = items[items.length - 1] ?? firstValue(schema);
  return schema.type === "string" && !schema.format ? freeName(last, items) : last;
}

/** @type {(field: Field, form: Form) => View} */
function fileButton(field, form) {
  const props = { type: "button", class: "small", "data-choose": pathText(field.path) };
  return view("button", { ...props, onclick: () => changeForm(field, form) }, "Choose…");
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
      return keyedViews(field, form);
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
        return fieldView(entry, { lead, action: removeButton(entry, true, () => field.removeEntry?.(name)) });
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
 * The field of a keyed value's setting at the playhead, with its forms. Changing it sets a stop there.
 * @type {(field: Field, form: Form) => [Field, Form[], Form | undefined]}
 */
function atPlayhead(field, { axis = "" }) {
  const forms = formsOf(field.schema).filter(form => !form.axis);
  const value = settingNow(field.value) ?? null;
  /** @type {Field["update"]} */
  const update = (change, topic) => field.update(old => withSettingNow(old, change(settingNow(old))), topic);
  return [{ ...field, path: [...field.path, axis], value, isSet: false, update }, forms, formOf(forms, value)];
}

/**
 * The parts of the setting at the playhead, and then a list of all the stops, which starts closed.
 * @type {(field: Field, form: Form) => Child[]}
 */
function keyedViews(field, form) {
  const [current, , currentForm] = atPlayhead(field, form);
  const { axis = "", schema } = form;
  const stops = partOf(field, axis, {}, field.label);
  const count = Object.keys(stops.value).length;
  const source = member(field.value, "of") ?? axis.slice(2).toLowerCase();
  const plain =
    axis === "byState" ? schema.properties[axis].additionalProperties : schema.properties[axis].items.items[1];
  const settingSchema = { ...plain, description: field.schema.description };
  const list =
    axis === "byState"
      ? stateViews(stops, settingSchema, statesOf(source)?.[0])
      : [
          ...stopViews(stops, schema.properties[axis].items.items[0], settingSchema),
          ...memberViews(field, besideStops(schema)),
        ];
  return [
    ...(currentForm ? partViews(current, currentForm) : []),
    view(
      "details",
      { key: "stops" },
      view("summary", {}, `${count} ${count > 1 ? "stops" : "stop"} by ${source}`),
      list,
    ),
  ];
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

/** @type {(entries: Field, schema: any, firstState?: string) => Child[]} */
function stateViews(entries, schema, firstState) {
  return Object.keys(entries.value).map(state => {
    const entry = partOf(entries, state, schema, state);
    return fieldView(entry, { action: removeButton(entry, normalized(state) !== normalized(firstState)) });
  });
}

/** @type {(unsorted: Field, positionSchema: any, settingSchema: any) => Child[]} */
function stopViews(unsorted, positionSchema, settingSchema) {
  /** @type {Field} */
  const stops = { ...unsorted, update: (change, topic) => unsorted.update(old => sorted(change(old)), topic) };
  return shown(stops.value, index => {
    const stop = partOf(stops, index, {}, `${stops.label} stop ${index + 1}`);
    const position = partOf(stop, 0, positionSchema, `Position of ${stop.label}`);
    // Sorting can move the stop to another row, so its position waits until it is typed in full.
    const input = numberView(position, formsOf(positionSchema)[0].schema, { isLive: false });
    const lead = view("span", { class: "position" }, "At", input);
    return fieldView(partOf(stop, 1, settingSchema, stop.label), {
      lead,
      action: removeButton(stop, stops.value.length > 1),
    });
  });
}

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
    if (form) changeForm(field, form);
    else set(field, words.find(word => String(word) === target.value) ?? target.value);
    // The chooser of a file can be closed without a choice.
    if (form?.file) target.value = chosen ?? "";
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
      numberView(item, item.schema, { about: field.schema.description }),
    );
  });
}

/** @type {(field: Field, form: Form) => View[]} */
function colorViews(field, { words = [] }) {
  const channels = channelsOf(field.value);
  // Picking a colour for a fully transparent value makes it opaque, or the choice would be invisible.
  const alpha = channels[3] || 255;
  /**
   * Drawing programs copy a colour without its `#`.
   * @type {(text: string) => string}
   */
  const withHash = text => text.trim().replace(/^([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i, "#$1");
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
        if (isColor(withHash(target.value))) set(field, withHash(target.value));
      },
      onchange: (/** @type {any} */ { target }) => {
        if (!isColor(withHash(target.value))) set(field, target.value);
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
