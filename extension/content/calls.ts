/** What a source does at each of the background's calls. */
import type { Handlers, SourceCalls } from "../messages/calls";
import { findEdited, findQuote } from "./anchor";
import { pageReport } from "./source";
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
    const text = tab.scan?.article.text ?? "";
    const find = mayBeEdited ? findEdited : findQuote;
    return { revision: tab.scan?.revision ?? "", spans: quotes.map((quote) => find(text, quote)) };
  },
  "paint-summary": (call, tab) => tab.paint(call),
  "paint-passages": (call, tab) => tab.paint(call),
  "paint-heat": (call, tab) => tab.paint(call),
  "paint-kept": (call, tab) => tab.paint(call),
  "keep-selection": (_, tab) => tab.keeper.keepSelection(),
  "keep-quote": ({ quote }, tab) => tab.keeper.keepQuote(quote),
  reveal: (call, tab) => tab.paint(call),
  "clear-summary": (_, tab) => {
    tab.marks.clearSummary();
    tab.recorder.reader?.moved();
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
    if (tab.settings.camera) tab.recorder.reader?.moved();
  },
  gaze: (gaze, tab) => tab.gazeDot.follow(gaze, tab.recorder.reader?.viewport),
};
