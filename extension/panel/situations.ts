/** What the panel says in place of a summary, and the one thing that the user can do about it. */
import type { Fault } from "../messages/fault";
import type { PdfState } from "../messages/tab";
import { headlineOf } from "../messages/trouble";
import { isFirefox } from "../sites/reader-address";
import { listedSummary, type Model } from "./model";

export interface Situation {
  name: string;
  title: string;
  text: string;
  action?: { label: string; run(model: Model): unknown };
}

declare const browser: { tabs: { toggleReaderMode(tab: number): Promise<void> } };

const summarize = ({ act }: Model) => act({ type: "press" });

const OFF: Situation = {
  name: "off",
  title: "Dwellmark is not on",
  text: "It reads no page until you have seen what it records and turned it on.",
  action: { label: "Open the welcome page", run: () => chrome.tabs.create({ url: "welcome.html" }) },
};
const OFF_AT_WELCOME: Situation = {
  ...OFF,
  text: "Press “Turn on” in this page, and the button works on the example and on any article.",
  action: undefined,
};
const EXAMPLE: Situation = {
  name: "example",
  title: "Try it on the example",
  text: "Its key points are marked in the page and listed here. Nothing is learned from it.",
  action: { label: "Summarise the example", run: summarize },
};
const OWN_PAGE: Situation = {
  name: "own-page",
  title: "Nothing to summarise here",
  text: "This is one of Dwellmark's own pages. Go to an article or a PDF, and press the toolbar button.",
};
const LOADING: Situation = { name: "loading", title: "Reading the page…", text: "" };
const IDLE: Situation = {
  name: "idle",
  title: "This page stays private",
  text: "It is summarised only when you ask, on this computer, and that stores nothing.",
  action: { label: "Summarise this page", run: summarize },
};
const PAUSED: Situation = { ...IDLE, title: "Dwellmark is paused" };
const NO_ARTICLE: Situation = {
  name: "no-text",
  title: "No article found",
  text: "This page has little running text. Select the part that you want summarised, or try all of it.",
  action: { label: "Try this page anyway", run: summarize },
};
const NO_TEXT: Situation = {
  name: "no-text",
  title: "Nothing to highlight",
  text: "Dwellmark found nothing to pick on this page. If it was still loading, try again.",
  action: { label: "Try again", run: summarize },
};
const PDF: Situation = {
  name: "pdf",
  title: "Read this PDF with highlights",
  text: "It opens in Dwellmark's reader, in this tab. Back returns here.",
  action: { label: "Open in the reader", run: summarize },
};
const FIREFOX_PDF: Situation = { ...PDF, text: "It opens in Dwellmark's reader, in a tab beside this one." };
const READER_VIEW: Situation = {
  name: "reader-view",
  title: "This is Reader View",
  text: "Firefox keeps extensions out of it. Leave it to highlight this article or keep a passage.",
  action: { label: "Leave Reader View", run: ({ tab }) => browser.tabs.toggleReaderMode(tab) },
};
const PRIVATE_PDF: Situation = {
  name: "private-pdf",
  title: "No PDF reader in a private window",
  text:
    "This browser does not let extensions open their own pages here. Open the PDF in a normal window, " +
    "and pause Dwellmark first if it should not be recorded.",
};
const CLOSED_PAGE: Situation = {
  name: "unreadable",
  title: "This page cannot be read",
  text:
    "The browser keeps extensions out of its own pages and its store, so try an article on the web. " +
    "For a file on this computer, allow access to file URLs in Dwellmark's details on the extensions page.",
};
/** Mentions Reader View, since Firefox reports that only after the toolbar button or a key is pressed there. */
const FIREFOX_CLOSED: Situation = {
  ...CLOSED_PAGE,
  text:
    "Dwellmark reads articles and PDFs. Firefox keeps it out of its own pages, Mozilla's sites and Reader View. " +
    "If this is an article, leave Reader View or reload it.",
  action: { label: "Try again", run: summarize },
};
const OUT_OF_REACH: Situation = {
  name: "unreadable",
  title: "This page cannot be read",
  text: "Reload it. If that does not help, the browser does not let Dwellmark in. A PDF opens in the reader when you try again.",
  action: { label: "Try again", run: summarize },
};

export function failure(fault: Fault, title: string, retry?: (model: Model) => unknown): Situation {
  return {
    name: fault.code,
    title: headlineOf(fault, title),
    text: fault.message,
    action: retry && { label: "Try again", run: retry },
  };
}

function pdfSituation(pdf: Exclude<PdfState, { status: "ready" }>): Situation {
  switch (pdf.status) {
    case "reading":
      return { ...LOADING, title: "Reading the PDF…" };
    case "locked":
      return { name: "locked", title: "This PDF is locked", text: "Type its password in the reader." };
    case "failed":
      return { name: "bad-pdf", title: "No summary of this file", text: pdf.message };
  }
}

/** The situation, if any, that keeps Dwellmark from the page's text, whichever view is open. */
export function obstacleOf(model: Model): Situation | undefined {
  const { settings, page, summary, address: url = "", ownPage, isLoading } = model;
  if (!settings.enabled) return ownPage === "welcome.html" ? OFF_AT_WELCOME : OFF;
  if (listedSummary(model)) return undefined;
  if (ownPage && ownPage !== "welcome.html") return OWN_PAGE;
  if (page?.pdf && page.pdf.status !== "ready") return pdfSituation(page.pdf);
  if (summary.status === "loading") return LOADING;
  if (page) return undefined;
  if (isLoading || page === undefined) return LOADING;
  if (model.browserView === "reader-view") return READER_VIEW;
  if (isFirefox()) return model.browserView === "pdf" ? FIREFOX_PDF : FIREFOX_CLOSED;
  if (model.browserView === "pdf") return model.canOpenReader ? PDF : PRIVATE_PDF;
  if (url.startsWith("http") && !model.canOpenReader)
    return { ...OUT_OF_REACH, text: `Reload it. Is it a PDF? ${PRIVATE_PDF.text}` };
  return url.startsWith("http") ? OUT_OF_REACH : CLOSED_PAGE;
}

export function summarySituation(model: Model): Situation | undefined {
  const { page, summary, host, isLoading } = model;
  const obstacle = obstacleOf(model);
  if (obstacle || !page || listedSummary(model)) return obstacle;
  const fault = summary.status === "failed" ? summary.fault : host.fault;
  if (fault) return failure(fault, "The summary failed", summarize);
  if (summary.status === "ready") return NO_TEXT;
  if (model.ownPage) return EXAMPLE;
  if (page.unrecorded === "no-prose") return isLoading ? LOADING : NO_ARTICLE;
  if (page.unrecorded === "paused") return PAUSED;
  return page.unrecorded ? IDLE : LOADING;
}
