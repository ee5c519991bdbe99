/** The steps from an address to a highlighted PDF, and what the user is told at each. */
import { type Signal, signal } from "@preact/signals";

import { start } from "../../content/start";
import type { Tab } from "../../content/tab";
import { HostError, toFault } from "../../messages/fault";
import { callBackground } from "../../messages/send";
import type { Opening } from "../../sites/reader-address";
import { checkIsPdf, type Download, download, type Progress } from "./download";
import { fileName } from "./file-name";
import { readText, warmHost } from "./host-text";
import { revealLinkedPassage } from "./linked-passage";
import type { OutlineItem } from "./outline";
import { PdfSource } from "./pdf-source";
import { PrintedArticle } from "./printed-article";
import type { Viewer } from "./viewer";

export type Step =
  /** `share` is the progress from 0 to 1, and absent while the total is unknown. */
  | { name: "downloading" | "reading"; share?: number }
  | { name: "locked"; wasWrong: boolean; answer: (password: string) => void }
  /** There are no pages to show. */
  | { name: "no-file"; message: string }
  /** The pages show, with no highlights. */
  | { name: "no-text"; message: string; retry?: () => void }
  | { name: "ready" };

export interface Shown {
  step: Step;
  title: string;
  /** Present once its pages are drawn. */
  file?: File;
  outline: OutlineItem[];
  /** The numbers, counting from 1, of the pages that are pictures with no text. */
  scanned: number[];
}

export class OpenedPdf {
  readonly shown: Signal<Shown>;
  private readonly source: PdfSource;
  private readonly tab: Promise<Tab>;
  private password: string | undefined;

  constructor(
    private readonly tabId: number,
    readonly opening: Opening,
    private readonly viewer: Viewer,
  ) {
    this.shown = signal<Shown>({
      step: { name: "downloading" },
      title: fileName(opening.address),
      outline: [],
      scanned: [],
    });
    this.source = new PdfSource(opening.address);
    this.tab = start(Promise.resolve(this.source), new AbortController());
  }

  /** Downloads, shows and highlights the PDF. `chosen` replaces a file that could not be downloaded. */
  async load(chosen?: File): Promise<void> {
    this.show({ step: { name: "downloading" } });
    warmHost();
    try {
      const { file, signs, disposition }: Download = chosen
        ? { file: chosen, signs: ["local-file"] }
        : await download(this.tabId, this.opening, this.progressOf("downloading"));
      this.password = undefined;
      await checkIsPdf(file, !chosen && !this.opening.chosen);
      const pdf = await this.viewer
        .open(file, (wasWrong) => this.askPassword(wasWrong))
        .catch(() => Promise.reject(new Error("The PDF is damaged, and cannot be shown.")));
      this.source.signs = [...(this.opening.signs ?? []), ...signs];
      if (this.password !== undefined) this.source.signs.push("locked-pdf");
      const name = (this.source.name = chosen?.name ?? fileName(this.opening.address, disposition));
      this.show({ file: new File([file], name, { type: file.type }), title: name });
      this.viewer.container.focus();
      void pdf.getOutline().then((outline) => this.show({ outline: outline ?? [] }));
      void this.highlight(file);
    } catch (error) {
      this.show({ step: { name: "no-file", message: toFault(error).message } });
    }
  }

  private async highlight(file: Blob): Promise<void> {
    this.show({ step: { name: "reading" } });
    try {
      const [tab, read] = await Promise.all([
        this.tab,
        readText(file, this.password, this.progressOf("reading")),
      ]);
      const article = new PrintedArticle(read, this.viewer, () => tab.redraw());
      this.source.setText(read, article);
      revealLinkedPassage(article);
      this.show({
        step: { name: "ready" },
        title: read.title || this.shown.value.title,
        scanned: read.scanned ?? [],
      });
      // Opening the PDF reader counts as a press, and no site can see what is painted here.
      await tab.freshen();
      await callBackground({ type: "act", tab: this.tabId, action: { type: "press" } });
    } catch (error) {
      const isAboutFile = error instanceof HostError && ["bad_input", "too_large"].includes(error.code);
      const retry = isAboutFile ? undefined : () => void this.highlight(file);
      this.show({ step: { name: "no-text", message: toFault(error).message, retry } });
    }
  }

  private async askPassword(wasWrong: boolean): Promise<string> {
    return (this.password = await new Promise<string>((answer) =>
      this.show({ step: { name: "locked", wasWrong, answer } }),
    ));
  }

  private progressOf(name: "downloading" | "reading"): Progress {
    return (done, total) => this.show({ step: { name, share: total ? done / total : undefined } });
  }

  private show(changes: Partial<Shown>): void {
    const before = this.shown.value.step;
    const { step } = (this.shown.value = { ...this.shown.value, ...changes });
    if (step.name === before.name || step.name === "ready") return;
    this.source.setStatus(
      "message" in step
        ? { status: "failed", message: step.message }
        : { status: step.name === "locked" ? "locked" : "reading" },
    );
    // Rescan explicitly so that the panel gets the status: a blocked or paused tab is not watched.
    void this.tab.then((tab) => tab.freshen());
  }
}
