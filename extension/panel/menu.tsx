/** The settings that are seldom changed, and the ways to the rest of Dwellmark. */
import { useState } from "preact/hooks";

import { type SpotDisplay, siteDisplayAt, siteOf } from "../settings/settings";
import type { Props } from "./model";
import { IconButton } from "../ui/icons";
import { Check, Choice, Slider } from "./parts";
import { pickPdf } from "../ui/pdf-choice";
import { Setup } from "./status/setup";

const OUR_METHOD = "Dwellmark's method";
const DISPLAYS: Record<SpotDisplay, string> = {
  tint: "Tint and marks",
  marks: "Marks only",
  request: "On request only",
  off: "Off",
};

export function Menu({ model, view }: Props & { view: string }) {
  const { settings, save } = model;
  const [isChecking, setChecking] = useState(false);
  return (
    <>
      <IconButton id="menu-button" icon="menu" label="Menu" popovertarget="menu" />
      <div id="menu" popover="auto">
        {settings.enabled && (
          <section class="stack" aria-label="Options">
            {view === "comments" ? <CommentOptions model={model} /> : <SummaryOptions model={model} />}
            <Check id="offer-keep" value={settings.offerKeep} set={(offerKeep) => save({ offerKeep })}>
              Offer to keep what I select
            </Check>
            <Check id="panel-only" value={settings.panelOnly} set={(panelOnly) => save({ panelOnly })}>
              Panel only: paint nothing on pages
            </Check>
          </section>
        )}
        <nav
          aria-label="More of Dwellmark"
          onClick={({ currentTarget }) => currentTarget.parentElement?.hidePopover()}
        >
          <a class="button quiet" href="profile.html" target="_blank">
            Your profile
          </a>
          {settings.enabled && model.canOpenReader && (
            <button id="choose-pdf" class="quiet" onClick={pickPdf}>
              Open a PDF
            </button>
          )}
          <a class="button quiet" href="settings.html" target="_blank">
            Settings
          </a>
          <button id="check-setup" class="quiet" onClick={() => setChecking(true)}>
            Check set-up
          </button>
          <a class="button quiet" href="welcome.html" target="_blank">
            Privacy and turning off
          </a>
        </nav>
      </div>
      {isChecking && <Setup onClose={() => setChecking(false)} />}
    </>
  );
}

function SummaryOptions({ model }: Props) {
  const { settings, save, summary } = model;
  // While it is automatic, the slider shows what the host chose.
  const kappa = settings.kappa ?? (summary.status === "ready" ? summary.summary.kappa : 0.5);
  return (
    <>
      <Slider
        model={model}
        setting="kappa"
        label="Personal"
        value={kappa}
        range={{ min: 0, max: 1, step: 0.05 }}
      />
      <Check
        id="kappa-auto"
        value={settings.kappa === null}
        set={(isAuto) => save({ kappa: isAuto ? null : kappa })}
      >
        Automatic, from your ratings
      </Check>
    </>
  );
}

function CommentOptions({ model: { settings, save, page, address } }: Props) {
  // No per-site choice in a private window, since that would store the site's name.
  const site = page?.unrecorded === "private" ? "" : siteOf(address);
  const setHere = (display: SpotDisplay | "") => {
    const sites = Object.entries(settings.passageDisplayBySite).filter(([name]) => name !== site);
    if (display) sites.push([site, display]);
    save({ passageDisplayBySite: Object.fromEntries(sites) });
  };
  return (
    <>
      <p class="muted">The blue on what commenters reacted to</p>
      <Choice
        id="display-all"
        options={DISPLAYS}
        value={settings.passageDisplay}
        set={(passageDisplay) => save({ passageDisplay })}
      >
        All sites
      </Choice>
      {site && (
        <Choice<SpotDisplay | "">
          id="display-site"
          options={{ "": "Same as all sites", ...DISPLAYS }}
          value={siteDisplayAt(address, settings) ?? ""}
          set={setHere}
        >
          This site
        </Choice>
      )}
      <Choice
        id="salience-method"
        options={{ default: OUR_METHOD, paper: "Delort's paper" }}
        value={settings.salienceMethod}
        set={(salienceMethod) => save({ salienceMethod })}
      >
        Method
      </Choice>
    </>
  );
}
