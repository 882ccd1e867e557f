// Reads the scene's JSON Schema to find the forms (alternative types) that each key's value can take.

/**
 * @typedef {any} Schema
 * @typedef {"null" | "boolean" | "number" | "choice" | "text" | "color" | "tuple" | "list" | "object" | "map" | "keyed"
 *   | "layer"} Type
 * @typedef {{type: Type, schema: Schema, words?: string[], axis?: string, file?: string}} Form
 * @typedef {{key: string, schema: Schema, isShared: boolean}} Key
 */

/** @type {Schema} */
export let sceneSchema = {};
/**
 * The keys of each layer kind. They are cached because every row of the tree looks them up after each change.
 * @type {Map<string, Key[]>}
 */
let keysByKind = new Map();

/** @param {Schema} schema */
export function adoptSchema(schema) {
  sceneSchema = schema;
  keysByKind = new Map(kinds().map(({ name }) => [normalized(name), readKeys(name)]));
}

/** @type {(value: unknown) => boolean} */
export const isObject = value => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Normalises a key or a name, since both match case-insensitively.
 * @type {(name: unknown) => string}
 */
export const normalized = name => String(name).trim().toLowerCase();

/**
 * Returns the object's own spelling of a key, which is matched case-insensitively.
 * @type {(object: any, key: string) => string | undefined}
 */
export function keyIn(object, key) {
  const keys = isObject(object) ? Object.keys(object) : [];
  const wanted = normalized(key);
  return keys.includes(key) ? key : keys.find(each => normalized(each) === wanted);
}

/** @type {(object: any, key: string) => any} */
export function member(object, key) {
  const spelt = keyIn(object, key);
  return spelt === undefined ? undefined : object[spelt];
}

/**
 * Merges two objects. Members of `top` replace those of `bottom`.
 * @type {(bottom: any, top: any) => any}
 */
export function merged(bottom, top) {
  const upper = isObject(top) ? Object.entries(top) : [];
  const lower = isObject(bottom) ? Object.entries(bottom) : [];
  return Object.fromEntries([...lower, ...upper.map(([key, value]) => [keyIn(bottom, key) ?? key, value])]);
}

/** @type {(path: (string | number)[]) => string} */
export function pathText(path) {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : (index ? "." : "") + step)).join("");
}

/**
 * `cornerRadius` becomes "Corner radius".
 * @param {string} key
 */
export function titleOf(key) {
  return key.replace(/\B[A-Z]/g, letter => " " + letter.toLowerCase()).replace(/^./, letter => letter.toUpperCase());
}

/** @returns {{name: string, summary: string}[]} */
export function kinds() {
  return sceneSchema.definitions.layer.properties.kind.anyOf.map((/** @type {Schema} */ choice) => ({
    name: choice.const,
    summary: choice.description,
  }));
}

/** @type {(kind: unknown) => Key[]} */
export function keysOfKind(kind) {
  return keysByKind.get(normalized(kind)) ?? [];
}

/**
 * The key of a kind that takes text of a format, such as `font-file`.
 * @type {(kind: unknown, format: string) => string | undefined}
 */
export function keyWithFormat(kind, format) {
  return keysOfKind(kind).find(({ schema }) => formsOf(schema).some(form => form.schema.format === format))?.key;
}

/** @type {(kind: string) => Key[]} */
function readKeys(kind) {
  const properties = member(sceneSchema.definitions, `kind-${normalized(kind)}`)?.properties ?? {};
  return Object.entries(properties)
    .filter(([key]) => key !== "kind")
    .map(([key, schema]) => {
      const isShared = referenceOf(schema).startsWith("shared-");
      return { key, isShared, schema: isShared ? sceneSchema.definitions[referenceOf(schema)] : schema };
    });
}

/** @type {(schema: Schema) => string} */
function referenceOf(schema) {
  return decodeURIComponent(schema.allOf?.[0].$ref?.split("/").pop() ?? "");
}

/** @type {(schema: Schema) => Form[]} */
export function formsOf(schema) {
  const reference = referenceOf(schema);
  if (reference === "cssColor") return [{ type: "color", schema, words: [] }];
  if (reference === "layer") return [{ type: "layer", schema }];
  if (reference) return formsOf(sceneSchema.definitions[reference]);
  if (!schema.anyOf) return [plainForm(schema)];
  // A string with a pattern, such as "60%", is only an alternative notation for another form, so it is skipped.
  /** @type {Form[]} */
  const forms = schema.anyOf.filter((/** @type {Schema} */ each) => !each.pattern || fileKindOf(each)).flatMap(formsOf);
  const words = forms.find(form => form.type === "choice")?.words;
  if (!words || !forms.some(form => form.type === "color")) return forms;
  return forms.filter(form => form.type !== "choice").map(form => (form.type === "color" ? { ...form, words } : form));
}

/** @type {(schema: Schema) => string | undefined} */
const fileKindOf = schema => /^(\w+)-file$/.exec(schema.format)?.[1];

/** @type {(schema: Schema) => Form} */
function plainForm(schema) {
  const axis = Object.keys(schema.properties ?? {}).find(isAxis);
  if (axis) return { type: "keyed", schema, axis };
  if (schema.enum) return { type: "choice", schema, words: schema.enum };
  switch (schema.type) {
    case "null":
    case "boolean":
      return { type: schema.type, schema };
    case "number":
    case "integer":
      return { type: "number", schema };
    case "array":
      return { type: schema.minItems === schema.maxItems ? "tuple" : "list", schema };
    case "object":
      return { type: schema.properties ? "object" : "map", schema };
    default:
      return { type: "text", schema, file: fileKindOf(schema) };
  }
}

/**
 * The form that a value has.
 * @type {(forms: Form[], value: any) => Form | undefined}
 */
export function formOf(forms, value) {
  const keyed = forms.find(form => form.axis && form.axis === axisOf(value));
  // Several forms can be objects. One whose required keys are all there comes before one that requires none.
  const marked = forms.find(
    ({ type, schema }) =>
      type === "object" && schema.required?.length > 0 && member(value, schema.required[0]) !== undefined,
  );
  return (
    keyed ??
    marked ??
    forms.find(form => {
      switch (form.type) {
        case "null":
          return value === null;
        case "boolean":
          return typeof value === "boolean";
        case "number":
          return typeof value === "number" || (typeof value === "string" && /^[\d. ]+%\s*$/.test(value));
        case "choice":
          return form.words?.some(word => normalized(word) === normalized(value));
        case "text":
        case "color":
          return typeof value === "string";
        case "tuple":
          return Array.isArray(value) && value.length === form.schema.minItems;
        case "list":
          return Array.isArray(value);
        case "object":
        case "map":
          return isObject(value);
        default:
          return false;
      }
    })
  );
}

/** @type {(key: unknown) => boolean} */
export const isAxis = key => ["byvalue", "bytime", "bystate"].includes(normalized(key));

/**
 * The axis of a keyed value, or undefined for any other. While a document has an error, stops may be malformed.
 * @type {(value: any) => string | undefined}
 */
export function axisOf(value) {
  if (!isObject(value)) return undefined;
  if (isObject(member(value, "byState"))) return "byState";
  return ["byValue", "byTime"].find(axis => {
    const stops = member(value, axis);
    return Array.isArray(stops) && stops.length > 0 && stops.every(Array.isArray);
  });
}

/**
 * Reads a number that may be written as a percentage.
 * @type {(value: any) => number}
 */
export const numberOf = value => (typeof value === "string" ? parseFloat(value) / 100 : value);

/** @type {(insets: number | number[]) => number[]} */
export const fourSides = insets => (Array.isArray(insets) ? insets : [insets, insets, insets, insets]);

/** @type {(schema: Schema, index: number) => Schema} */
export function itemSchema(schema, index) {
  return Array.isArray(schema.items) ? schema.items[index] : schema.items;
}

/**
 * The names of a tuple's items, taken from a description such as "[x, y] in points".
 * @type {(form: Form, about?: string) => string[]}
 */
export function itemNames(form, about = "") {
  const lists = [...about.matchAll(/\[([a-z]\w*(?:, [a-z]\w*)+)\]/g)].map(match => match[1].split(", "));
  return lists.find(names => names.length === form.schema.minItems) ?? [];
}

/**
 * A value to start a new key or entry with.
 * @type {(schema: Schema) => any}
 */
export function firstValue(schema) {
  return schema.default ?? converted(null, formsOf(schema)[0], schema.description);
}

/**
 * Converts a constant value to another form, keeping as much of it as that form can hold.
 * @type {(plain: any, form: Form, about?: string) => any}
 */
export function converted(plain, form, about) {
  const parts = typeof plain === "object" && plain !== null ? Object.values(plain) : [];
  const kept = [plain, member(plain, "base"), ...parts].find(each => formOf([form], each));
  if (kept !== undefined) return kept;
  const { schema } = form;
  /** @type {(part: Schema) => any} */
  const carried = part => (plain !== null && formOf(formsOf(part), plain) ? plain : undefined);
  switch (form.type) {
    case "boolean":
      return false;
    case "number":
      return schema.minimum > 0 ? Math.min(Math.max(1, schema.minimum), schema.maximum) : 0;
    case "choice":
      return form.words?.[0];
    case "color":
      return form.words?.[0] ?? "#808080";
    case "text":
      return schema.examples?.[0] ?? "";
    case "list":
      return Array.from({ length: schema.minItems ?? 0 }, () => firstValue(schema.items));
    case "tuple":
      return Array.from({ length: schema.minItems }, (_, index) => {
        // A rectangle or a range of zeros would be empty.
        const name = itemNames(form, about)[index] ?? (index === 1 && schema.minItems === 2 ? "end" : "");
        return carried(itemSchema(schema, index)) ?? member({ width: 40, height: 12, end: 100 }, name) ?? 0;
      });
    case "object":
    case "map":
      return Object.fromEntries(
        (schema.required ?? []).map((/** @type {string} */ key) => [
          key,
          carried(schema.properties[key]) ?? firstValue(schema.properties[key]),
        ]),
      );
    default:
      return null;
  }
}
