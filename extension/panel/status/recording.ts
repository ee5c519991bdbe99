/** Whether the page in front is recorded, and why. */
import { headlineOf, troubleOf } from "../../messages/trouble";
import type { Unrecorded } from "../../messages/unrecorded";
import { type Block, blockOf } from "../../sites/blocklist";
import type { Model } from "../model";

type Reason = Unrecorded | "recorded" | "unknown" | "unreadable" | "own-page";

const REASONS: Record<Reason, string> = {
  recorded: "It stays on this computer.",
  unknown: "Looking at this page…",
  off: "Dwellmark is not turned on.",
  paused: "Dwellmark is paused.",
  private: "This is a private window.",
  blocked: "Its text comes from a blocked address.",
  "own-page": "This is one of Dwellmark's own pages.",
  "sensitive-field": "It shows a password or payment field.",
  "signed-in": "It looks like the inside of an account.",
  noindex: "It asks search engines not to list it.",
  "local-file": "It is a file on this computer.",
  loopback: "It is served by this computer (localhost).",
  "locked-pdf": "This PDF is locked with a password.",
  "private-pdf": "The site sent this PDF as private, or not to be stored.",
  "no-prose": "It has too little running text to learn from.",
  unreadable: "Dwellmark has not read it.",
};

const BLOCKS: Record<Block, string> = {
  own: "You have blocked this site.",
  "built-in":
    "This looks like mail, chat, banking, health or a private account. You can allow it in Settings.",
  intranet: "This looks like an intranet.",
  "not-chosen": "This is not one of your chosen sites.",
  extension: REASONS["own-page"],
};

function reasonOf({ settings, page, ownPage, isLoading }: Model): Reason {
  if (!settings.enabled) return "off";
  if (settings.paused) return "paused";
  if (ownPage) return "own-page";
  if (page === undefined || page?.pdf?.status === "reading") return "unknown";
  if (page === null) return isLoading ? "unknown" : "unreadable";
  if (page.pdf?.status === "locked" && !settings.recordLockedPdfs) return "locked-pdf";
  if (page.pdf && page.pdf.status !== "ready") return "unreadable";
  return page.unrecorded ?? "recorded";
}

/**
 * Whether the page is recorded, as a code and a sentence. A fault's code is used if nothing else prevents it.
 */
export function recordingOf(model: Model): { reason: string; why: string } {
  const { settings, host, refusal, address = "" } = model;
  const reason = reasonOf(model);
  const fault = reason === "recorded" && (troubleOf(host) ?? refusal);
  if (fault) return { reason: fault.code, why: `${headlineOf(fault)}.` };
  const block = reason === "blocked" && blockOf(address, settings);
  return { reason, why: block ? BLOCKS[block] : REASONS[reason] };
}
