/** Whether this page is recorded, and why. */
import { byId, element } from "../common/dom";
import type { Unrecorded } from "../common/tab-messages";
import type { Model } from "./model";

type Reason = Unrecorded | "recorded" | "unreadable" | "no-host" | "pdf";

const REASONS: Record<Reason, string> = {
  recorded: "It joins your profile, on this computer.",
  off: "Dwellmark is not turned on.",
  private: "This is a private window.",
  blocked: "This site is on the blocklist, with webmail, chat, banking and health portals.",
  "sensitive-field": "This page shows a password or payment field.",
  "no-prose": "This page has no article to learn from.",
  unreadable: "Dwellmark cannot see this page.",
  pdf: "A PDF adds nothing to your profile.",
  "no-host": "The host program is not running.",
};

function reasonOf({ settings, page, host, isPdf }: Model): Reason {
  if (!settings.enabled) return "off";
  if (isPdf) return "pdf";
  if (!page) return "unreadable";
  return page.unrecorded ?? (host.fault ? "no-host" : "recorded");
}

export function showRecording(model: Model): void {
  const reason = reasonOf(model);
  const verdict = element("strong", "", reason === "recorded" ? "Recorded." : "Not recorded.");
  byId("recording").dataset.reason = reason;
  byId("recording").replaceChildren(verdict, ` ${REASONS[reason]}`);
}
