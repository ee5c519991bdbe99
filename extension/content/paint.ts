/**
 * Paints spans of the article with the CSS Custom Highlight API, in the styles of content.css. Page scripts
 * can read them, so this is only for marks that reveal nothing of the user. See overlay/private-marks.ts for
 * the rest.
 */
import type { Span } from "../wire/page";
import { followSpans } from "./anchor";
import PAINT_STYLE from "./content.css" with { type: "text" };
import { Cover } from "./model/cover";
import { rectsOf } from "./model/frame";
import type { Article } from "./source";

/** The page can read these names, so they say nothing of who painted or why. */
const STYLES = {
  summary: { name: "hl-a", priority: 2 },
  supporting: { name: "hl-f", priority: 2 },
  spots: { name: "hl-b", priority: 1 },
  dimmed: { name: "hl-g", priority: -1 },
};
type Style = keyof typeof STYLES;
const ON_DARK = "-dark";

export class Layer {
  spans: readonly Span[] = [];
  /** Each span's index in the list first painted, from which some spans may since have been dropped. */
  private indexes: readonly number[] = [];
  private article: Article | undefined;
  private painted = "";
  /** Our own record of the highlights, since Firefox cannot iterate the registry or a Highlight. */
  private readonly highlights = new Map<string, Highlight>();
  /** The highlight registry of the document that holds the article, which may be a frame's. */
  private registry = CSS.highlights;
  private frameStyle: HTMLStyleElement | undefined;

  /** With several styles, `styleOf` chooses one for each span, by its index in the list first painted. */
  constructor(
    styles: [Style, ...Style[]],
    signal: AbortSignal,
    private readonly styleOf: (index: number) => Style = () => styles[0],
  ) {
    // An earlier copy of this script, orphaned by an update, may have left its paint.
    for (const style of styles)
      for (const end of ["", ON_DARK]) CSS.highlights.delete(STYLES[style].name + end);
    signal.addEventListener("abort", () => this.clear());
  }

  paint(article: Article, spans: readonly Span[], indexes: readonly number[] = [...spans.keys()]): void {
    this.clear();
    this.indexes = indexes;
    this.article = article;
    this.spans = spans;
    this.painted = this.describe(spans, indexes);
    let page: Document | null = null;
    for (const [place, span] of spans.entries()) {
      const style = STYLES[this.styleOf(indexes[place] ?? place)];
      for (const range of article.ranges(span)) {
        page ??= range.startContainer.ownerDocument;
        const name = style.name + (hasLightText(elementOf(range)) ? ON_DARK : "");
        const highlight = this.highlights.get(name) ?? new Highlight();
        highlight.priority = style.priority;
        this.highlights.set(name, highlight.add(range));
      }
    }
    this.registry = page?.defaultView?.CSS.highlights ?? CSS.highlights;
    if (page && page !== document) this.frameStyle = addStyle(page);
    for (const [name, highlight] of this.highlights) this.registry.set(name, highlight);
  }

  /** Skips an identical repaint, which the page could observe and so learn that something private changed. */
  paintIfChanged(article: Article, spans: readonly Span[]): void {
    const isSame = article === this.article && this.painted === this.describe(spans, [...spans.keys()]);
    if (!isSame) this.paint(article, spans);
  }

  private describe(spans: readonly Span[], indexes: readonly number[]): string {
    return JSON.stringify([spans, indexes, indexes.map((index) => this.styleOf(index))]);
  }

  redraw(): void {
    if (this.article) this.paint(this.article, this.spans, this.indexes);
  }

  /** Moves the paint to a new scan of the page, dropping spans whose words are gone. */
  follow(article: Article): void {
    const before = this.article?.text;
    if (before === undefined || article === this.article) return;
    const moved = followSpans(before, article.text, this.spans);
    const indexes = this.indexes.filter((_, place) => moved[place]);
    this.paint(
      article,
      moved.filter((span) => span !== null),
      indexes,
    );
  }

  /** Hit test: the span painted at this point of the window, its original index, and the box of its line. */
  at(x: number, y: number): { index: number; span: Span; line: DOMRect } | undefined {
    for (const [place, span] of this.spans.entries()) {
      const line = lineAt(this.article?.ranges(span) ?? [], x, y);
      if (line) return { index: this.indexes[place] ?? place, span, line };
    }
    return undefined;
  }

  clear(): void {
    for (const [name, highlight] of this.highlights) {
      if (this.registry.get(name) === highlight) this.registry.delete(name);
    }
    this.frameStyle?.remove();
    this.frameStyle = undefined;
    this.registry = CSS.highlights;
    this.highlights.clear();
    this.spans = [];
    this.article = undefined;
  }
}

/** Adds a copy of content.css to a frame, since the browser injects it only into the top document. */
function addStyle(frame: Document): HTMLStyleElement {
  const style = Object.assign(frame.createElement("style"), { textContent: PAINT_STYLE });
  return frame.documentElement.appendChild(style);
}

/** The box of the ranges' line that shows at this point of the window, if one does. */
export function lineAt(ranges: readonly Range[], x: number, y: number): DOMRect | undefined {
  for (const range of ranges) {
    const line = rectsOf(range).find(
      ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom,
    );
    const element = line && elementOf(range);
    if (element && new Cover().shows(element, x, y)) return line;
  }
  return undefined;
}

export function elementOf({ startContainer: node }: Range): Element | null {
  return node.nodeType === Node.ELEMENT_NODE ? (node as Element) : node.parentElement;
}

/**
 * Whether the text is light, which means a dark page. Backgrounds are less reliable, as they may be images.
 */
export function hasLightText(element: Element | null): boolean {
  const color = element ? getComputedStyle(element).color : "";
  const [first = 0, second = 0, third = 0] = color.match(/(?<![a-z])[\d.]+/g)?.map(Number) ?? [];
  if (/^(?:ok)?l(?:ab|ch)/.test(color)) return first > (color.startsWith("ok") ? 0.6 : 55);
  return 0.3 * first + 0.59 * second + 0.11 * third > (color.startsWith("rgb") ? 140 : 0.55);
}
