/** A web page as a source. */
import type { Span } from "../../../wire/page";
import { withoutFragment, withoutPostNumber } from "../../../sites/address";
import { followFrame } from "../../model/frame";
import { type Outline, readOutline, sameText } from "../../model/outline";
import { shownFields } from "../../model/sensitive";
import { findShadowRoots } from "../../model/shadow-roots";
import { joinPieces, type MappedText } from "../../model/text";
import { articleTitle, headingText, openingHeading } from "../../model/title";
import { isOverlay } from "../../overlay/overlay";
import { modelPage, type PageModel } from "../../page-model";
import { runSliced, type Work } from "../../scheduling/slices";
import { type Article, type ChangeListener, type Changes, fingerprint, OUTSIDE } from "../../source";
import type { Scan, Source } from "../../source";
import { ChangeWatcher } from "../../changes";
import { GatheredComments } from "../../gathered";
import { type Framed, holdsArticle, isShell, readFrame } from "./framed";
import { signsInPage } from "./private-signs";
import { reveal } from "./reveal";
import { copyOfSelection, piecesWithin } from "./selected-text";
import { ArticleView } from "./view";
import { WholePage } from "./whole-page";

const DISCOURSE =
  'meta[name="generator"][content^="Discourse"], #data-discourse-setup, .post-stream, .topic-post';

interface Reading {
  scan: Scan;
  outline: Outline;
  /** The model of the top document, without its frame. */
  own: PageModel;
  /** A frame that holds the article, or may yet. */
  framed: Framed | undefined;
  mapped: MappedText;
  selection: Range | undefined;
}

export class HtmlSource implements Source {
  private last: Reading | undefined;
  /** What was selected at the press. It is the article if the page has none. */
  private selection: Range | undefined;
  private changes: ChangeWatcher | undefined;
  private showedField = false;
  private readonly gathered = new GatheredComments();
  private readonly wholePage = new WholePage();

  /**
   * The page's address without its fragment, unless the site routes by it, and without a Discourse post
   * number.
   */
  address(): string {
    const { href, hash } = location;
    if (/^#[!/]/.test(hash)) return href;
    const topic = withoutPostNumber(href);
    return withoutFragment(topic !== href && document.querySelector(DISCOURSE) ? topic : href);
  }

  async scan(signal: AbortSignal): Promise<Scan | undefined> {
    const before = this.last?.scan;
    if (before?.address !== this.address()) this.selection = undefined;
    const started = performance.now();
    this.changes?.scanStarted();
    const reading = await runSliced(this.read(), signal);
    if (!reading) return undefined;
    const { scan, own, framed } = (this.last = reading);
    const frame = scan.frameAddress === undefined ? undefined : framed?.page;
    scan.signs = [...signsInPage(document), ...(frame ? signsInPage(frame) : [])];
    followFrame(frame);
    this.changes?.watchFrames(isShell(own), framed?.page);
    const foundChange =
      scan.revision !== before?.revision ||
      scan.commentElements.size !== before.commentElements.size ||
      scan.comments.length !== before.comments.length;
    this.changes?.scanEnded(scan.shadowRoots, performance.now() - started, foundChange);
    return scan;
  }

  useSelection(): boolean {
    this.selection = copyOfSelection();
    return this.selection !== this.last?.selection;
  }

  showsSensitiveField(): boolean {
    return (this.showedField = shownFields(this.last?.scan.shadowRoots ?? []).length > 0);
  }

  watch({ rescan, stirred }: ChangeListener, signal: AbortSignal): Changes {
    signal.addEventListener("abort", () => (this.changes = undefined));
    // A sensitive field can leave the screen with no DOM mutation, and recording should then resume.
    for (const type of ["scrollend", "transitionend", "animationend"])
      addEventListener(type, () => this.showedField && stirred(), { signal, capture: true, passive: true });
    return (this.changes = new ChangeWatcher(rescan, stirred, signal));
  }

  private *read(): Work<Reading> {
    const { last, selection } = this;
    const address = this.address();
    const outline = yield* readOutline();
    yield;
    const choice = last?.own.choice;
    const isRetitled = choice?.hasRivals && choice.title !== document.title;
    const isAsBefore = last?.scan.address === address && !isRetitled && sameText(last.outline, outline);
    const own = isAsBefore ? last.own : yield* modelPage(outline, undefined, choice);
    const framed = isShell(own) ? yield* readFrame(outline, last?.framed) : undefined;
    const shadowRoots = (yield* findShadowRoots(document)).filter(({ host }) => !isOverlay(host));
    if (framed) shadowRoots.push(...(yield* findShadowRoots(framed.page)));
    if (isAsBefore && last.selection === selection && last.framed === framed) {
      last.scan.shadowRoots = shadowRoots;
      return last;
    }
    const inner = framed && holdsArticle(framed, own) ? framed : undefined;
    const { article: shown, lacksOpening, hasProse, choice: story } = inner?.model ?? own;
    // A frame's comments are read by its own script, like those of any other frame.
    const model = { ...own, hasProse, frameAddress: inner?.page.URL };
    // A thread's opening post stays its article while it is scrolled out of the page.
    const isAway = lacksOpening && last?.scan.address === address && last.scan.isThread;
    const found = isAway ? last.mapped : shown;
    if (isAway) model.hasProse = last.scan.hasProse;
    yield;
    const selected = selection && !model.hasProse ? piecesWithin(selection, outline) : [];
    const mapped = selected.length > 0 ? yield* joinPieces(selected) : found;
    const revision = fingerprint(`${address}\n${mapped.text}`);
    // A clock that ticks beside the article must not restart the reading or repaint it.
    const isSame = last?.scan.revision === revision && last.mapped.equals(mapped);
    const article = isSame ? last.scan.article : articleOf(mapped, this.wholePage);
    const lang = inner?.page.documentElement.lang || document.documentElement.lang;
    const title = () =>
      story?.hasRivals
        ? headingText(story.headline)
        : articleTitle(inner?.outline ?? outline) || openingHeading(mapped);
    const comments = this.gathered.add(model, { address, text: mapped.text });
    const canonical = document.querySelector<HTMLLinkElement>('head > link[rel~="canonical"]')?.href;
    const scan = { ...model, comments, canonical, address, revision, title, lang, article, shadowRoots };
    this.wholePage.follow(outline.pieces, inner?.outline.pieces ?? []);
    return { scan: { ...scan, surroundings: this.wholePage }, outline, own, framed, mapped, selection };
  }
}

function articleOf(mapped: MappedText, wholePage: WholePage): Article {
  const ranges = (span: Readonly<Span>) => (span[0] < OUTSIDE ? mapped : wholePage).ranges(span);
  return {
    text: mapped.text,
    blocks: mapped.blocks,
    strong: mapped.strong,
    formulas: () => mapped.formulas(),
    ranges,
    spanOf: (range) => mapped.spanOf(range),
    reveal: (span, pace) => reveal(ranges(span)[0], pace),
    screen: () => new ArticleView(mapped),
  };
}
