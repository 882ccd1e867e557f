// Starts the editor, and runs its top bar and its banners.
import "./inspector.js";
import "./source.js";
import "./stage.js";
import "./transport.js";
import "./tree.js";
import { openGallery, prepareDialogs } from "./dialogs.js";
import { download } from "./dom.js";
import { adoptSchema } from "./schema.js";
import { find, setText } from "./shared.js";
import { announce, ask, beginGesture, connect, onChange, perform, settled, store } from "./store.js";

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
  const { state, isStopped, notice, typedText } = store;
  const isEdited = Boolean(state.draft) || typedText !== null;
  document.title = `${isEdited ? "• " : ""}${fileName()} – RetroProgressBar`;
  setText(find("#file"), fileName());
  find("#file").title = state.path;
  setText(find("#status"), isEdited ? "Edited" : state.exists ? "Saved" : "Not saved yet");
  setText(find("#notice"), notice);
  find("#undo").disabled = !state.canUndo;
  find("#redo").disabled = !state.canRedo;
  find("#conflict").hidden = !state.conflict || isStopped;
  find("#stopped").hidden = !isStopped;
  for (const id of ["main", "#actions"]) find(id).inert = isStopped;
  // While the document has a syntax error, it can be edited only as text.
  for (const id of ["#layers", "#inspector"]) find(id).inert = !state.document;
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

// One drag is one undo step, and so is everything typed into one field.
addEventListener("pointerdown", beginGesture, true);
addEventListener("change", beginGesture);
addEventListener(
  "keydown",
  event => {
    if (!(event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement || event.repeat))
      beginGesture();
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
  prepareDialogs(facts.formats);
  const { didRecover } = await connect();
  if (!didRecover && !store.state.exists && !store.state.draft && !store.state.canRedo) await openGallery();
  document.body.classList.add("ready");
});
