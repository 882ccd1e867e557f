// The browser's copies of unsaved pictures, fonts and palettes, which outlast the server as the unsaved text does.
import { onChange, sendFile, store, tell } from "./store.js";

/** @type {string[]} */
let unsavedNames = [];

const openCache = () => caches.open(store.state.path);
/**
 * The key starts at the root, because the token in the page's own address is new for each run.
 * @param {string} name
 */
const keyOf = name => `/${encodeURIComponent(name)}`;

/** @type {(name: string, file: Blob) => Promise<void>} */
export async function keepFile(name, file) {
  try {
    await (await openCache()).put(keyOf(name), new Response(file));
  } catch {
    tell(`This browser cannot keep a copy of ${name}, so save before you stop the editor.`);
  }
}

/**
 * Gives a new server the files of an earlier run, or forgets them if no unsaved document can use them.
 * Returns why a file was refused, if one was.
 * @param {boolean} hasUnsavedWork
 * @returns {Promise<string | undefined>}
 */
export async function restoreFiles(hasUnsavedWork) {
  const cache = await openCache().catch(() => null);
  let failure;
  for (const key of (await cache?.keys()) ?? []) {
    const name = decodeURIComponent(new URL(key.url).pathname.slice(1));
    if (store.state.newFiles.includes(name)) continue;
    const file = hasUnsavedWork && (await (await cache?.match(key))?.blob());
    const answer = file ? await sendFile({ name, isRestored: true }, file) : null;
    failure = failure ?? answer?.failure;
    if (!answer?.isNew && !answer?.failure) await cache?.delete(key);
  }
  return failure;
}

onChange(() => {
  const saved = unsavedNames.filter(name => !store.state.newFiles.includes(name));
  unsavedNames = store.state.newFiles;
  for (const name of saved) openCache().then(cache => cache.delete(keyOf(name)));
});
