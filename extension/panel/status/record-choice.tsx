/** Signs of a private page can be wrong, so one click overrules them: for this visit, or always. */
import type { PrivateSign, Unrecorded } from "../../messages/unrecorded";
import { blockOf, recordingSite } from "../../sites/blocklist";
import { overruling } from "../../sites/private-signs";
import { parseSite } from "../../sites/site-names";
import type { Props } from "../model";

const THIS_SITE = "Always record this site";
const ALWAYS: Record<PrivateSign, string> = {
  "local-file": "Always record local files",
  loopback: "Always record localhost",
  "locked-pdf": "Always record locked PDFs",
  "sensitive-field": THIS_SITE,
  "private-pdf": THIS_SITE,
  "signed-in": THIS_SITE,
  noindex: THIS_SITE,
};

const isSign = (reason: Unrecorded): reason is PrivateSign => reason in ALWAYS;

export function RecordChoice({ model: { address = "", settings, page, save, act } }: Props) {
  const reason = page?.unrecorded;
  if (!reason) return null;
  const always = (label: string, changes: Parameters<typeof save>[0]) => (
    <button id="site-allow" class="quiet" onClick={() => save(changes)}>
      {label}
    </button>
  );
  if (isSign(reason)) {
    const changes = overruling(reason, page.address, settings);
    return (
      <div id="record-choice">
        <button id="record-visit" class="quiet" onClick={() => act({ type: "record-visit" })}>
          Record this one
        </button>
        {changes && always(ALWAYS[reason], changes)}
      </div>
    );
  }
  const isIntranet = reason === "blocked" && blockOf(address, settings) === "intranet";
  const site = isIntranet && parseSite(new URL(address).origin);
  if (!site) return null;
  return <div id="record-choice">{always(THIS_SITE, recordingSite(site, address, settings))}</div>;
}
