// What is dropped on the page or pasted into it, and copying layers to the clipboard.
import { finishChoosing, kindOfFile, upload } from "./art.js";
import { addLayer, definitionOf, ownerOf, removeLayer, sceneOwner, selectedLayer } from "./layers.js";
import { addPicture } from "./pictures.js";
import { keyWithFormat, member } from "./schema.js";
import { addCounter } from "./starters.js";
import { beginGesture, edit, settled, store, tell } from "./store.js";

/**
 * Gives a font to the selected layer, or to a new counter if that layer takes none.
 * @param {string} name
 */
function useFont(name) {
  const layer = selectedLayer();
  const key = keyWithFormat(member(layer?.keys, "kind"), "font-file");
  if (!layer || !key) return addCounter(name);
  edit(() => ownerOf(layer).setting(key, name));
}

/** @param {File[]} files */
async function useFiles(files) {
  const refusals = [];
  for (const file of files) {
    const name = await upload(file);
    if (!name) refusals.push(store.notice);
    if (!name || finishChoosing(name)) continue;
    beginGesture();
    if (kindOfFile(name) === "picture") await addPicture(name);
    else if (kindOfFile(name) === "font") useFont(name);
    else edit(() => sceneOwner.setting("palette", name));
    await settled();
  }
  // A later file's success has cleared the notice.
  if (refusals.length) tell(refusals.join("\n"));
}

/** @param {string} text */
function pasteText(text) {
  // Drawing programs put a shape on the clipboard as the text of an SVG file.
  if (/^\s*<[^]*<\/svg>\s*$/.test(text)) return useFiles([new File([text], "pasted.svg")]);
  let layer = null;
  try {
    layer = JSON.parse(text);
  } catch {
    // Text that is not JSON gets the same notice as JSON that is not a layer.
  }
  if (member(layer, "kind")) addLayer(layer, "above");
  else tell("The clipboard holds no layer, picture, font or palette.");
}

/** @param {Event} event */
const isInField = ({ target }) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** @param {ClipboardEvent} event */
function copy(event) {
  const layer = selectedLayer();
  if (!layer || isInField(event) || getSelection()?.toString()) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", JSON.stringify(definitionOf(layer)));
  if (event.type === "cut") removeLayer();
}

document.addEventListener("copy", copy);
document.addEventListener("cut", copy);
document.addEventListener("paste", event => {
  const files = [...(event.clipboardData?.files ?? [])];
  if (isInField(event) && !files.length) return;
  event.preventDefault();
  if (files.length) useFiles(files);
  else pasteText(event.clipboardData?.getData("text/plain") ?? "");
});
addEventListener("dragover", event => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("receiving");
});
addEventListener("dragleave", () => document.body.classList.remove("receiving"));
addEventListener("drop", event => {
  document.body.classList.remove("receiving");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  /** @type {?HTMLDialogElement} */ (document.querySelector("dialog[open]:not(#art)"))?.close();
  useFiles([...event.dataTransfer.files]);
});
