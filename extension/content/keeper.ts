/** Keeping a passage as the page shows it: the button under a selection, the key, and the card that answers. */
import { type KeepOutcome, MAX_KEPT_CHARS } from "../messages/tab";
import { element } from "../ui/dom";
import { isShortcut, isTyping } from "../ui/shortcuts";
import type { Span } from "../wire/page";
import { quoteOf } from "./anchor";
import type { Background } from "./background";
import type { Marks } from "./marks";
import { currentSelection, rectsOf } from "./model/frame";
import { cardButton } from "./overlay/card";
import { isOverlay, onTrusted } from "./overlay/overlay";
import { selectedRange } from "./reading/selections";
import type { Scan } from "./source";

/** A word or two is selected to be looked up or copied, and a button would be in the way. */
const FEWEST_OFFERED_CHARS = 20;

export interface KeeperOwner {
  isOn(): boolean;
  /** The scan, if a selection in it should get the button. */
  offeredScan(): Scan | undefined;
  freshScan(): Promise<Scan | undefined>;
}

export class Keeper {
  constructor(
    private readonly marks: Marks,
    private readonly background: Background,
    private readonly owner: KeeperOwner,
    signal: AbortSignal,
  ) {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!isShortcut(event, "H") || isTyping(event) || !selectedRange() || !owner.isOn()) return;
      event.preventDefault();
      void this.keepSelection();
    };
    const onRelease = ({ button, target }: MouseEvent) => {
      // The selection settles after the event.
      if (button === 0 && !isOverlay(target as Node)) setTimeout(() => this.offer());
    };
    onTrusted(window, "keydown", onKeyDown, { signal, capture: true });
    onTrusted(window, "mouseup", onRelease, { signal, capture: true, passive: true });
  }

  async keepSelection(): Promise<void> {
    const range = selectedRange()?.cloneRange();
    const scan = await this.owner.freshScan();
    await this.keepAndSay(scan, (range && scan?.article.spanOf(range)) ?? null, endOf(range));
  }

  async keepAndSay(scan: Scan | undefined, span: Span | null, anchor: DOMRect): Promise<void> {
    const { card } = this.marks;
    const open = card.open(anchor, "below");
    card.fill(["Keeping…"]);
    const outcome: KeepOutcome =
      scan && span
        ? await this.keep(scan, span)
        : { refusal: "Select some of the article's own text to keep." };
    // A refusal is told even if the reader has moved on. Success shows in the page itself.
    if ("refusal" in outcome) {
      card.open(anchor, "below");
      return card.fill([unsearchable(outcome.refusal)]);
    }
    if (open.aborted) return;
    currentSelection()?.removeAllRanges();
    this.offerChanges(outcome.uuid, open);
  }

  /** Fills the open card, whose signal is `open`. */
  private offerChanges(uuid: string, open: AbortSignal): void {
    const { card } = this.marks;
    const ask = async (change: "remove" | "restore" | "note", after: () => void) => {
      const wasDone = await this.background.ask({ type: "change-kept", uuid, change });
      if (open.aborted) return;
      if (wasDone) after();
      else card.fill(["That could not be done. Try it in the side panel."]);
    };
    const note = cardButton("Add a note", () => {
      const sink = keyboardSink();
      card.fill(["Write it in the window that opens."], sink);
      sink.focus({ preventScroll: true });
      return ask("note", () => card.close());
    });
    const undo = cardButton("Undo", () => ask("restore", () => this.offerChanges(uuid, open)));
    const remove = cardButton("Remove", () => ask("remove", () => card.fill(["Removed."], undo)));
    card.fill(["Kept: it is stored in your library."], note, remove);
  }

  private offer(): void {
    const [scan, range] = [this.owner.offeredScan(), selectedRange()];
    const span = range && scan?.article.spanOf(range);
    if (!span || span[1] - span[0] < FEWEST_OFFERED_CHARS || span[1] - span[0] > MAX_KEPT_CHARS) return;
    const [{ card }, anchor] = [this.marks, endOf(range)];
    const signal = card.open(anchor, "below");
    range?.startContainer.ownerDocument?.addEventListener(
      "selectionchange",
      () => selectedRange() ?? card.close(),
      { signal },
    );
    const keep = cardButton("Keep", () => this.keepAndSay(scan, span, anchor));
    card.fill([], keep);
  }

  private async keep({ article }: Scan, span: Span): Promise<KeepOutcome> {
    const outcome = await this.background.ask({ type: "keep", quote: quoteOf(article.text, span) });
    return outcome ?? { refusal: "That could not be kept. Try again." };
  }
}

/** An empty frame of no origin. Keys pressed while it has the focus go nowhere, and the page does not hear them. */
function keyboardSink(): HTMLElement {
  const sink = element("iframe", "keyboard-sink");
  sink.setAttribute("sandbox", "");
  sink.title = "Write the note in the window that opens";
  return sink;
}

/** A fault may name the user's files. `window.find` sees into our shadow root, but not text that a style draws. */
function unsearchable(words: string): HTMLElement {
  const drawn = element("span", "");
  drawn.dataset.text = words.replaceAll("`", "");
  return drawn;
}

/** Where a selection's last line ends, held inside the window. */
function endOf(range: Range | undefined): DOMRect {
  const last = (range ? rectsOf(range) : []).findLast(({ width }) => width > 1);
  const { right = innerWidth / 2, top = 0, bottom = 0 } = last ?? {};
  const height = Math.min(bottom - top, innerHeight / 10);
  return new DOMRect(right, Math.max(0, Math.min(bottom, innerHeight) - height), 0, height);
}
