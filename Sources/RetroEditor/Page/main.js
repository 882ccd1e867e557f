// Starts the editor, and runs its top bar and its banners.
import "./clipboard.js";
import "./inspector.js";
import "./source.js";
import "./stage.js";
import "./strip.js";
import "./transport.js";
import "./tree.js";
import { openGallery, prepareDialogs } from "./dialogs.js";
import { download, iconButton, isDragging, render, view } from "./dom.js";
import { restoreFiles } from "./keptFiles.js";
import { adoptSchema } from "./schema.js";
import { find, setText } from "./shared.js";
import {
  announce,
  ask,
  beginGesture,
  cancelGesture,
  catalog,
  connect,
  onChange,
  perform,
  settled,
  store,
  tell,
} from "./store.js";

const fileName = () => store.state.path.replace(/.*\//, "");

/**
 * Commits the focused field and then performs the action. A name field commits only on blur, so Save
 * would otherwise miss it.
 * @param {"undo" | "redo" | "save"} action
 */
function finishTypingAnd(action) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) {
    field.blur();
    field.focus();
  }
  perform(action);
}

onChange(() => {
  const { state, isStopped, notice, offer, typedText } = store;
  const isEdited = Boolean(state.draft) || typedText !== null;
  document.title = `${isEdited ? "• " : ""}${fileName()} – RetroProgressBar`;
  setText(find("#file"), fileName());
  find("#file").title = state.path;
  const saved = state.error ? "Saved, but the document has an error" : "Saved";
  setText(find("#status"), isEdited ? "Edited" : state.exists ? saved : "Not saved yet");
  render(find("#notice"), [
    notice,
    offer &&
      view("button", { type: "button", id: "offer", class: "small primary", onclick: offer.accept }, offer.title),
    notice && iconButton("cross", "Dismiss", () => tell("")),
  ]);
  find("#undo").disabled = !state.canUndo;
  find("#redo").disabled = !state.canRedo;
  find("#conflict").hidden = !state.conflict || isStopped;
  find("#stopped").hidden = !isStopped;
  for (const id of ["main", "#actions"]) find(id).inert = isStopped;
  // While the document has a syntax error, it can be edited only as text.
  for (const id of ["#layers", "#inspector", "#keys", "#attach"]) find(id).inert = !state.document;
});

find("#undo").onclick = () => perform("undo");
find("#redo").onclick = () => perform("redo");
find("#save").onclick = () => perform("save");
find("#keep-mine").onclick = () => perform("keep-mine", store.state.conflict);
find("#take-theirs").onclick = () => perform("take-theirs");
find("#rescue").onclick = () => download(fileName(), store.typedText ?? store.state.text);
addEventListener("keydown", event => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (!["s", "y", "z"].includes(key) || event.altKey) return;
  event.preventDefault();
  finishTypingAnd(key === "s" ? "save" : key === "y" || event.shiftKey ? "redo" : "undo");
});

// One drag is one undo step, and so is everything typed into one field. Escape cancels either.
addEventListener("pointerdown", beginGesture, true);
addEventListener("change", beginGesture);
addEventListener(
  "keydown",
  event => {
    const { target } = event;
    if (event.key === "Escape" && (isDragging || (target instanceof HTMLInputElement && target.closest("#fields")))) {
      // This Escape must not also close a dialog or clear the selection.
      event.preventDefault();
      event.stopPropagation();
      cancelGesture();
    }
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!isTyping && !isDragging && !event.repeat) beginGesture();
  },
  true,
);
addEventListener("focusin", event => {
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) beginGesture();
});
// When a field loses focus with uncommitted input, it shows the document's value again.
find("#fields").addEventListener("focusout", () => settled().then(() => setTimeout(announce)));

ask("catalog").then(async ({ facts, bytes }) => {
  adoptSchema(JSON.parse(new TextDecoder().decode(bytes)));
  Object.assign(catalog, facts);
  prepareDialogs();
  const { didRecover } = await connect(restoreFiles);
  if (!didRecover && !store.state.exists && !store.state.draft && !store.state.canRedo) await openGallery();
  document.body.classList.add("ready");
});
