// Code that the preview and the editor share: backdrops, pixelated zoom, and the button that copies a command.

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Finds an element that is known to exist.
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
 * Sets an element's text only if it differs, which preserves the user's selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Fills a fieldset with radio buttons whose group name is its id. The first button is checked.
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
 * Shows a picture at the chosen zoom, or at the largest integer zoom that fits. Returns that zoom.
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
 * Makes the button of a `.command` copy its text. The text is also selected, in case clipboard access is denied.
 * @param {Element} command
 */
export function enableCopying(command) {
  find("button", command).onclick = () => {
    getSelection()?.selectAllChildren(find("code", command));
    navigator.clipboard?.writeText(find("code", command).textContent).catch(() => {});
  };
}
