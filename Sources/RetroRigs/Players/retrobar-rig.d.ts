// The types of retrobar-rig.js. Keep this file beside it. Lengths are pixels, and times are seconds.

/** "#e01030", "#e13", 0xe01030, or red, green and blue from 0 to 1. With null, a bar has its own colour. */
export type Color = string | number | readonly number[] | null;

export interface SetOptions {
  /** 0 by default. */
  duration?: number;
  /** `easeInEaseOut` by default. */
  curve?: "linear" | "easeIn" | "easeOut" | "easeInEaseOut" | "default" | "hold";
  /** A named value to set, in place of the main one. */
  of?: string;
  /** Called once: with true when the value and its followers are at rest, or with false when another change comes first. */
  done?: (arrived: boolean) => void;
}

/**
 * Fetches a rig and its pages.
 * @param source The address of the JSON, or the JSON itself if a bundler has imported it
 * @param options The pages' addresses, if a bundler has renamed or inlined them
 */
export function loadRig(source: string | URL | object, options?: { pages?: (string | URL)[] }): Promise<Rig>;

export class Rig {
  /** @param pages The pictures that `json.pages` names */
  constructor(json: object, pages: unknown[]);
  /** Makes a bar with values and a clock of its own. */
  bar(name: string): Bar;
  /**
   * Fetches the rig again, past every cache. Its bars and their objects go on. If it fails, nothing changes.
   * @param source As for `loadRig`, and by default the address that the rig came from
   */
  reload(source?: string | URL | object, options?: { pages?: (string | URL)[] }): Promise<void>;
  /** Frees the textures. From then on its bars draw nothing. */
  destroy(): void;
}

export class Bar {
  private constructor();
  readonly width: number;
  readonly height: number;
  /** The clock, which starts at 0. */
  readonly time: number;
  /** Set this to show the marquee instead of the value. */
  indeterminate: boolean;
  /** The fill's colour. Setting it needs `retrobar rig --recolor`. */
  color: Color;

  /** Heads for a value from 0 to 1. It is safe to call in every frame. */
  set(value: number, options?: SetOptions): void;
  /** Glides after progress that arrives as a stream, at any rate. */
  follow(value: number, options?: { of?: string }): void;
  /** Puts a named value in one of its states. */
  state(name: string, state: string): void;
  /** Fires an effect. One that is running starts again. */
  trigger(name: string): void;
  /** What the main value, or a named one, shows now. */
  get(name?: string): number;
  /** Gives a label a text, or with null its own again. */
  label(name: string, text: string | number | null): void;
  /** Sets the picture's length along the bar, as near as the rig allows. */
  resize(pixels: number): void;
  /** Where a named layer, `track` or `fill` is now, from the picture's corner. */
  frame(name: string): { x: number; y: number; width: number; height: number };
  /** Moves the clock on, and calls each `done` that falls due. */
  advance(seconds: number): void;

  /**
   * What to draw now, bottom first, each as [page, sx, sy, sw, sh, x, y, w, h, opacity]. With `tinted`, the red, green and
   * blue to multiply it by follow. With `turned`, those follow and then the cosine and sine of its turn about (x, y).
   * It is the same array until the picture changes.
   */
  quads(options?: { tinted?: boolean; turned?: boolean }): number[][];
  /** Draws the bar on a 2D canvas. */
  draw(context: CanvasDrawImage & CanvasTransform, x?: number, y?: number): void;
  /** Makes a PixiJS container that shows this bar. */
  pixi<Container>(PIXI: { Container: new () => Container }): Container;
  /** Adds to a Phaser scene a container that shows this bar. */
  phaser<Container>(scene: { add: { container(x: number, y: number): Container } }, x?: number, y?: number): Container;
}
