/** PDF.js, which draws the pages and gives selection, find and links. It is not asked for the text. */
import { signal } from "@preact/signals";
import { AnnotationEditorType, AnnotationMode, getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import {
  GlobalWorkerOptions,
  PasswordResponses,
  type PDFDocumentProxy,
} from "pdfjs-dist/legacy/build/pdf.mjs";
// Must be imported after pdf.mjs, which it reads from a global.
import { EventBus, LinkTarget, PDFFindController } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import { type PDFPageView, PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

import { AttachmentOpener, labelPins, LinksWithAttachments } from "./attachment-files";

const asset = (path: string) => chrome.runtime.getURL(`pdfjs/${path}`);
GlobalWorkerOptions.workerSrc = asset("pdf.worker.min.mjs");

export type AskPassword = (wasWrong: boolean) => Promise<string>;

export class Viewer {
  readonly events = new EventBus();
  readonly links = new LinksWithAttachments({
    eventBus: this.events,
    externalLinkTarget: LinkTarget.BLANK,
    ignoreDestinationZoom: true,
  });
  readonly pages: PDFViewer;
  /** The current page, counting from 1. */
  readonly pageNumber = signal(1);
  /** The zoom: a number, or the name of a fit such as "page-width". */
  readonly scale = signal("auto");
  /** What is at the top of the window, as a fragment such as `page=3&zoom=auto,0,400`. */
  private place = "";

  constructor(readonly container: HTMLDivElement) {
    const parts = { eventBus: this.events, linkService: this.links };
    // It is given no scripting manager, and the build has no sandbox, so a PDF's scripts cannot run.
    this.pages = new PDFViewer({
      ...parts,
      container,
      findController: new PDFFindController(parts),
      downloadManager: new AttachmentOpener(),
      annotationMode: AnnotationMode.ENABLE,
      annotationEditorMode: AnnotationEditorType.DISABLE,
      enableSelectionRendering: false, // use native selection, which needs no filter over the page
      imageResourcesPath: asset("images/"),
    });
    this.links.setViewer(this.pages);
    this.on("pagechanging", () => (this.pageNumber.value = this.pages.currentPageNumber));
    this.on("scalechanging", () => (this.scale.value = this.pages.currentScaleValue));
    this.on<{ location: { pdfOpenParams: string } }>("updateviewarea", ({ location }) => {
      this.place = location.pdfOpenParams.slice(1);
    });
    this.on<{ source: PDFPageView }>("annotationlayerrendered", ({ source }) => labelPins(source.div));
    new ResizeObserver(() => this.refit()).observe(container);
    this.keepPlaces();
    addEventListener("copy", (event) => this.copyIfAll(event), { capture: true });
  }

  /** Resolves once the pages are laid out. */
  async open(file: Blob, askPassword: AskPassword): Promise<PDFDocumentProxy> {
    const loading = getDocument({
      data: await file.arrayBuffer(),
      cMapUrl: asset("cmaps/"),
      iccUrl: asset("iccs/"),
      standardFontDataUrl: asset("standard_fonts/"),
      wasmUrl: asset("wasm/"),
    });
    loading.onPassword = (answer: (password: string) => void, reason: number) =>
      void askPassword(reason === PasswordResponses.INCORRECT_PASSWORD).then(answer);
    const pdf = await loading.promise;
    const laidOut = new Promise((resolve) => this.on("pagesinit", resolve));
    this.pages.setDocument(pdf);
    this.links.setDocument(pdf);
    await Promise.all([this.pages.firstPagePromise, laidOut]);
    this.pages.currentScaleValue = "auto";
    const place = sessionStorage.getItem(historyEntry()) ?? location.hash.slice(1);
    if (place) this.links.setHash(place);
    return pdf;
  }

  on<Details>(name: string, listener: (details: Details) => void): void {
    this.events.on(name, listener);
  }

  /** `index` is from 0. */
  pageView(index: number): PDFPageView | undefined {
    return this.pages.getPageView(index) as PDFPageView | undefined;
  }

  /** The rendered pages in order. PDF.js caches about ten, including those that it has only begun to draw. */
  drawnPages(): PDFPageView[] {
    return [...(this.pages.getCachedPageViews() as Set<PDFPageView>)].sort(
      (one, other) => Number(one.id) - Number(other.id),
    );
  }

  /** `origin` is a point of the window that stays put. */
  zoomBy(scaleFactor: number, origin?: [number, number]): void {
    this.pages.updateScale({ scaleFactor, origin, drawingDelay: 300 });
  }

  /**
   * After "select all", copies the whole document's text. The DOM holds only that of pages near the window.
   */
  private copyIfAll(event: ClipboardEvent): void {
    const [selection, list] = [getSelection(), this.container.lastElementChild];
    const range = selection?.type === "Range" ? selection.getRangeAt(0) : undefined;
    if (!list || ![0, list.childNodes.length].every((end) => range?.isPointInRange(list, end))) return;
    event.preventDefault();
    event.stopPropagation();
    void this.pages.getAllText().then((text) => navigator.clipboard.writeText(text ?? ""));
  }

  private refit(): void {
    if (!this.pages.pagesCount) return;
    const scale = this.pages.currentScaleValue;
    if (Number.isNaN(Number(scale))) this.pages.currentScaleValue = scale;
    this.pages.update();
  }

  /** Back undoes a jump to a reference or a section, Forward repeats it, and a reload stays where it was. */
  private keepPlaces(): void {
    let entry = historyEntry();
    const leave = () => this.place && sessionStorage.setItem(entry, this.place);
    const pushCurrentPosition = () => {
      leave();
      history.pushState((entry = crypto.randomUUID()), "");
    };
    const ignore = () => undefined;
    const [back, forward] = [() => history.back(), () => history.forward()];
    this.links.setHistory({ pushCurrentPosition, push: ignore, pushPage: ignore, back, forward });
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => {
      leave();
      const place = sessionStorage.getItem((entry = historyEntry()));
      if (place) this.links.setHash(place);
    });
    addEventListener("hashchange", () => !history.state && this.links.setHash(location.hash.slice(1)));
    addEventListener("pagehide", leave);
  }
}

/**
 * The sessionStorage key for this history entry's position. `history.state` cannot hold the position itself,
 * since an entry cannot be written to once it has been left.
 */
function historyEntry(): string {
  return (history.state as string | null) ?? location.href;
}
