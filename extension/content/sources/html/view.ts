/** What of the article is on screen. The cost follows the viewport, not the length of the page. */
import { MAX_SCREEN_SPANS, MAX_SCREEN_WORDS } from "../../../wire/limits";
import type { Span, WordBox } from "../../../wire/page";
import type { MappedText, TextBlock } from "../../model/text";
import { firstPassing } from "../../model/bisect";
import type { Work } from "../../scheduling/slices";
import type { Screen, Seen } from "../../source";
import { Cover } from "../../model/cover";
import { boundsOf } from "../../model/frame";
import { type Chunk, splitChunks, WordMeter } from "./words";

/** Lists longer than these are binary-searched, on the assumption that their items run down the page. */
const LONGEST_SCANNED = 400;
const LONGEST_SCANNED_CHUNKS = 12;
/** Blocks measured on either side of those that the search finds, for floats and table cells. */
const SEARCH_MARGIN = 40;

interface Holder {
  element: Element;
  blocks: TextBlock[];
  chunks?: Chunk[];
}

interface Placed {
  element: Element;
  chunk: Chunk;
  bounds: DOMRect;
}

export class ArticleView implements Screen {
  /** Consecutive blocks of one element, in reading order. */
  private readonly holders: Holder[] = [];
  private readonly meter: WordMeter;
  private lastScrollY = 0;

  constructor(private readonly article: MappedText) {
    this.meter = new WordMeter(article);
    for (const block of article.blocks) {
      const last = this.holders.at(-1);
      if (last?.element === block.element) last.blocks.push(block);
      else this.holders.push({ element: block.element, blocks: [block] });
    }
  }

  /** Measures words in time slices, then reads all positions in one last step so that they are consistent. */
  *look(withWords: boolean): Work<Seen> {
    this.lastScrollY = this.scrolled();
    if (withWords) {
      for (const { chunk } of this.chunksInView()) {
        yield;
        const bounds = this.meter.bounds(chunk);
        if (bounds) this.meter.words(chunk, bounds);
      }
      yield;
    }
    const cover = new Cover();
    const visible: Span[] = [];
    const words: WordBox[] = [];
    for (const { element, chunk, bounds } of this.chunksInView()) {
      const isClear = this.isClear(element, chunk, cover);
      if (isClear) extend(visible, chunk.span);
      if (isClear && !withWords) continue;
      const boxes = this.meter.words(chunk, bounds);
      const shown = isClear ? new Set(boxes) : shownWords(element, boxes, cover);
      for (const [index, box] of boxes.entries()) {
        if (!shown.has(box)) continue;
        if (withWords) words.push(box);
        if (isClear) continue;
        extend(visible, [index === 0 ? chunk.span[0] : box[0], boxes[index + 1]?.[0] ?? chunk.span[1]]);
      }
    }
    return { visible: visible.slice(0, MAX_SCREEN_SPANS), words: words.slice(0, MAX_SCREEN_WORDS) };
  }

  /** A cheap estimate for use while scrolling: a whole chunk counts as visible if its centre is. */
  glance(): Seen {
    const isTooFastToRead = Math.abs(this.scrolled() - this.lastScrollY) > innerHeight;
    this.lastScrollY = this.scrolled();
    if (isTooFastToRead) return { visible: [], words: [] };
    const cover = new Cover();
    const visible: Span[] = [];
    for (const { element, chunk, bounds } of this.chunksInView(0)) {
      const { x, y, width, height } = bounds;
      if (cover.shows(element, x + width / 2, y + height / 2)) extend(visible, chunk.span);
    }
    return { visible: visible.slice(0, MAX_SCREEN_SPANS), words: [] };
  }

  /** The window's vertical scroll offset, plus that of the article's frame. */
  private scrolled(): number {
    const view = this.holders[0]?.element.ownerDocument.defaultView;
    return scrollY + (view && view !== window ? view.scrollY : 0);
  }

  private chunksInView(margin = SEARCH_MARGIN): Placed[] {
    const placed: Placed[] = [];
    const boundsOfHolder = ({ element }: Holder) => boundsOf(element);
    for (const holder of nearViewport(this.holders, boundsOfHolder, LONGEST_SCANNED, margin)) {
      const { element } = holder;
      const outer = boundsOf(element);
      // Text may overflow its element, most often a body as tall as the window.
      if (!inViewport(outer) && (outer.top > 0 || element.scrollHeight <= outer.height + 1)) continue;
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      holder.chunks ??= holder.blocks.flatMap((block) => splitChunks(this.article.text, block));
      for (const chunk of nearViewport(
        holder.chunks,
        (each) => this.meter.bounds(each),
        LONGEST_SCANNED_CHUNKS,
        1,
      )) {
        const bounds = this.meter.bounds(chunk);
        if (bounds && inViewport(bounds)) placed.push({ element, chunk, bounds });
      }
    }
    return placed;
  }

  /** Whether the whole chunk shows, judged at both ends of its first, middle and last lines. */
  private isClear(element: Element, chunk: Chunk, cover: Cover): boolean {
    const lines = this.meter.lines(chunk).filter(({ width }) => width > 2);
    return [...new Set([lines[0], lines.at(-1), lines[lines.length >> 1]])].every(
      (line) =>
        line &&
        [line.left + 1, line.right - 1].every((x) => cover.shows(element, x, line.y + line.height / 2)),
    );
  }
}

function extend(spans: Span[], [start, end]: Span): void {
  const last = spans.at(-1);
  if (last?.[1] === start) last[1] = end;
  else spans.push([start, end]);
}

/**
 * The words that are not covered. It hit-tests three per line, and every word only if those three disagree.
 */
function shownWords(element: Element, boxes: readonly WordBox[], cover: Cover): Set<WordBox> {
  const shows = ([, , x, y, width, height]: WordBox) => cover.shows(element, x + width / 2, y + height / 2);
  const lines = [...Map.groupBy(boxes, ([, , , y]) => y).values()];
  return new Set(
    lines.flatMap((line) => {
      const probes = line.filter((_, at) => at === 0 || at === line.length >> 1 || at === line.length - 1);
      const showing = probes.filter(shows).length;
      return showing === probes.length ? line : showing === 0 ? [] : line.filter(shows);
    }),
  );
}

function inViewport({ left, top, right, bottom }: DOMRect): boolean {
  return bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
}

function nearViewport<Item>(
  items: readonly Item[],
  measure: (item: Item) => DOMRect | null,
  longestScanned: number,
  margin: number,
): readonly Item[] {
  if (items.length <= longestScanned) return items;
  const first = firstPassing(items, (item) => (measure(item)?.bottom ?? 0) > 0);
  const end = firstPassing(items, (item) => (measure(item)?.top ?? 0) >= innerHeight);
  return items.slice(Math.max(0, first - margin), end + margin);
}
