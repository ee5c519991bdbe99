/** Where Dwellmark records. */
import {
  BLOCKED_FOLDERS,
  BLOCKED_NAME_PARTS,
  BLOCKED_SITES,
  BLOCKED_SUBDOMAINS,
} from "../../sites/private-sites";
import { Card } from "../../ui/page";
import { changeSettings, settings } from "../../ui/state/settings";
import { SiteList } from "./site-list";
import { Switch } from "./switch";

const BUILT_IN = {
  ...BLOCKED_SITES,
  "names that begin with": BLOCKED_SUBDOMAINS.map((name) => `${name}.`),
  "names with a part like": BLOCKED_NAME_PARTS,
  "these folders of any site": BLOCKED_FOLDERS.map((name) => `/${name}`),
};

function Exceptions() {
  const { allowedSites, fieldSites, recordFiles, recordLoopback, recordLockedPdfs } = settings.value;
  const count = [...allowedSites, ...fieldSites, recordFiles, recordLoopback, recordLockedPdfs].filter(
    Boolean,
  ).length;
  return (
    <details id="exceptions">
      <summary>Record some private pages too{count > 0 && ` (${count} allowed)`}</summary>
      <SiteList
        list="allowedSites"
        title="Allowed although they look private"
        action="Allow"
        example="worldbank.org"
      >
        Such as an intranet, a site where you are signed in, or one blocked by mistake. Subdomains are not
        included.
      </SiteList>
      <SiteList
        list="fieldSites"
        title="Allowed although they show a password or payment field"
        action="Allow"
        example="forum.example.org"
      >
        What you type is never recorded.
      </SiteList>
      <h3 id="also-title">Also record</h3>
      <fieldset aria-labelledby="also-title">
        <Switch name="recordFiles">Files on this computer</Switch>
        <Switch name="recordLoopback">Pages served by this computer (localhost)</Switch>
        <Switch name="recordLockedPdfs">PDFs that are locked with a password</Switch>
      </fieldset>
    </details>
  );
}

export function Sites() {
  const where = (id: string, chosenSitesOnly: boolean, label: string) => (
    <label>
      <input
        id={id}
        type="radio"
        name="where"
        checked={settings.value.chosenSitesOnly === chosenSitesOnly}
        onChange={() => void changeSettings({ chosenSitesOnly })}
      />{" "}
      {label}
    </label>
  );
  return (
    <Card name="sites" title="Sites">
      <fieldset>
        <legend class="visually-hidden">Where to record</legend>
        {where("all-sites", false, "Record on any site that is not blocked")}
        {where("chosen-only", true, "Record on chosen sites only")}
      </fieldset>
      <p class="muted small">
        Private windows are never recorded. Webmail, banks and pages that look private are left out too, but
        no list is complete: block your own bank to be sure.
      </p>
      {settings.value.chosenSitesOnly && (
        <SiteList list="chosenSites" title="Chosen sites" action="Choose">
          No other site is recorded.
        </SiteList>
      )}
      <SiteList list="blockedSites" title="Sites you have blocked" action="Block">
        A site, a part such as <code>example.org/inbox</code>, or a pattern such as <code>*bank*</code>.
        Blocking does not <a href="#forget">forget</a> what you have already read.
      </SiteList>
      <details>
        <summary>See what is blocked from the start</summary>
        <dl id="built-in" class="small">
          {Object.entries(BUILT_IN).map(([title, entries]) => (
            <>
              <dt>{title}</dt>
              <dd>{entries.join(", ")}</dd>
            </>
          ))}
        </dl>
      </details>
      <Exceptions />
    </Card>
  );
}
