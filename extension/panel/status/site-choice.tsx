/** Blocks the site in front in one action, offers to forget it, and shows the way back. */
import { useState } from "preact/hooks";

import { toFault } from "../../messages/fault";
import type { Settings } from "../../settings/settings";
import { blockOf, recordingSite, sitesCovering } from "../../sites/blocklist";
import { parseSite, readableSite } from "../../sites/site-names";
import { confirmForgetting, forget, FORGETTING_A_SITE } from "../../ui/forgetting";
import type { Props } from "../model";
import { Sentence } from "../../ui/sentence";

/** The button's label and the change that it saves. Only the settings page can lift the built-in list. */
function offerFor(url: string, site: string, settings: Settings): [string, Partial<Settings>] | undefined {
  const { blockedSites } = settings;
  switch (blockOf(url, settings)) {
    case undefined:
      return ["Block this site", { blockedSites: [...blockedSites, site] }];
    case "not-chosen":
      return ["Record this site", recordingSite(site, url, settings)];
    case "built-in":
    case "intranet":
    case "extension":
      return undefined;
    case "own": {
      const covering = sitesCovering(url, blockedSites);
      const names = covering.join() === site ? "this site" : covering.map(readableSite).join(" and ");
      return [`Unblock ${names}`, { blockedSites: blockedSites.filter((each) => !covering.includes(each)) }];
    }
  }
}

export function SiteChoice({ model: { address = "", settings, page, save } }: Props) {
  const [outcome, setOutcome] = useState<{ site: string; text: string }>();
  // Offer nothing in a private window, since that would store the site's name.
  const site =
    page && page.unrecorded !== "private" && address.startsWith("http") && parseSite(new URL(address).origin);
  const offer = site && offerFor(address, site, settings);
  if (!site || !offer) return null;

  const [label, changes] = offer;
  const toggle = () => {
    setOutcome(undefined);
    save(changes);
  };
  const forgetSite = async () => {
    const target = { scope: "site", name: site } as const;
    const agreed = await confirmForgetting(target, readableSite(site), FORGETTING_A_SITE);
    if (!agreed) return;
    setOutcome({ site, text: "Forgetting…" });
    const text = await forget(agreed, readableSite(site)).catch((error) => toFault(error).message);
    setOutcome({ site, text });
  };
  return (
    <div id="site-choice">
      <button id="site-toggle" class="quiet" onClick={toggle}>
        {label}
      </button>
      {blockOf(address, settings) === "own" && (
        <button id="site-forget" class="quiet" onClick={() => void forgetSite()}>
          Forget this site…
        </button>
      )}
      <p id="site-outcome" class="muted" role="status">
        {outcome?.site === site && <Sentence text={outcome.text} />}
      </p>
    </div>
  );
}
