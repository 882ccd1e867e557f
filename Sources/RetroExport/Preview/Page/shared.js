// What the preview and the editor have in common: grounds, zoom on hard pixels, and the command to copy.

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {any}
 */
export function find(selector, within = document) {
  return within.querySelector(selector);
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${Math.round(fraction * 100)}%`;
}

/**
 * Leaves text that is already so alone, and with it the user's selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Fills a fieldset with radio buttons that are named after it. The first is chosen.
 * @param {HTMLFieldSetElement} group
 * @param {string[][]} choices Each a value and its title.
 */
export function addChoices(group, choices) {
  group.classList.add("choices");
  for (const [value, title] of choices) {
    const label = group.appendChild(document.createElement("label"));
    const checked = value === choices[0][0];
    label.append(Object.assign(document.createElement("input"), { type: "radio", name: group.id, value, checked }));
    label.append(Object.assign(document.createElement("span"), { textContent: title }));
  }
}

/**
 * Sets up the fieldsets `#backdrop` and `#zoom`.
 * @param {() => void} onZoom
 */
export function addViewControls(onZoom) {
  addChoices(find("#backdrop"), [
    ["light", "Light"],
    ["dark", "Dark"],
    ["chequered", "Chequered"],
  ]);
  addChoices(find("#zoom"), [
    ["0", "Fit"],
    ["1", "1×"],
    ["2", "2×"],
    ["4", "4×"],
    ["8", "8×"],
  ]);
  find("#backdrop").onchange = () => {
    document.body.dataset.backdrop = find("#backdrop :checked").value;
  };
  find("#zoom").onchange = onZoom;
  addEventListener("resize", onZoom);
}

/**
 * Shows a picture at the chosen zoom, or at the greatest whole one that fits. Returns that zoom.
 * @param {HTMLElement} picture
 * @param {{width: number, height: number}} size Its pixels.
 * @param {{width: number, height: number}} room
 */
export function applyZoom(picture, size, room) {
  const fit = Math.max(0.01, Math.min(room.width / size.width, room.height / size.height));
  const zoom = Number(find("#zoom :checked").value) || (fit < 1 ? fit : Math.min(Math.floor(fit), 8));
  picture.style.width = `${size.width * zoom}px`;
  picture.style.height = `${size.height * zoom}px`;
  picture.classList.toggle("shrunk", zoom < 1);
  return zoom;
}

/**
 * Lets the button of a `.command` copy it. Where the clipboard is refused, it is at least selected.
 * @param {Element} command
 */
export function enableCopying(command) {
  find("button", command).onclick = () => {
    getSelection()?.selectAllChildren(find("code", command));
    navigator.clipboard?.writeText(find("code", command).textContent).catch(() => {});
  };
}
