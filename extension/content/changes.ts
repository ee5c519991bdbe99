/** Debounces the page's mutations into as few rescans as possible. */
import { onWindow } from "./model/frame";
import { isOverlay } from "./overlay/overlay";
import { Timer } from "./scheduling/timer";
import type { Changes } from "./source";

/** Debounce delay: a burst of mutations has ended after this long without one. */
const QUIET_MS = 300;
/** The longest that debouncing delays a rescan of a page that keeps changing. Scrolling delays it further. */
const LONGEST_WAIT_MS = 2000;
/**
 * Backoff for changes that may not matter, such as a class or a ticking clock. The wait doubles after each
 * scan that finds nothing new.
 */
const DOUBTFUL_WAIT_MS = { first: 1000, longest: 60_000 };
/** Characters added or removed that make a change worth reading at once. */
const NOTABLE_TEXT = 40;
/** The largest share of elapsed time that scanning may take. */
const BUSIEST_SHARE = 0.1;

const OBSERVED: MutationObserverInit = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style", "hidden", "open", "type", "contenteditable"],
};

export class ChangeWatcher implements Changes {
  private readonly observer = new MutationObserver((records) => this.note(records));
  private readonly notable: Timer;
  private readonly doubtful: Timer;
  private doubtfulWait = DOUBTFUL_WAIT_MS.first;
  private burstStart = 0;
  private restUntil = 0;
  private awaitsFrames = false;
  private lastScan = -Infinity;
  private lastScroll = -Infinity;
  private readonly noteScroll = () => (this.lastScroll = performance.now());

  /** `onMutation` is called for each batch of records, so it must be cheap. */
  constructor(
    private readonly rescan: () => void,
    private readonly onMutation: () => void,
    private readonly signal: AbortSignal,
  ) {
    this.notable = new Timer(() => this.fire(this.notable), signal);
    this.doubtful = new Timer(() => this.fire(this.doubtful), signal);
    this.observer.observe(document, OBSERVED);
    const listening = { signal, passive: true, capture: true };
    addEventListener("resize", () => this.doubt(DOUBTFUL_WAIT_MS.first), { signal });
    // A change after a click, as on "read more", usually matters, so reset the backoff.
    onWindow("click", () => this.expectChange(), listening);
    document.addEventListener("load", (event) => this.noteLoad(event), listening);
    signal.addEventListener("abort", () => this.observer.disconnect());
    this.watchHeight(signal);
  }

  /**
   * Whether to rescan before answering. Doubtful changes are ignored just after a scan, since one press makes
   * several calls.
   */
  get pending(): boolean {
    const isRecent = performance.now() - this.lastScan < DOUBTFUL_WAIT_MS.first;
    return this.notable.pending || (this.doubtful.pending && !isRecent);
  }

  scanStarted(): void {
    this.notable.cancel();
    this.doubtful.cancel();
    removeEventListener("scroll", this.noteScroll, { capture: true });
  }

  scanEnded(shadowRoots: readonly ShadowRoot[], tookMs: number, foundChange: boolean): void {
    for (const root of shadowRoots) this.observer.observe(root, OBSERVED);
    this.lastScan = performance.now();
    this.restUntil = this.lastScan + Math.min(tookMs / BUSIEST_SHARE, DOUBTFUL_WAIT_MS.longest);
    this.doubtfulWait = foundChange
      ? DOUBTFUL_WAIT_MS.first
      : Math.min(this.doubtfulWait * 2, DOUBTFUL_WAIT_MS.longest);
  }

  /**
   * `awaitsFrames` says that a frame's load may bring the article. `frame`, the likeliest one, is observed
   * too.
   */
  watchFrames(awaitsFrames: boolean, frame: Document | undefined): void {
    this.awaitsFrames = awaitsFrames;
    if (frame) this.observer.observe(frame, OBSERVED);
  }

  request(when?: "soon"): void {
    if (when === "soon") this.restUntil = 0;
    const now = performance.now();
    if (!this.notable.pending) this.burstStart = now;
    const due = Math.max(Math.min(now + QUIET_MS, this.burstStart + LONGEST_WAIT_MS), this.restUntil);
    this.notable.restart(due - now);
    this.watchScrolling();
  }

  private noteLoad({ target }: Event): void {
    const frame = target as Partial<HTMLIFrameElement>;
    if (!this.awaitsFrames || !frame.contentWindow) return;
    // Treat a cross-origin load as doubtful, since adverts keep reloading.
    if (frame.contentDocument) this.request();
    else this.doubt();
    this.onMutation();
  }

  private expectChange(): void {
    this.doubtfulWait = DOUBTFUL_WAIT_MS.first;
    if (this.doubtful.pending) this.doubtful.restart(this.doubtfulWait);
  }

  private note(records: readonly MutationRecord[]): void {
    if (records.every(isOurs)) return;
    if (records.some(isNotable)) this.request();
    else this.doubt();
    this.onMutation();
  }

  private doubt(waitMs = Math.max(this.doubtfulWait, this.restUntil - performance.now())): void {
    this.doubtful.ensure(waitMs);
    this.watchScrolling();
  }

  /** Notes scrolling, which postpones a scan. The listener is removed when the scan starts. */
  private watchScrolling(): void {
    addEventListener("scroll", this.noteScroll, { signal: this.signal, passive: true, capture: true });
  }

  /** Watches for the page growing: attaching a shadow root to an existing element fires no mutation. */
  private watchHeight(signal: AbortSignal): void {
    let height = Infinity;
    const observer = new ResizeObserver(([entry]) => {
      const before = height;
      height = entry?.contentRect.height ?? height;
      if (height > before) this.doubt();
    });
    observer.observe(document.body ?? document.documentElement);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  private fire(timer: Timer): void {
    if (performance.now() - this.lastScroll < QUIET_MS) timer.restart(QUIET_MS);
    else this.rescan();
  }
}

function isOurs({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === "childList" && [...addedNodes, ...removedNodes].every(isOverlay);
}

function isNotable({ type, target, attributeName, addedNodes, removedNodes }: MutationRecord): boolean {
  if (type === "attributes") return attributeName === "open" || attributeName === "hidden";
  const element = target.nodeType === Node.ELEMENT_NODE ? (target as HTMLElement) : target.parentElement;
  if (element?.isContentEditable || element?.closest("head, script, style")) return false;
  const nodes = type === "characterData" ? [target] : [...addedNodes, ...removedNodes];
  // A custom element may keep its text in a shadow root.
  return nodes.some(
    (node) =>
      node.nodeName.includes("-") ||
      (!/^(?:SCRIPT|STYLE)$/.test(node.nodeName) && (node.textContent?.length ?? 0) >= NOTABLE_TEXT),
  );
}
