/** What the panel says in place of a summary, and the one thing that the user can do about it. */
import { byId, withCommands } from "../common/dom";
import type { Fault, FaultCode } from "../common/host-error";
import { type Model, toggleSummary } from "./model";

interface Situation {
  name: string;
  title: string;
  text: string;
  action?: { label: string; run(model: Model): Promise<unknown> };
}

const summarize = ({ tab }: Model) => toggleSummary(tab);

const OFF: Situation = {
  name: "off",
  title: "Dwellmark is not on",
  text: "It reads no page until you have seen what it records and turned it on.",
  action: { label: "Open the welcome page", run: () => chrome.tabs.create({ url: "welcome.html" }) },
};
const LOADING: Situation = { name: "loading", title: "Reading the page…", text: "" };
const IDLE: Situation = {
  name: "idle",
  title: "Nothing is highlighted",
  text: "Press the toolbar button to mark what matters to you on this page, and again to clear it.",
  action: { label: "Highlight this page", run: summarize },
};
const NO_TEXT: Situation = {
  name: "no-text",
  title: "Too little text to summarise",
  text: "Dwellmark found no article on this page. If it was still loading, try again.",
  action: { label: "Try again", run: summarize },
};
const PDF: Situation = {
  name: "pdf",
  title: "PDFs cannot be marked",
  text: "The browser keeps extensions out of its PDF viewer. Open the document's web version, if it has one.",
};
const CLOSED_PAGE: Situation = {
  name: "unreadable",
  title: "This page cannot be read",
  text:
    "The browser keeps extensions out of its own pages and its store, so try an article on the web. " +
    "For a file on this computer, allow access to file URLs in Dwellmark's details on the extensions page.",
};
const OUT_OF_REACH: Situation = {
  name: "unreadable",
  title: "This page cannot be read",
  text: "Reload it. If that does not help, the browser does not let Dwellmark onto this site.",
};

const FAULT_TITLES: Partial<Record<FaultCode, string>> = {
  host_missing: "One more step to set up",
  host_stopped: "The host program stopped",
  host_silent: "The host program is stuck",
  protocol_mismatch: "The update is not finished",
  too_large: "This page is too long",
};

function failure({ code, message }: Fault): Situation {
  const title = FAULT_TITLES[code] ?? "The summary failed";
  return { name: code, title, text: message, action: { label: "Try again", run: summarize } };
}

function situationOf({ settings, page, summary, host, url = "", isLoading }: Model): Situation | undefined {
  if (!settings.enabled) return OFF;
  if (summary.status === "loading") return LOADING;
  if (summary.status === "ready" && summary.summary.picks.length) return undefined;
  // A viewer's page either has no content script or has no text.
  if (/^[^?#]*\.pdf([?#]|$)/i.test(url) && page?.unrecorded !== null) return PDF;
  if (!page && isLoading) return LOADING;
  if (!page) return url.startsWith("http") ? OUT_OF_REACH : CLOSED_PAGE;
  if (summary.status === "failed") return failure(summary.fault);
  if (host.fault) return failure(host.fault);
  return summary.status === "ready" ? NO_TEXT : IDLE;
}

let shown: Situation | undefined;

export function showSituation(model: Model): void {
  const situation = situationOf(model);
  const button = byId("situation-action");
  button.onclick = () => situation?.action?.run(model);
  // Writing the same words again would have a screen reader repeat them.
  if (situation?.title === shown?.title && situation?.text === shown?.text) return;
  shown = situation;
  byId("situation").hidden = !situation;
  byId("situation").dataset.name = situation?.name ?? "";
  byId("situation-title").textContent = situation?.title ?? "";
  byId("situation-text").replaceChildren(...withCommands(situation?.text ?? ""));
  button.hidden = !situation?.action;
  button.textContent = situation?.action?.label ?? "";
}
