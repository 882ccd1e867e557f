// The types of retrobar-element.js. Keep this file beside it.

import type { Bar, Rig } from "./retrobar-rig.js";

/** `<retro-bar>`, which importing the module defines. It fires `load` and `error`, as an image does. */
export class RetroBarElement extends HTMLElement {
  /** The address of the rig's JSON. */
  src: string;
  /** Rigs for dense screens, such as "hud@2x.json 2x, hud@3x.json 3x". */
  srcset: string;
  /** Which of the rig's bars to show. It may be left out if there is only one. */
  name: string;
  /** From 0 to `max`. With null or undefined, the bar is indeterminate. */
  get value(): number;
  set value(value: number | null | undefined);
  /** 1 by default. */
  max: number;
  /** The value as a fraction, or −1 if there is none. */
  readonly position: number;
  readonly labels: NodeList;
  /** The rig that shows, or null until it has loaded. One that is set here takes the place of `src`. */
  rig: Rig | null;
  /**
   * Calls a function with the bar, now or when it has loaded, and shows what that changes. It is for states, effects,
   * labels and named values. The element itself sets the main value, the length, the colour and the clock.
   */
  withBar(change: (bar: Bar) => void): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "retro-bar": RetroBarElement;
  }
}
