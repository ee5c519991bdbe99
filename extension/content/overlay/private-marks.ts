/** The marks that come from the profile, the library or other sites. They add nothing to the page but a canvas. */
import type { PrivateLayer, PrivateLook, PrivateMark } from "../../messages/tab";
import type { Span } from "../../wire/page";
import { followSpans } from "../anchor";
import { lineAt } from "../paint";
import { type Article, OUTSIDE } from "../source";
import type { Overlay } from "./overlay";
import { type Drawn, PrivateCanvas, type Shade } from "./private-canvas";

/** `current` is the sentence that the panel last went to. */
type Name = PrivateLayer | "current";

/** The layers whose marks the panel explains when they are clicked, in hit-test order. */
const CLICKABLE = ["picks", "kept", "outside"] as const;

export class PrivateMarks {
  private readonly canvas: PrivateCanvas;
  private readonly layers = new Map<Name, { article: Article; marks: (PrivateMark & Drawn)[] }>();

  constructor(overlay: Overlay, signal: AbortSignal) {
    this.canvas = new PrivateCanvas(overlay, signal);
  }

  /** The spans of all marks that lie inside the article. */
  get spans(): Span[] {
    return [...this.layers.keys()].flatMap((name) => this.spansOf(name)).filter(([start]) => start < OUTSIDE);
  }

  /** The spans of one layer's marks. With `only`, just those that have this look. */
  spansOf(name: Name, only?: PrivateLook): Span[] {
    const marks = this.layers.get(name)?.marks ?? [];
    return marks.filter(({ look }) => look === (only ?? look)).map(({ span }) => span);
  }

  isOn(name: Name): boolean {
    return this.layers.has(name);
  }

  /** Switches a layer on with these marks. The canvas shows while any layer is on, even an empty one. */
  show(name: Name, article: Article, marks: readonly PrivateMark[]): void {
    this.layers.set(name, {
      article,
      marks: marks.map((mark) => ({ ...mark, ranges: article.ranges(mark.span) })),
    });
    this.draw();
  }

  /** Switches off the named layers, or all of them if none is named. */
  clear(...names: Name[]): void {
    const gone = (names.length > 0 ? names : [...this.layers.keys()]).filter((name) =>
      this.layers.delete(name),
    );
    if (gone.length > 0) this.draw();
  }

  /** Moves the marks to a new scan of the page, dropping those whose words are gone. */
  follow(article: Article): void {
    for (const [name, { article: before, marks }] of this.layers) {
      const spans = followSpans(before.text, article.text, this.spansOf(name));
      this.show(
        name,
        article,
        marks.flatMap(({ look, span }, at) => {
          const moved = span[0] < OUTSIDE ? spans[at] : span;
          return moved ? [{ look, span: moved }] : [];
        }),
      );
    }
  }

  skim(shade: Shade | undefined): void {
    this.canvas.skim(shade);
  }

  stirred(): void {
    this.canvas.stirred();
  }

  at(x: number, y: number): { layer: PrivateLayer; span: Span } | undefined {
    for (const layer of CLICKABLE) {
      const mark = this.layers.get(layer)?.marks.find(({ ranges }) => lineAt(ranges, x, y));
      if (mark) return { layer, span: mark.span };
    }
    return undefined;
  }

  private draw(): void {
    if (this.layers.size === 0) this.canvas.hide();
    else this.canvas.show([...this.layers.values()].flatMap(({ marks }) => marks));
  }
}
