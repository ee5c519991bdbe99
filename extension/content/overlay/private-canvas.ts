/**
 * Draws marks where no page script can read or find them: on one canvas in our closed shadow root. It always
 * fills the window and ignores the pointer, so hit tests, layout and IntersectionObserver reveal nothing of
 * it.
 */
import type { PrivateLook } from "../../messages/tab";
import { element } from "../../ui/dom";
import { Cover } from "../model/cover";
import { boundsOf, rectsOf } from "../model/frame";
import { elementOf, hasLightText } from "../paint";
import { onTrusted, type Overlay } from "./overlay";

export interface Drawn {
  look: PrivateLook;
  ranges: Range[];
}

/** A colour on a light page, and on a dark one. */
type Colours = [string, string];

/** The canvas lies over the text, so every fill is see-through. Where marks overlap, the later look wins. */
const LOOKS: Record<PrivateLook, { fill: Colours; underline?: Colours }> = {
  recalled: { fill: ["rgb(42 157 150 / 16%)", "rgb(42 157 150 / 22%)"] },
  discussed: { fill: ["rgb(47 128 237 / 16%)", "rgb(47 128 237 / 24%)"], underline: ["#1f6fd6", "#8fc1ff"] },
  // Unpainting a public pick would tell the page that the user removed it, so it is faded instead.
  removed: { fill: ["rgb(255 255 255 / 55%)", "rgb(18 18 18 / 55%)"] },
  supporting: { fill: ["rgb(255 196 0 / 16%)", "rgb(255 196 0 / 14%)"] },
  pick: { fill: ["rgb(255 196 0 / 36%)", "rgb(255 196 0 / 30%)"] },
  kept: { fill: ["rgb(30 180 95 / 26%)", "rgb(30 180 95 / 28%)"], underline: ["#23824a", "#7fdca3"] },
  "around-answer": { fill: ["rgb(140 90 240 / 14%)", "rgb(140 90 240 / 24%)"] },
  answer: { fill: ["rgb(140 90 240 / 22%)", "rgb(140 90 240 / 36%)"], underline: ["#6b46b5", "#c3a9f5"] },
  current: { fill: ["rgb(255 140 0 / 24%)", "rgb(255 140 0 / 22%)"], underline: ["#7d5200", "#ffd978"] },
};
const ORDER = Object.keys(LOOKS);
const UNDERLINE_PIXELS = 2;

/**
 * Skim mode dims all but the public picks, since the page can read what is dimmed. The lens, a second canvas,
 * restores the contrast of personal picks by blending this grey with them (colour burn, or dodge on dark).
 */
const LENS_GREY: Colours = ["rgb(33% 33% 33%)", "rgb(55% 55% 55%)"];
const UNDIMMED: readonly PrivateLook[] = ["pick", "supporting", "around-answer", "answer"];

/** Whether the page that is skimmed is light or dark. */
export type Shade = "light" | "dark";

/** After these, text may have moved or been covered with no change to the page's size. */
const STIRRING_EVENTS = [
  "scroll",
  "resize",
  "click",
  "keyup",
  "toggle",
  "transitionend",
  "animationend",
] as const;

export class PrivateCanvas {
  private readonly canvas = element("canvas", "private");
  private readonly lens = element("canvas", "private lens");
  private skimmed: Shade | undefined;
  private marks: Drawn[] = [];
  private life: AbortController | undefined;
  private frame: number | undefined;

  constructor(
    private readonly overlay: Overlay,
    signal: AbortSignal,
  ) {
    this.canvas.ariaHidden = this.lens.ariaHidden = "true";
    signal.addEventListener("abort", () => this.hide());
  }

  show(marks: readonly Drawn[]): void {
    this.marks = marks.toSorted((one, other) => ORDER.indexOf(one.look) - ORDER.indexOf(other.look));
    if (!this.canvas.isConnected) this.overlay.showBeneath(this.canvas);
    this.placeLens();
    this.life?.abort();
    this.watch((this.life = new AbortController()).signal);
    this.stirred();
  }

  hide(): void {
    this.life?.abort();
    this.marks = [];
    this.overlay.hide(this.canvas);
    this.canvas.width = 0; // frees its pixels
    this.placeLens();
  }

  /** Sets skim mode. The lens shows even with nothing to undim, so that its presence reveals nothing. */
  skim(shade: Shade | undefined): void {
    if (shade === this.skimmed) return;
    this.skimmed = shade;
    this.lens.classList.toggle("on-dark", shade === "dark");
    this.placeLens();
    this.stirred();
  }

  private placeLens(): void {
    if (!this.skimmed || !this.canvas.isConnected) {
      this.overlay.hide(this.lens);
      this.lens.width = 0;
    } else if (!this.lens.isConnected) {
      this.overlay.showBeneath(this.lens);
    }
  }

  stirred(): void {
    if (this.canvas.isConnected) this.frame ??= requestAnimationFrame(() => this.draw());
  }

  private watch(signal: AbortSignal): void {
    const [stirred, listening] = [() => this.stirred(), { signal, capture: true, passive: true }];
    for (const type of STIRRING_EVENTS) onTrusted(window, type, stirred, listening);
    const ranges = this.marks.flatMap(({ ranges }) => ranges);
    // Load events do not reach the window, and scroll events do not leave their shadow root.
    for (const root of new Set([
      document,
      ...ranges.map(({ startContainer }) => startContainer.getRootNode()),
    ]))
      for (const type of ["scroll", "load"] as const) onTrusted(root, type, stirred, listening);
    const observer = new ResizeObserver(stirred);
    for (const box of [document.documentElement, document.body]) if (box) observer.observe(box);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  private draw(): void {
    this.frame = undefined;
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    const [pen, lens] = [this.canvas, this.lens].map((canvas) => blankPen(canvas, width, height));
    if (!pen) return;
    if (lens) lens.fillStyle = LENS_GREY[this.skimmed === "dark" ? 1 : 0];
    const cover = new Cover();
    for (const { look, ranges } of this.marks) {
      const { fill, underline } = LOOKS[look];
      for (const range of ranges) {
        const lines = shownLines(range, cover);
        const shade = lines.length > 0 && hasLightText(elementOf(range)) ? 1 : 0;
        for (const line of lines) {
          // Round to device pixels, or neighbouring boxes would show a seam.
          const [left, right] = [line.left - x, line.right - x].map(toPixels) as [number, number];
          const [top, bottom] = [line.top - y, line.bottom - y].map(toPixels) as [number, number];
          pen.clearRect(left, top, right - left, bottom - top);
          pen.fillStyle = fill[shade];
          pen.fillRect(left, top, right - left, bottom - top);
          if (UNDIMMED.includes(look)) lens?.fillRect(left, top, right - left, bottom - top);
          if (!underline) continue;
          pen.fillStyle = underline[shade];
          pen.fillRect(left, bottom, right - left, -toPixels(UNDERLINE_PIXELS));
        }
      }
    }
  }
}

const toPixels = (length: number) => Math.round(length * devicePixelRatio);

/** Sizes and clears the canvas, and returns its 2D context. Null if the canvas is not shown. */
function blankPen(canvas: HTMLCanvasElement, width: number, height: number) {
  if (!canvas.isConnected || width === 0) return null;
  const size = { width: toPixels(width), height: toPixels(height) };
  if (size.width !== canvas.width || size.height !== canvas.height) Object.assign(canvas, size);
  const pen = canvas.getContext("2d");
  pen?.reset();
  return pen;
}

/**
 * The boxes of the range's lines, clipped to their scroll containers, less those under a header or a dialog.
 */
function shownLines(range: Range, cover: Cover): DOMRect[] {
  const [whole, holder] = [boundsOf(range), elementOf(range)];
  if (!holder || whole.bottom < 0 || whole.top > innerHeight) return [];
  const area = cover.areaOf(holder);
  return rectsOf(range).flatMap((line) => {
    const [left, top] = [Math.max(line.left, area.left), Math.max(line.top, area.top)];
    const [width, height] = [
      Math.min(line.right, area.right) - left,
      Math.min(line.bottom, area.bottom) - top,
    ];
    const shows = width > 0 && height > 0 && cover.shows(holder, left + width / 2, top + height / 2);
    return shows ? [new DOMRect(left, top, width, height)] : [];
  });
}
