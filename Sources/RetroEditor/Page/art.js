// The document's pictures, fonts and palettes: sending new ones to the server, their thumbnails, and the chooser.
import { render, view } from "./dom.js";
import { keepFile } from "./keptFiles.js";
import { find, setText } from "./shared.js";
import { announce, ask, catalog, sendFile, store, tell } from "./store.js";

/**
 * @typedef {object} Thumbnail
 * @property {number[]} size The picture's natural width and height.
 * @property {string} png The compositor's pixels, in Base64.
 * @property {boolean} isPixelArt
 * @property {string} [failure]
 */

const dialog = find("#art");
/** @type {{name: string, version?: string, thumbnail?: Thumbnail}} */
let source = { name: "" };
/** @type {(name: ?string) => void} */
let onChoice = () => {};

/** @type {(name: string) => string | undefined} */
export function kindOfFile(name) {
  const suffix = name.replace(/.*\./, "").toLowerCase();
  return Object.keys(catalog.suffixes).find(kind => catalog.suffixes[kind].includes(suffix));
}

/**
 * Hands a file to the server, which keeps it until Save. Returns its name for the document, or null if it is refused.
 * @type {(file: File) => Promise<?string>}
 */
export async function upload(file) {
  const { name, isNew, failure } = await sendFile({ name: file.name }, file);
  if (failure) tell(failure);
  else if (isNew) await keepFile(name, file);
  return name ?? null;
}

/** @type {(name: string, side: number) => Promise<Thumbnail>} */
export const loadThumbnail = async (name, side) => (await ask("thumbnail", { name, side })).facts;

/**
 * The large picture of a file, once it has loaded. Only the last one is kept.
 * @type {(name: string) => Thumbnail | undefined}
 */
export function sourcePicture(name) {
  if (name !== source.name || store.state.artVersion !== source.version) {
    const own = { ...(name === source.name && source), name, version: store.state.artVersion };
    source = own;
    loadThumbnail(name, 1200).then(thumbnail => {
      own.thumbnail = thumbnail;
      announce();
    });
  }
  return source.thumbnail;
}

/** @param {Thumbnail} thumbnail */
export function thumbnailView({ png, isPixelArt }) {
  return view("img", { alt: "", draggable: "false", class: isPixelArt && "hard", src: `data:image/png;base64,${png}` });
}

/**
 * Ends the chooser with a file, if it is open. Returns whether it was.
 * @param {string} name
 */
export function finishChoosing(name) {
  if (!dialog.open) return false;
  onChoice(name);
  dialog.close();
  return true;
}

/**
 * Lets the user choose a file of the document's folder, or pick one from elsewhere. Gives null if they choose none.
 * @type {(kind: string) => Promise<?string>}
 */
export function chooseFile(kind) {
  // A palette can also be read from a picture.
  const suffixes = [...catalog.suffixes[kind], ...(kind === "palette" ? ["png"] : [])].map(suffix => `.${suffix}`);
  setText(find("#art-title"), `Choose a ${kind}`);
  setText(find("#art p"), `Or drop or paste one: ${suffixes.join(" ")}`);
  find("#picker").accept = suffixes.join();
  render(find("#thumbnails"), []);
  dialog.showModal();
  return new Promise(resolve => {
    onChoice = resolve;
    showFolder(suffixes, () => dialog.open && onChoice === resolve);
  });
}

/**
 * Loads the thumbnails one at a time, so that a large folder does not hold up the server.
 * @type {(suffixes: string[], isWanted: () => boolean) => Promise<void>}
 */
async function showFolder(suffixes, isWanted) {
  /** @type {string[]} */
  const all = (await ask("art")).facts.names;
  const names = all.filter(name => suffixes.some(suffix => name.toLowerCase().endsWith(suffix)));
  /** @type {Thumbnail[]} */
  const thumbnails = [];
  while (isWanted()) {
    render(
      find("#thumbnails"),
      names.map((name, index) => fileView(name, thumbnails[index])),
    );
    if (thumbnails.length === names.length) return;
    thumbnails.push(await loadThumbnail(names[thumbnails.length], 240));
  }
}

/** @type {(name: string, thumbnail?: Thumbnail) => import("./dom.js").View} */
function fileView(name, thumbnail) {
  const failure = thumbnail?.failure;
  return view(
    "button",
    {
      type: "button",
      "data-file": name,
      title: failure ?? name,
      disabled: !!failure,
      onclick: () => finishChoosing(name),
    },
    view("span", {}, failure ? "Cannot be read" : thumbnail && thumbnailView(thumbnail)),
    name,
  );
}

dialog.onclose = () => onChoice(null);
find("#browse").onclick = () => find("#picker").click();
find("#picker").onchange = async () => {
  const name = await upload(find("#picker").files[0]);
  find("#picker").value = "";
  if (name) finishChoosing(name);
  else setText(find("#art p"), store.notice);
};
