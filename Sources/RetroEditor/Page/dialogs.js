// The dialogs: the theme gallery, the list of layer kinds to add, and export.
import { download, render, view } from "./dom.js";
import { model, nameOf, sceneOwner, select, selectedLayer } from "./layers.js";
import { player } from "./player.js";
import { normalized, isObject, kinds, member, titleOf } from "./schema.js";
import { addChoices, enableCopying, find, setText } from "./shared.js";
import { addKind } from "./starters.js";
import { ask, beginGesture, catalog, setDocumentText, settled, store } from "./store.js";
import { tryLength } from "./zoom.js";

let exporting = new AbortController();
/** The frame request that was current when the export dialog opened. */
let frameRequest = player.frameRequest;

/** @type {Record<string, string>} */
const exportSummaries = {
  still: "The frame on screen.",
  sheet: "A sprite sheet with a picture for each value, and its atlas.",
  animation: "Your last hits and heals, or else the scene's timeline or a demonstration. All but APNG need ffmpeg.",
  rig: "The whole design for a game, with its trails, effects and states. Choose js for a web page, PixiJS or Phaser.",
};

export async function openGallery() {
  /** @type {{name: string, text: string, picture: string}[]} */
  const starts = (await ask("gallery")).facts.starts;
  const current = normalized(member(model().document, "theme"));
  /** @param {string} text */
  function choose(text) {
    find("#gallery").close();
    beginGesture();
    setDocumentText(text);
    select(() => null);
  }
  setText(
    find("#gallery p"),
    store.state.exists || store.state.draft
      ? "This replaces the document. Undo brings it back."
      : "Every part of it can be changed afterwards.",
  );
  render(
    find("#starts"),
    starts.map(({ name, text, picture }) =>
      view(
        "button",
        { type: "button", "data-theme": name, autofocus: name === current, onclick: () => choose(text) },
        view("span", {}, view("img", { alt: "", srcset: `data:image/png;base64,${picture} 2x` })),
        name,
      ),
    ),
  );
  find("#gallery").showModal();
}

function openKinds() {
  const layer = selectedLayer();
  find("#where").hidden = !layer;
  find("#where [value=above]").checked = true;
  find("#where [value=mask]").disabled = Boolean(layer?.mask);
  setText(find("#kinds p"), layer ? `Where it goes, beside ${nameOf(layer)}:` : "It goes on top of the others.");
  /** @param {string} kind */
  function choose(kind) {
    find("#kinds").close();
    addKind(kind, find("#where :checked").value);
  }
  // The schema lists the classic bar's kinds first. A new design needs those least, so they are moved to the end.
  const all = kinds();
  const general = all.findIndex(kind => kind.name === "color");
  render(
    find("#kind-list"),
    [...all.slice(general), ...all.slice(0, general)].map(({ name, summary }, index) =>
      view(
        "button",
        { type: "button", "data-kind": name, autofocus: index === 0, onclick: () => choose(name) },
        view("strong", {}, titleOf(name)),
        view("small", {}, summary),
      ),
    ),
  );
  find("#kinds").showModal();
}

function exportRequest() {
  return {
    kind: find("#export-kind :checked").value,
    format: find("#export-format").value,
    frameRequest,
    scale: find("#export-scale").valueAsNumber || 1,
    count: Math.round(find("#export-count").valueAsNumber) || 1,
    omitsMarquee: find("#export-no-marquee").checked,
    isInexact: find("#export-inexact").checked,
  };
}

/**
 * Names the followers and effects that an export cannot show, because it has no steps.
 * @param {string} kind
 */
function omissionsFrom(kind) {
  const values = sceneOwner.get("values") ?? {};
  const isReactive = (/** @type {any} */ value) => isObject(value) && !member(value, "states") && !member(value, "sum");
  const names = Object.keys(values).filter(name => isReactive(values[name]));
  if (kind !== "sheet" || !names.length) return "";
  return ` It shows the bar at rest, so it leaves out “${names.join("” and “")}”. A rig keeps trails and effects.`;
}

async function showExport() {
  const kind = find("#export-kind :checked").value;
  render(
    find("#export-format"),
    catalog.formats[kind].map(format => view("option", { key: kind + format, value: format }, format)),
  );
  find("#export-count").parentElement.hidden = kind !== "sheet";
  for (const id of ["#export-no-marquee", "#export-inexact"]) find(id).parentElement.hidden = kind !== "rig";
  setText(find("#export-summary"), exportSummaries[kind] + omissionsFrom(kind));
  const request = JSON.stringify(exportRequest());
  const { facts } = await ask("command", exportRequest());
  if (request !== JSON.stringify(exportRequest())) return;
  setText(find("#export code"), facts.command ?? "");
  showOutcome(
    facts.failure ??
      (store.state.draft || !store.state.exists ? "The command reads the file, so save before you run it." : ""),
    facts.failure,
  );
}

/** @type {(text: string, isFailure: unknown) => void} */
function showOutcome(text, isFailure) {
  setText(find("#export-outcome"), text);
  find("#export-outcome").classList.toggle("failed", Boolean(isFailure));
}

async function runExport() {
  exporting.abort();
  exporting = new AbortController();
  showOutcome("Exporting…", false);
  const answer = await ask("export", exportRequest(), exporting.signal).catch(() => null);
  if (!answer) return;
  const { name, notices, failure } = answer.facts;
  if (!failure) download(name, answer.bytes);
  showOutcome(failure ?? [`Downloaded ${name}.`, ...notices].join("\n"), failure);
}

export function prepareDialogs() {
  addChoices(find("#where"), [
    ["above", "Above it"],
    ["inside", "Inside it"],
    ["mask", "As its mask"],
  ]);
  addChoices(
    find("#export-kind"),
    Object.keys(exportSummaries).map(kind => [kind, titleOf(kind)]),
  );
  enableCopying(find("#export .command"));
  find("#add").onclick = openKinds;
  find("#open-gallery").onclick = openGallery;
  find("#open-export").onclick = async () => {
    await settled();
    tryLength(null);
    frameRequest = JSON.parse(JSON.stringify(player.frameRequest));
    find("#export-scale").value = sceneOwner.get("scale");
    find("#export").showModal();
    showExport();
  };
  find("#export").oninput = showExport;
  find("#export").onclose = () => exporting.abort();
  find("#download").onclick = runExport;
  for (const dialog of document.querySelectorAll("dialog")) find(".cross", dialog).onclick = () => dialog.close();
}
