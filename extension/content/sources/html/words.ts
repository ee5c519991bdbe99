/** Where the article's words are. Text is measured a chunk at a time, and only when it comes into view. */
import type { Span, WordBox } from "../../../wire/page";
import { boundsOf, rectsOf } from "../../model/frame";
import type { MappedText, TextBlock } from "../../model/text";

/** In characters. Measuring a chunk of this length takes about a millisecond. */
const CHUNK_LENGTH = 400;
/** Made when first needed, since that loads the browser's dictionaries. */
let segmenter: Intl.Segmenter | undefined;

export interface Chunk {
  span: Span;
  /**
   * Cached word boxes, relative to the chunk so that they survive scrolling. Valid while it keeps this size.
   */
  measured?: { width: number; height: number; words: WordBox[] };
}

export function splitChunks(text: string, { start, end }: TextBlock): Chunk[] {
  const chunks: Chunk[] = [];
  while (start < end) {
    let stop = Math.min(end, start + CHUNK_LENGTH);
    if (stop < end) {
      const rest = text.slice(stop, Math.min(end, stop + CHUNK_LENGTH));
      const boundary = rest.search(/[\s。、，]/);
      stop += boundary >= 0 ? boundary + 1 : Number(/^[\udc00-\udfff]/.test(rest));
    }
    chunks.push({ span: [start, stop] });
    start = stop;
  }
  return chunks;
}

export class WordMeter {
  private readonly range = new Range();

  constructor(private readonly article: MappedText) {}

  /** The chunk's bounding box, or null if its text is no longer rendered. */
  bounds({ span }: Chunk): DOMRect | null {
    const bounds = this.article.select(this.range, span) ? boundsOf(this.range) : null;
    return bounds && bounds.width > 0 && bounds.height > 0 ? bounds : null;
  }

  lines({ span }: Chunk): DOMRect[] {
    return this.article.select(this.range, span) ? rectsOf(this.range) : [];
  }

  /**
   * The chunk's word boxes in viewport coordinates. A word broken over two lines has the box of its first
   * part.
   */
  words(chunk: Chunk, { x, y, width, height }: DOMRect): WordBox[] {
    let { measured } = chunk;
    if (!measured || Math.abs(measured.width - width) > 0.5 || Math.abs(measured.height - height) > 0.5) {
      chunk.measured = measured = { width, height, words: this.measure(chunk.span, x, y) };
    }
    return measured.words.map(([start, end, left, top, ...size]) => [
      start,
      end,
      Math.round(x + left),
      Math.round(y + top),
      ...size,
    ]);
  }

  private measure([from, to]: Span, left: number, top: number): WordBox[] {
    const boxes: WordBox[] = [];
    segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
    for (const { segment, index, isWordLike } of segmenter.segment(this.article.text.slice(from, to))) {
      const span: Span = [from + index, from + index + segment.length];
      if (!isWordLike || !this.article.select(this.range, span)) continue;
      const rects = rectsOf(this.range).filter((rect) => rect.width > 0);
      const [first] = rects;
      if (!first) continue;
      const onOneLine = rects.every((rect) => rect.top < first.bottom - first.height / 2);
      const { x, y, width, height } = onOneLine && rects.length > 1 ? boundsOf(this.range) : first;
      boxes.push([...span, x - left, y - top, Math.round(width), Math.round(height)]);
    }
    return boxes;
  }
}
