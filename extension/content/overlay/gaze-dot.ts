/** Shows where the tracker places the gaze. */
import type { Gaze } from "../../wire/camera";
import type { Viewport } from "../../wire/page";
import { Timer } from "../scheduling/timer";
import type { Overlay } from "./overlay";

/** How long the dot stays without a gaze sample: longer than a blink. */
const FADE_AFTER_MS = 600;
/**
 * Smoothing: the least share of the way to a new sample that the dot moves. The share grows with the
 * distance, and reaches 1 at JUMP_PIXELS.
 */
const LEAST_STEP = 0.3;
const JUMP_PIXELS = 250;

export class GazeDot {
  /**
   * Covers the whole viewport while the dot is on, with or without gaze. IntersectionObserver tells a page
   * which of its elements are covered, so a dot on its own would reveal where the user looks.
   */
  private readonly layer = Object.assign(document.createElement("div"), { className: "gaze" });
  private readonly dot = this.layer.appendChild(document.createElement("div"));
  private readonly fade: Timer;
  private at: { x: number; y: number } | undefined;

  constructor(
    private readonly overlay: Overlay,
    signal: AbortSignal,
  ) {
    this.layer.ariaHidden = "true";
    this.fade = new Timer(() => this.lose(), signal);
  }

  turn(on: boolean): void {
    if (on === this.layer.isConnected) return;
    this.lose();
    if (on) this.overlay.show(this.layer);
    else this.overlay.hide(this.layer);
  }

  follow(gaze: Gaze, viewport: Viewport | undefined): void {
    if (!viewport || !this.layer.isConnected || gaze.x === undefined || gaze.y === undefined) return;
    const [x, y] = [(gaze.x - viewport.left) / viewport.scale, (gaze.y - viewport.top) / viewport.scale];
    const from = this.at ?? { x, y };
    const step = Math.min(1, Math.max(LEAST_STEP, Math.hypot(x - from.x, y - from.y) / JUMP_PIXELS));
    this.at = { x: from.x + (x - from.x) * step, y: from.y + (y - from.y) * step };
    this.dot.style.translate = `${this.at.x}px ${this.at.y}px`;
    this.dot.className = "seen";
    this.fade.restart(FADE_AFTER_MS);
  }

  private lose(): void {
    this.at = undefined;
    this.dot.className = "";
  }
}
