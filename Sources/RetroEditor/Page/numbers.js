// The text field for a number, which also takes arithmetic such as `12*2`.
import { view } from "./dom.js";
import { member, numberOf, pathText } from "./schema.js";
import { cancelGesture, tell } from "./store.js";

/**
 * Evaluates numbers joined by + - * and /. Anything else gives NaN.
 * @param {string} text
 */
function evaluate(text) {
  const terms = [0];
  const operations = /\s*([-+*/])\s*(-?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)(%?)\s*/gy;
  const rest = `+${text}`.replace(operations, (_, operator, digits, percent) => {
    const number = Number(digits.replace(",", ".")) / (percent ? 100 : 1);
    if (operator === "*") terms[terms.length - 1] *= number;
    else if (operator === "/") terms[terms.length - 1] /= number;
    else terms.push(operator === "-" ? -number : number);
    return "";
  });
  // A comma before three digits could separate either thousands or decimals.
  const isAmbiguous = /[1-9],\d{3}\b/.test(text);
  return rest || isAmbiguous ? NaN : Number(terms.reduce((sum, term) => sum + term).toPrecision(12));
}

/**
 * @param {import("./fields.js").Field} field
 * @param {any} schema
 * @param {{about?: string, isLive?: boolean}} options Unless `isLive`, typing takes effect only on Enter or blur.
 */
export function numberView(field, schema, { about = field.schema.description, isLive = true } = {}) {
  const { type, minimum = -Infinity, maximum = Infinity } = schema;
  const name = pathText(field.path);
  /** @param {number} number */
  const allowed = number => Math.min(Math.max(type === "integer" ? Math.round(number) : number, minimum), maximum);
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onkeydown(event) {
    const sign = member({ ArrowUp: 1, ArrowDown: -1 }, event.key);
    if (!sign) return;
    event.preventDefault();
    const isFine = type !== "integer" && (maximum <= 1 || /fraction|factor|seconds/.test(about ?? ""));
    const step = (isFine ? 0.01 : 1) * (event.shiftKey ? 10 : 1);
    event.target.value = String(allowed(Number(((evaluate(event.target.value) || 0) + sign * step).toFixed(6))));
    event.target.dispatchEvent(new Event(isLive ? "input" : "change", { bubbles: true }));
  }
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    const number = evaluate(target.value);
    if (isLive && Number.isFinite(number) && number === allowed(number)) field.update(() => number, name);
  }
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    const number = evaluate(target.value);
    if (Number.isFinite(number)) {
      target.value = String(allowed(number));
      if (!isLive || number !== allowed(number)) field.update(() => allowed(number), name);
    } else {
      const refusal = `“${target.value}” is not a number.`;
      // The start of the text may have been a number, and has taken effect.
      cancelGesture().then(() => tell(refusal));
    }
  }
  return view("input", {
    key: name,
    id: name,
    name,
    "aria-label": field.label,
    type: "text",
    class: "number",
    inputmode: "decimal",
    autocomplete: "off",
    value: numberOf(field.value) ?? "",
    title: Number.isFinite(maximum) && `From ${minimum} to ${maximum}`,
    onkeydown,
    oninput,
    onchange,
  });
}
