// A small virtual DOM. Views are rebuilt after each change and patched into the page, which preserves focus and drags.
// Text only ever becomes a text node or an attribute's value, and is never parsed as HTML.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Child[]}} View
 * @typedef {View | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, {identity: string, props: Record<string, any>}>} */
const rendered = new WeakMap();
/** @type {?EventTarget} */
let fieldInUse = null;
addEventListener(
  "input",
  event => {
    fieldInUse = event.target;
  },
  true,
);
addEventListener("focusout", releaseField, true);

/** Lets the next render overwrite the field that the user has been typing in. */
export function releaseField() {
  fieldInUse = null;
}

/**
 * Describes an element. `key` identifies it among its siblings, `style` is an object, and `on…` are event handlers.
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {...(Child | Child[])} children
 * @returns {View}
 */
export function view(tag, props = {}, ...children) {
  return { tag, props, children: children.flat() };
}

/** @type {(icon: string, label: string, onclick: (event: Event) => void, props?: object) => View} */
export function iconButton(icon, label, onclick, props = {}) {
  return view("button", {
    type: "button",
    class: `icon ${icon}`,
    "aria-label": label,
    title: label,
    onclick,
    ...props,
  });
}

/** @type {(parent: Element, children: Child[]) => void} */
export function render(parent, children) {
  const unused = new Map([...parent.childNodes].map((node, index) => [rendered.get(node)?.identity ?? index, node]));
  const placed = children.flatMap((child, index) => {
    if (!child) return [];
    const identity = typeof child === "string" ? `text ${index}` : `${child.tag} ${child.props.key ?? index}`;
    const node = unused.get(identity) ?? (typeof child === "string" ? new Text() : document.createElement(child.tag));
    unused.delete(identity);
    return [{ child, identity, node }];
  });
  for (const node of unused.values()) node.remove();
  placed.forEach(({ child, identity, node }, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (typeof child !== "string") patch(node, child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    rendered.set(node, { identity, props: typeof child === "string" ? {} : child.props });
  });
}

/** @type {(element: any, description: View) => void} */
function patch(element, { props, children }) {
  const earlier = rendered.get(element)?.props ?? {};
  for (const name of Object.keys({ ...earlier, ...props })) {
    const value = props[name];
    if (value === earlier[name] || ["key", "value", "checked"].includes(name)) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  render(element, children);
  // The value is set after the children, because a select's value must match one of its options.
  if (element === fieldInUse && element.tagName === "INPUT") return;
  if ("value" in props && (element.value !== String(props.value) || !rendered.has(element)))
    element.value = props.value;
  if ("checked" in props) element.checked = props.checked;
}

/** Whether a drag is under way. */
export let isDragging = false;

/**
 * Tracks the pointer until it is released, or until Escape is pressed. `onMove` is called only once the pointer has
 * moved too far for a click.
 * @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} onMove
 * @param {(didMove: boolean, isCancelled: boolean) => void} onEnd
 */
export function followDrag(start, onMove, onEnd = () => {}) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let didMove = false;
  /** @param {Event} event */
  function end(event) {
    listening.abort();
    isDragging = false;
    onEnd(didMove, event.type !== "pointerup");
  }
  isDragging = true;
  addEventListener(
    "pointermove",
    event => {
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 3) didMove = true;
      if (didMove) onMove(event);
    },
    options,
  );
  addEventListener("keydown", event => event.key === "Escape" && end(event), options);
  addEventListener("pointercancel", end, options);
  addEventListener("pointerup", end, options);
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
