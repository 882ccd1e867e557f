// The source pane: the document's text, with its errors and warnings.
import { render, view } from "./dom.js";
import { model, selectedLayer } from "./layers.js";
import { onFrame, player } from "./player.js";
import { normalized, member, pathText } from "./schema.js";
import { find } from "./shared.js";
import { beginGesture, onChange, setDocumentText, shownText, store } from "./store.js";

/** @type {HTMLTextAreaElement} */
const box = find("#text");
const patterns = {
  comment: /\/\/.*|\/\*.*?(?:\*\/|$)/,
  key: /(?:"(?:\\.|[^"\\])*"|'[^']*'|\b\w+)(?=\s*:)/,
  string: /"(?:\\.|[^"\\])*"|'[^']*'/,
  number: /-?\b\d[\d.]*|\b(?:true|false|null)\b/,
};
/**
 * Splitting a line by this pattern gives the text between tokens, each followed by one capture for each token class.
 */
const tokens = new RegExp(
  Object.values(patterns)
    .map(pattern => `(${pattern.source})`)
    .join("|"),
);
const tokenClasses = ["", ...Object.keys(patterns)];
/** Longer text is shown without syntax highlighting. */
const colouredLength = 30000;
let lastTyping = 0;
let shownFailure = "";
let shownLine = 0;

/** @type {(layer: ?import("./layers.js").Layer | undefined) => number} */
function lineOfLayer(layer) {
  if (!layer) return 0;
  const path = layer.isWritten ? layer.path : ["overrides", member(layer.written, "name")];
  return store.state.lines?.[pathText(path).toLowerCase()] ?? 0;
}

/**
 * Finds the line that a message is about. The message gives a line number, a named value, or a layer's name or number.
 * @param {string} message
 */
function lineOf(message) {
  const value = /reads the value '(.*?)',/.exec(message)?.[1];
  if (value) return store.state.lines?.[`values.${value.toLowerCase()}`] ?? store.state.lines?.values ?? 0;
  const [, name, number] = /layer (?:'(.*?)'|#(\d+))/.exec(message) ?? [];
  const layer = model().all.find(each =>
    name ? normalized(member(each.keys, "name")) === normalized(name) : each.number + 1 === Number(number),
  );
  return Number(/^line (\d+)/.exec(message)?.[1] ?? lineOfLayer(layer));
}

function problems() {
  const error = store.state.error ?? player.failure;
  const all = [
    ...(error ? [{ type: "error", message: error }] : []),
    ...(store.state.warnings ?? []).map(message => ({ type: "warning", message })),
    ...(store.state.readFailure ? [{ type: "warning", message: store.state.readFailure }] : []),
  ];
  return all.map(problem => ({ ...problem, line: lineOf(problem.message) }));
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  find("#document").hidden = !isOpen;
  find("#toggle-text").setAttribute("aria-pressed", String(isOpen));
  if (isOpen) showText();
}

/** @param {number} line */
function reveal(line) {
  const row = find("#lines").children[line - 1];
  const scroller = find("#source");
  const isInView =
    row?.offsetTop >= scroller.scrollTop &&
    row.offsetTop + row.offsetHeight <= scroller.scrollTop + scroller.clientHeight;
  if (row && !isInView) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 3;
}

/** @type {(line: number, message: string) => void} */
function goTo(line, message) {
  const column = Number(/^line \d+, column (\d+)/.exec(message)?.[1] ?? 1);
  const offset = box.value
    .split("\n")
    .slice(0, line - 1)
    .reduce((sum, text) => sum + text.length + 1, column - 1);
  setOpen(true);
  box.setSelectionRange(offset, offset);
  box.focus();
  reveal(line);
}

/**
 * Renders the highlighted, numbered copy of the text that shows through the textarea, whose own text is transparent.
 */
function showText() {
  if (find("#document").hidden) return;
  const marks = new Map([[lineOfLayer(selectedLayer()), "selected"]]);
  for (const { line, type } of problems().reverse()) marks.set(line, type);
  const isPlain = box.value.length > colouredLength;
  find("#source").classList.toggle("plain", isPlain);
  render(
    find("#lines"),
    isPlain
      ? []
      : box.value.split("\n").map((line, index) =>
          view(
            "div",
            { class: marks.get(index + 1) },
            line
              .split(tokens)
              .map(
                (piece, place) =>
                  piece &&
                  (place % tokenClasses.length
                    ? view("span", { class: tokenClasses[place % tokenClasses.length] }, piece)
                    : piece),
              ),
          ),
        ),
  );
}

function showProblems() {
  shownFailure = player.failure;
  render(
    find("#problems"),
    problems().map(({ type, message, line }) =>
      view(
        "button",
        { type: "button", class: type, disabled: !line, onclick: () => goTo(line, message) },
        view("strong", {}, type === "error" ? "Error" : "Warning"),
        " ",
        line > 0 && !message.startsWith("line ") && `line ${line}: `,
        message,
      ),
    ),
  );
}

box.oninput = event => {
  // A pause in typing starts a new undo step.
  if (event.timeStamp - lastTyping > 1000) beginGesture();
  lastTyping = event.timeStamp;
  setDocumentText(box.value);
  showText();
};

find("#toggle-text").onclick = () => {
  setOpen(find("#document").hidden);
  reveal(shownLine);
};
find("#close-text").onclick = () => setOpen(false);

onChange(() => {
  // Text with a syntax error can be mended only here.
  if (!store.state.document) setOpen(true);
  const text = store.typedText ?? shownText();
  if (text !== box.value) {
    const caret = box.selectionStart;
    box.value = text;
    box.setSelectionRange(caret, caret);
  }
  showText();
  showProblems();
  const line = lineOfLayer(selectedLayer());
  if (line !== shownLine && document.activeElement !== box) reveal(line);
  shownLine = line;
});
onFrame(() => {
  if (player.failure !== shownFailure) showProblems();
});
