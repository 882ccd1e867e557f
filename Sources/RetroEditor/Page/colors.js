// Colour conversion for swatches and pickers. The bar itself is coloured by the compositor on the server.
import { sceneOwner } from "./layers.js";
import { normalized, isObject, member } from "./schema.js";

const probe = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * Red, green, blue and alpha, from 0 to 255. A keyed colour gives its first stop.
 * @type {(color: any) => number[]}
 */
export function channelsOf(color) {
  const stops = member(color, "byValue") ?? member(color, "byTime");
  if (stops) return channelsOf(stops[0]?.[1]);
  const states = member(color, "byState");
  if (isObject(states)) return channelsOf(Object.values(states)[0]);
  if (isObject(color)) {
    const [lighten, darken, opacity = 1] = ["lighten", "darken", "opacity"].map(key => member(color, key));
    return channelsOf(member(color, "base")).map((channel, index) =>
      index === 3 ? channel * opacity : Math.min(channel + 255 * (lighten ?? 0), 255) * (1 - (darken ?? 0)),
    );
  }
  const key = member({ progress: "color", track: "trackColor" }, String(color));
  // The scene's two colours may not refer to each other. This check prevents endless recursion if they do.
  if (key)
    return /progress|track/i.test(JSON.stringify(sceneOwner.get(key))) ? [0, 0, 0, 0] : channelsOf(sceneOwner.get(key));
  const digits = /^#([0-9a-f]{6}(?:[0-9a-f]{2})?)$/.exec(normalized(color))?.[1].padEnd(8, "f");
  if (digits) return [0, 2, 4, 6].map(start => parseInt(digits.slice(start, start + 2), 16));
  probe.clearRect(0, 0, 1, 1);
  probe.fillStyle = "transparent";
  probe.fillStyle = String(color);
  probe.fillRect(0, 0, 1, 1);
  return [...probe.getImageData(0, 0, 1, 1).data];
}

/**
 * Formats a colour as hex: six digits if it is opaque, and otherwise eight.
 * @param {number[]} channels
 */
export function hexOf(channels) {
  const pairs = channels.map(channel => Math.round(channel).toString(16).padStart(2, "0"));
  return "#" + (pairs[3] === "ff" ? pairs.slice(0, 3) : pairs).join("");
}

/** @type {(value: any) => boolean} */
export const isColor = value =>
  typeof value === "string"
    ? ["progress", "track", "clear"].includes(normalized(value)) || CSS.supports("color", value)
    : member(value, "base") !== undefined;

/** @type {(color: any) => string} */
export const cssOf = color => hexOf(channelsOf(color));
