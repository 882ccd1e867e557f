// Edits to the scene's named values that must also reach the places that use them.
import { model, nameOf, placesOf, renamingUses, sceneOwner } from "./layers.js";
import { isObject, keyIn, member, normalized, pathText } from "./schema.js";
import { edit, tell } from "./store.js";

/** The keys that can hold a value's name. */
const referringKeys = ["value", "of", "from", "sum"];

/** @type {(old: string, name: string) => void} */
export function renameValue(old, name) {
  edit(() => {
    const values = sceneOwner.get("values");
    if (!name || ![undefined, old].includes(keyIn(values, name))) return [];
    const renamed = Object.fromEntries(Object.entries(values).map(([key, value]) => [key === old ? name : key, value]));
    const uses = renamingUses(referringKeys, old, name);
    const isInValues = (/** @type {{path: unknown[]}} */ use) => normalized(use.path[0]) === "values";
    return [
      ...uses.filter(use => !isInValues(use)),
      ...sceneOwner.setting("values", renamed),
      ...uses.filter(isInValues),
    ];
  });
}

/**
 * Removes a value, or says what still uses it.
 * @param {string} name
 */
export function removeValue(name) {
  const users = renamingUses(referringKeys, name, "").map(({ path }) => {
    const layer = model()
      .all.filter(each => pathText(path).startsWith(`${pathText(each.path)}.`))
      .pop();
    return layer ? `the layer ${nameOf(layer)}` : pathText(path.slice(0, 2));
  });
  if (keyIn(member(model().theme, "values"), name)) tell(`“${name}” belongs to the theme, and cannot be removed.`);
  else if (users.length) tell(`“${name}” is still used by ${[...new Set(users)].join(" and ")}. Remove that first.`);
  else edit(() => [{ action: "remove", path: ["values", name] }]);
}

/**
 * The edits that set the scene's values. Where that renames or removes a state, the stops by state follow.
 * @type {(values: any) => import("./store.js").Edit[]}
 */
export function settingValues(values) {
  const following = placesOf(value => isObject(member(value, "byState"))).flatMap(({ path, value: keyed }) => {
    /** @type {string[][]} */
    const [old, states] = [sceneOwner.get("values"), values].map(each =>
      member(member(each, member(keyed, "of")), "states"),
    );
    if (!old || !states) return [];
    const entries = Object.entries(member(keyed, "byState")).flatMap(([state, setting]) => {
      const index = old.map(normalized).indexOf(normalized(state));
      const name = old.length === states.length ? states[index] : states.find(each => each === old[index]);
      return name === undefined ? [] : [[normalized(name) === normalized(state) ? state : name, setting]];
    });
    return [{ action: /** @type {const} */ ("set"), path: [...path, "byState"], value: Object.fromEntries(entries) }];
  });
  return [...sceneOwner.setting("values", values), ...following];
}
