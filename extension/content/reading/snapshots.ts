/** Reports what the user has on screen, for as long as they are there. */
import type { Desktop } from "../../screen/desktop";
import { desktopKey, type ViewportLocator } from "../../screen/viewport";
import type { ReadingReport } from "../../messages/tab";
import { MAX_SCREEN_SPANS, MAX_SNAPSHOT_S } from "../../wire/limits";
import type { Span, Viewport } from "../../wire/page";
import { onWindow } from "../model/frame";
import { runSliced } from "../scheduling/slices";
import { Timer } from "../scheduling/timer";
import { Tripwire } from "../scheduling/tripwire";
import type { Article, Screen } from "../source";
import { watchClicks } from "./clicks";

/** The protocol asks for a snapshot this often while the user is present. */
const HEARTBEAT_MS = (1000 * MAX_SNAPSHOT_S) / 3;
/** The user counts as absent after this long with no input. A screenful takes about this long to read. */
const ABSENT_AFTER_MS = 90_000;
/** Movement has ended when nothing has moved for this long. */
const SETTLE_MS = 100;
/**
 * Time between snapshots during continuous movement. Gaze needs fresh word boxes; time on screen does not.
 */
const MOVING_INTERVAL_MS = { camera: 250, plain: 2000 };
/** The longest wait for a snapshot after the page has changed. */
const CHANGED_MS = 1000;
/** In device pixels. A smaller shift of the viewport is noise in the pointer events that locate it. */
const PLACE_JITTER = 3;
/**
 * For this long after any input, scrolling is assumed to be the user's. That spares a wheel listener, which
 * would slow every scroll.
 */
const TRUSTED_SCROLL_MS = 30_000;
const INPUT_EVENTS = ["pointermove", "pointerdown", "keydown", "touchstart"];

export interface SnapshotsOptions {
  article: Article;
  /** Present only while the camera is chosen. */
  locator: ViewportLocator | undefined;
  presence: Presence;
  desktop: () => Promise<Desktop | undefined>;
  painted: () => readonly Span[];
  report: (report: ReadingReport) => void;
}

/**
 * Tracks the user's last input. It outlives each Snapshots, so that a page that rewrites itself does not
 * reset the idle time.
 */
export class Presence {
  private lastInput = Date.now();
  private lastSign = this.lastInput;

  get holds(): boolean {
    return Date.now() - this.lastSign < ABSENT_AFTER_MS;
  }

  get trustsScrolling(): boolean {
    return Date.now() - this.lastInput < TRUSTED_SCROLL_MS;
  }

  renew(): void {
    this.lastInput = this.lastSign = Date.now();
  }

  noteScroll(): void {
    if (this.trustsScrolling) this.lastSign = Date.now();
  }
}

export class Snapshots {
  /** The viewport sent in the last snapshot. */
  viewport: Viewport | undefined;
  private readonly view: Screen;
  private readonly settled: Timer;
  private readonly moving: Timer;
  private readonly heartbeat: Timer;
  /** Without the camera, only the first scroll and the first input between two snapshots need to be heard. */
  private readonly tripwires: Tripwire[] = [];
  private readonly wheel: Tripwire | undefined;
  private isScrolling = false;
  private state: "looking" | "look-again" | "waiting" = "waiting";
  private known: { key: string; desktop: Desktop } | undefined;
  /** The last snapshot as JSON, without its time. Undefined while the host believes the user to be away. */
  private lastSent: string | undefined;

  constructor(
    private readonly options: SnapshotsOptions,
    private readonly signal: AbortSignal,
  ) {
    this.view = options.article.screen();
    const look = () => void this.look();
    this.settled = new Timer(() => this.settle(), signal);
    this.moving = new Timer(look, signal);
    this.heartbeat = new Timer(look, signal);

    const listening = { signal, passive: true, capture: true };
    addEventListener("resize", () => this.moved(), listening);
    onWindow(options.locator ? "scroll" : "scrollend", () => this.moved(), listening);
    if (options.locator) {
      const onInput = ({ isTrusted }: Event) => isTrusted && this.noteInput();
      for (const type of [...INPUT_EVENTS, "wheel"]) onWindow(type, onInput, listening);
      visualViewport?.addEventListener("resize", () => this.moved(), listening);
      watchClicks((t, x, y) => this.reportClick(t, x, y), signal);
    } else {
      this.tripwires = [
        new Tripwire(["scroll"], () => this.noteScroll(), signal, onWindow),
        new Tripwire(INPUT_EVENTS, () => this.noteInput(), signal, onWindow),
      ];
      this.wheel = new Tripwire(["wheel"], () => this.noteInput(), signal, onWindow);
    }
    // Images and fonts that arrive move the text with no mutation.
    const resizes = new ResizeObserver(() => this.moved());
    resizes.observe(document.documentElement);
    document.addEventListener("load", () => this.changed(), listening);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      this.leave();
    });
    look();
  }

  /** Something changed that may have moved or covered the text. */
  changed(): void {
    if (this.options.presence.holds) this.moving.ensure(CHANGED_MS);
  }

  moved(): void {
    if (!this.options.presence.holds) return;
    this.settled.restart(SETTLE_MS);
    this.moving.ensure(MOVING_INTERVAL_MS[this.options.locator ? "camera" : "plain"]);
  }

  private noteScroll(): void {
    this.isScrolling = true;
    this.options.presence.noteScroll();
    if (this.options.presence.holds) this.moving.ensure(MOVING_INTERVAL_MS.plain);
  }

  private settle(): void {
    this.isScrolling = false;
    void this.look();
  }

  private noteInput(): void {
    this.options.presence.renew();
    if (this.lastSent === undefined) this.settled.ensure(0);
    else if (this.isMisplaced()) this.settled.ensure(SETTLE_MS);
  }

  private locate(): Viewport | undefined {
    const { known, options } = this;
    return known && known.key === desktopKey() ? options.locator?.locate(known.desktop) : undefined;
  }

  /**
   * Whether the viewport has moved since the last snapshot. Beside a panel, only pointer events reveal that.
   */
  private isMisplaced(): boolean {
    const [now, sent] = [this.locate(), this.viewport];
    if (!now || !sent) return now !== sent;
    return Math.hypot(now.left - sent.left, now.top - sent.top) > PLACE_JITTER;
  }

  private reportClick(t: number, x: number, y: number): void {
    const viewport = this.locate();
    if (!viewport) return;
    const { left, top, scale, screen } = viewport;
    this.options.report({ type: "click", t, x: left + x * scale, y: top + y * scale, screen });
  }

  private async look(): Promise<void> {
    this.moving.cancel();
    for (const tripwire of this.tripwires) tripwire.set();
    if (!this.options.presence.trustsScrolling) this.wheel?.set();
    if (!this.options.presence.holds) return this.leave();
    if (this.state !== "waiting") {
      this.state = "look-again";
      return;
    }
    this.state = "looking";
    try {
      await this.snapshot();
    } finally {
      if ((this.state as string) === "look-again") this.settled.ensure(SETTLE_MS);
      this.state = "waiting";
    }
  }

  private async snapshot(): Promise<void> {
    const { locator, painted, report } = this.options;
    const key = locator ? desktopKey() : undefined;
    if (key && key !== this.known?.key) {
      const desktop = await this.options.desktop();
      this.known = desktop && { key, desktop };
    }
    const { isScrolling } = this;
    this.isScrolling = false;
    // `scrollend` may never fire while a finger rests on the touchpad, so schedule a full look after a
    // glance.
    if (isScrolling) this.moving.ensure(MOVING_INTERVAL_MS.plain);
    const seen = isScrolling ? this.view.glance() : await runSliced(this.view.look(!!locator), this.signal);
    if (!seen || this.signal.aborted) return;
    const viewport = (this.viewport = this.locate());
    const snapshot = { ...seen, painted: overlap(painted(), seen.visible), ...(viewport && { viewport }) };
    const content = JSON.stringify(snapshot);
    if (content === this.lastSent && this.heartbeat.pending) return;
    this.lastSent = content;
    this.heartbeat.restart(HEARTBEAT_MS);
    report({ type: "snapshot", t: Date.now(), ...snapshot });
  }

  private leave(): void {
    if (this.lastSent === undefined) return;
    this.lastSent = undefined;
    this.heartbeat.cancel();
    this.options.report({ type: "away", t: Date.now() });
  }
}

/** The parts of `visible` that lie in `painted`, joined where they touch. */
function overlap(painted: readonly Span[], visible: readonly Span[]): Span[] {
  const parts = visible
    .flatMap(([from, to]) => painted.map(([start, end]): Span => [Math.max(start, from), Math.min(end, to)]))
    .filter(([start, end]) => start < end)
    .sort(([one], [other]) => one - other);
  const joined: Span[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last && part[0] <= last[1]) last[1] = Math.max(last[1], part[1]);
    else joined.push(part);
  }
  return joined.slice(0, MAX_SCREEN_SPANS);
}
