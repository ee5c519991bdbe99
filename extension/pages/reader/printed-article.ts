/** A PDF's text, tied to its drawn pages. Only pages in or near the window have anything to paint on. */
import type { PDFPageView } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

import { firstPassing } from "../../content/model/bisect";
import type { Article, Screen, Seen } from "../../content/source";
import { pageAt, type PageStart } from "../../messages/tab";
import { MAX_SCREEN_SPANS, MAX_SCREEN_WORDS } from "../../wire/limits";
import type { Block, Span, WordBox } from "../../wire/page";
import type { PdfText } from "../../wire/pdf";
import { hasMiddleIn, Sheet } from "./sheet";
import type { Viewer } from "./viewer";
import { pageStarts, wholeWords, type Word, wordsOf } from "./words";

/** In characters. Consecutive words are at most this far apart, which is a paragraph break. */
const WIDEST_GAP = 2;

export class PrintedArticle implements Article {
  readonly text: string;
  readonly blocks: readonly Block[];
  readonly strong: Span[];
  readonly pageStarts: PageStart[];
  /** The sheet of each drawn page, in page order. */
  private sheets = new Map<PDFPageView, Sheet>();

  /** `redrawn` is called when the drawn pages change, which invalidates earlier ranges or allows new ones. */
  constructor(
    private readonly read: PdfText,
    private readonly viewer: Viewer,
    private readonly redrawn: () => void,
  ) {
    [this.text, this.blocks, this.strong] = [read.text, read.blocks, read.strong];
    this.pageStarts = pageStarts(read.words);
    // PDF.js empties a page when it zooms, and knows a page's true size only when it draws it.
    for (const name of ["updateviewarea", "pagerender"]) viewer.on(name, () => this.laySheets());
    this.laySheets();
  }

  ranges(span: Readonly<Span>): Range[] {
    return [...this.sheets.values()].flatMap((sheet) => sheet.ranges(span));
  }

  /** The selection is in PDF.js's text layer, not in our text, so it is matched to our words by position. */
  spanOf(selection: Range): Span | null {
    const words = this.wordsInWindow();
    const covered = selectedBoxes(selection).map((box) => words.filter((word) => hasMiddleIn(word, box)));
    const first = covered.find((each) => each.length > 0)?.[0];
    const last = covered.findLast((each) => each.length > 0)?.at(-1);
    return first && last && first.start < last.end ? wholeWords(this.text, [first.start, last.end]) : null;
  }

  reveal(span: Span): void {
    const page = pageAt(this.pageStarts, span[0]);
    if (page !== undefined) void this.scrollTo(page - 1, span[0]);
  }

  screen(): Screen {
    const glance = () => this.seen(false);
    const seen = this.seen.bind(this);
    return {
      glance,
      *look(withWords) {
        yield;
        return seen(withWords);
      },
    };
  }

  private async scrollTo(index: number, offset: number): Promise<void> {
    const { container, pages } = this.viewer;
    const [view, page] = [this.viewer.pageView(index), await pages.pdfDocument?.getPage(index + 1)];
    if (!view || !page) return;
    if (!view.pdfPage) view.setPdfPage(page);
    const words = wordsOf(this.read.words[index] ?? [], view.viewport);
    const { x = 0, y = 0 } = words[firstPassing(words, ({ end }) => end > offset)] ?? {};
    const [frame, sheet] = [container.getBoundingClientRect(), view.div.getBoundingClientRect()];
    const across = sheet.left + x - frame.left;
    const left = across > 0 && across < frame.width * 0.8 ? 0 : across - frame.width / 4;
    container.scrollBy({ left, top: sheet.top + y - frame.top - frame.height / 3 });
  }

  private wordsInWindow(): Word[] {
    return [...this.sheets.values()].flatMap((sheet) => sheet.inWindow());
  }

  private seen(withWords: boolean): Seen {
    const frame = this.viewer.container.getBoundingClientRect();
    const shown = this.wordsInWindow()
      .filter((word) => hasMiddleIn(word, frame))
      .sort((one, other) => one.start - other.start);
    const visible: Span[] = [];
    for (const { start, end } of shown) {
      const last = visible.at(-1);
      if (last && start - last[1] <= WIDEST_GAP) last[1] = end;
      else visible.push([start, end]);
    }
    const words = (withWords ? shown.slice(0, MAX_SCREEN_WORDS) : []).map(
      ({ start, end, x, y, width, height }) => [start, end, x, y, width, height].map(Math.round) as WordBox,
    );
    return { visible: visible.slice(0, MAX_SCREEN_SPANS), words };
  }

  /** Gives a sheet to each page that PDF.js has begun to draw, even before its canvas is attached. */
  private laySheets(): void {
    const views = this.viewer.drawnPages();
    const laid = (view: PDFPageView) => {
      const sheet = this.sheets.get(view);
      return sheet?.element.isConnected ? sheet : undefined;
    };
    if (views.length === this.sheets.size && views.every(laid)) return;
    this.sheets = new Map(views.map((view) => [view, laid(view) ?? this.laySheet(view)]));
    this.redrawn();
  }

  private laySheet({ id, viewport, div }: PDFPageView): Sheet {
    const inPoints = viewport.clone({ scale: 1 });
    const sheet = new Sheet(wordsOf(this.read.words[Number(id) - 1] ?? [], inPoints), inPoints.width);
    div.append(sheet.element);
    return sheet;
  }
}

/** The boxes of the selected text alone, in order. The range's own would include whole pages. */
function selectedBoxes(selection: Range): DOMRect[] {
  const boxes: DOMRect[] = [];
  const walker = document.createTreeWalker(selection.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  for (let node: Node | null = walker.root; node; node = walker.nextNode()) {
    if (!(node instanceof Text && selection.intersectsNode(node))) continue;
    if (!node.parentElement?.closest(".textLayer")) continue;
    const part = new Range();
    part.setStart(node, node === selection.startContainer ? selection.startOffset : 0);
    part.setEnd(node, node === selection.endContainer ? selection.endOffset : node.length);
    boxes.push(part.getBoundingClientRect());
  }
  return boxes;
}
