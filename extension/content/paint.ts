/** Paints spans of the article with the CSS Custom Highlight API. The styles are in content.css. */
import type { Span } from "../wire/page";
import { drawnParent } from "./model/elements";
import type { MappedText } from "./model/text";

/** The page can read these names, so they say nothing of who painted or why. */
const LAYERS = {
  current: { name: "hl-c", priority: 3 },
  summary: { name: "hl-a", priority: 2 },
  passages: { name: "hl-b", priority: 1 },
  read: { name: "hl-d", priority: 0 },
  lingered: { name: "hl-e", priority: 0 },
};
const ON_DARK = "-dark";

export class Layer {
  spans: readonly Span[] = [];
  /** Where each span stood among those first given, since some may have left the page. */
  private indexes: readonly number[] = [];
  private article: MappedText | undefined;
  /** Firefox cannot iterate the registry or a Highlight. */
  private readonly highlights = new Map<string, Highlight>();
  private readonly style: { name: string; priority: number };

  constructor(layer: keyof typeof LAYERS, signal: AbortSignal) {
    this.style = LAYERS[layer];
    // An earlier copy of this script, orphaned by an update, may have left its paint.
    for (const name of [this.style.name, this.style.name + ON_DARK]) CSS.highlights.delete(name);
    signal.addEventListener("abort", () => this.clear());
  }

  paint(article: MappedText, spans: readonly Span[], indexes: readonly number[] = [...spans.keys()]): void {
    this.clear();
    this.indexes = indexes;
    this.article = article;
    this.spans = spans;
    for (const range of spans.flatMap((span) => article.ranges(span))) {
      const name = this.style.name + (hasLightText(elementOf(range)) ? ON_DARK : "");
      const highlight = this.highlights.get(name) ?? new Highlight();
      this.highlights.set(name, highlight);
      highlight.add(range);
    }
    for (const [name, highlight] of this.highlights) {
      highlight.priority = this.style.priority;
      CSS.highlights.set(name, highlight);
    }
  }

  /** Moves the paint to a new reading of the page, wherever the same words are still there. */
  follow(article: MappedText): void {
    const before = this.article?.text;
    if (before === undefined || article === this.article) return;
    if (before === article.text) return this.paint(article, this.spans, this.indexes);
    const moved: Span[] = [];
    const indexes: number[] = [];
    for (const [place, [start, end]] of [...this.spans.entries()].sort(
      ([, [one]], [, [other]]) => one - other,
    )) {
      const at = article.text.indexOf(before.slice(start, end), moved.at(-1)?.[1]);
      if (at < 0) continue;
      moved.push([at, at + end - start]);
      indexes.push(this.indexes[place] ?? place);
    }
    this.paint(article, moved, indexes);
  }

  /** Which of the spans first given is painted at this point of the window, and the box of its line there. */
  at(x: number, y: number): { index: number; span: Span; line: DOMRect } | undefined {
    for (const [place, span] of this.spans.entries()) {
      for (const range of this.article?.ranges(span) ?? []) {
        const line = [...range.getClientRects()].find(
          ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom,
        );
        if (line && isOnTop(range, x, y)) return { index: this.indexes[place] ?? place, span, line };
      }
    }
    return undefined;
  }

  clear(): void {
    for (const [name, highlight] of this.highlights) {
      if (CSS.highlights.get(name) === highlight) CSS.highlights.delete(name);
    }
    this.highlights.clear();
    this.spans = [];
    this.article = undefined;
  }
}

/** Brings the span to the middle of the window, through any boxes that scroll around it. */
export function reveal(article: MappedText, span: Span, pace: "smooth" | "instant" = "smooth"): void {
  const [range] = article.ranges(span);
  if (!range) return;
  const scrollers: Element[] = [];
  for (let box = elementOf(range); box && box !== document.documentElement; box = drawnParent(box)) {
    const scrolls =
      box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY);
    if (scrolls && box !== document.scrollingElement) scrollers.push(box);
  }
  // Each step measures where the last one left the text, so only a single step can be animated.
  const animate = scrollers.length === 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const behavior = animate ? pace : "instant";
  const offsetFrom = (top: number, height: number) => {
    const text = range.getBoundingClientRect();
    return text.top - top - Math.max(height / 4, (height - text.height) / 2);
  };
  for (const box of scrollers) {
    box.scrollBy({ top: offsetFrom(box.getBoundingClientRect().top, box.clientHeight), behavior });
  }
  scrollBy({ top: offsetFrom(0, innerHeight), behavior });
}

/** False under a dialog or a sticky header. */
function isOnTop(range: Range, x: number, y: number): boolean {
  const hit = (range.startContainer.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
  return hit !== null && range.intersectsNode(hit);
}

export function elementOf({ startContainer: node }: Range): Element | null {
  return node.nodeType === Node.ELEMENT_NODE ? (node as Element) : node.parentElement;
}

/** The text's colour tells a dark page more surely than backgrounds do, which may be images. */
export function hasLightText(element: Element | null): boolean {
  const color = element ? getComputedStyle(element).color : "";
  const [first = 0, second = 0, third = 0] = color.match(/(?<![a-z])[\d.]+/g)?.map(Number) ?? [];
  if (/^(?:ok)?l(?:ab|ch)/.test(color)) return first > (color.startsWith("ok") ? 0.6 : 55);
  return 0.3 * first + 0.59 * second + 0.11 * third > (color.startsWith("rgb") ? 140 : 0.55);
}
