/** A PDF as a source. It has no text until the host has read the file. */
import { type Article, type ChangeListener, type Changes, fingerprint } from "../../content/source";
import type { Scan, Source } from "../../content/source";
import type { PdfState } from "../../messages/tab";
import type { PrivateSign } from "../../messages/unrecorded";
import type { PdfText } from "../../wire/pdf";
import { fileName } from "./file-name";
import type { PrintedArticle } from "./printed-article";

const NOTHING_SEEN = { visible: [], words: [] };
const NO_TEXT: Article = {
  text: "",
  blocks: [],
  strong: [],
  ranges: () => [],
  spanOf: () => null,
  reveal: () => undefined,
  screen: () => ({
    glance: () => NOTHING_SEEN,
    *look() {
      yield;
      return NOTHING_SEEN;
    },
  }),
};

export class PdfSource implements Source {
  /** What the file showed of being private when it was opened. Set it before the text. */
  signs: PrivateSign[] = [];
  /** The title, if the file gives none. Set it before the text. */
  name: string;
  private latest: Scan;
  private given: Scan | undefined;
  private listener: ChangeListener | undefined;

  constructor(private readonly url: string) {
    this.name = fileName(url);
    this.latest = this.scanOf(NO_TEXT, { status: "reading" });
  }

  setStatus(pdf: PdfState): void {
    this.replace(this.scanOf(NO_TEXT, pdf));
  }

  setText({ title, lang, file }: PdfText, article: PrintedArticle): void {
    const scan = this.scanOf(article, { status: "ready", file, pageStarts: article.pageStarts });
    this.replace({ ...scan, title: () => title || scan.title(), lang, signs: this.signs });
  }

  address(): string {
    return this.url;
  }

  scan(): Promise<Scan> {
    return Promise.resolve((this.given = this.latest));
  }

  useSelection(): boolean {
    return false;
  }

  showsSensitiveField(): boolean {
    return false;
  }

  watch(listener: ChangeListener, signal: AbortSignal): Changes {
    this.listener = listener;
    signal.addEventListener("abort", () => (this.listener = undefined));
    const isPending = () => this.given !== this.latest;
    return {
      get pending() {
        return isPending();
      },
      request: () => void setTimeout(() => isPending() && listener.rescan()),
    };
  }

  private replace(scan: Scan): void {
    this.latest = scan;
    this.listener?.rescan();
  }

  private scanOf(article: Article, pdf: PdfState): Scan {
    const { url } = this;
    const identity = { address: url, revision: fingerprint(`${url}\n${article.text}`), lang: "" };
    const discussion = { isThread: false, comments: [], commentElements: new Map(), shadowRoots: [] };
    return { ...identity, ...discussion, title: () => this.name, article, hasProse: !!article.text, pdf };
  }
}
