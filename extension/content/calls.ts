/** What a source does at each of the background's calls. */
import type { Handlers, SourceCalls } from "../messages/calls";
import type { Quote } from "../messages/tab";
import { MAX_LANG_CHARS } from "../wire/limits";
import { findQuote } from "./anchor";
import { passageAt, PassageFinder } from "./passages";
import { OUTSIDE, pageReport } from "./source";
import type { Tab } from "./tab";

export const CALLS: Handlers<SourceCalls, Tab> = {
  "get-state": async ({ pressed }, tab) => {
    await tab.freshen();
    if (pressed) await tab.fallBackOnSelection();
    return tab.state();
  },
  "get-page": async (_, tab) => {
    await tab.freshen();
    return tab.scan ? pageReport(tab.scan, tab.unrecorded() === null) : null;
  },
  locate: async ({ quotes, mayBeEdited }, tab) => {
    await tab.freshen();
    const { article = { text: "" }, surroundings, revision = "" } = tab.scan ?? {};
    const finder = new PassageFinder(article);
    const findKept = (quote: Quote) =>
      (quote.start < OUTSIDE ? finder.find(quote) : null) ?? surroundings?.find(quote) ?? null;
    return {
      revision,
      spans: quotes.map(mayBeEdited ? findKept : (quote) => findQuote(article.text, quote)),
    };
  },
  "paint-summary": (call, tab) => tab.paint(call),
  "paint-spots": (call, tab) => tab.paint(call),
  "paint-private": (call, tab) => tab.paint(call),
  "keep-selection": (_, tab) => {
    void tab.keeper.keepSelection();
    return true;
  },
  quote: async ({ quote }, tab) => {
    await tab.freshen();
    const { article = { text: "" }, surroundings, lang = "" } = tab.scan ?? {};
    return {
      page: tab.state(),
      lang: lang.slice(0, MAX_LANG_CHARS).toWellFormed(),
      quote: quote.start < OUTSIDE ? passageAt(article, quote) : (surroundings?.passageAt(quote) ?? null),
    };
  },
  reveal: (call, tab) => tab.paint(call),
  "go-to-comment": (call, tab) => tab.paint(call),
  "clear-summary": (_, tab) => {
    tab.marks.clearSummary();
    tab.recorder.snapshots?.moved();
    tab.sync();
  },
  "record-visit": (_, tab) => tab.recordThisVisit(),
  attend: ({ attended }, tab) => tab.attend(attended),
  resend: (_, tab) => {
    tab.recorder.forget();
    tab.sync();
  },
  "resend-thread": (_, tab) => {
    tab.thread.forget();
    tab.sync();
  },
  "refresh-frames": (_, tab) => {
    tab.frames.refresh();
    void tab.frameFields.refresh();
  },
  "window-moved": (_, tab) => {
    if (tab.settings.camera) tab.recorder.snapshots?.moved();
  },
  gaze: (gaze, tab) => tab.gazeDot.follow(gaze, tab.recorder.snapshots?.viewport),
};
