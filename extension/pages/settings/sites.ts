/** Where Dwellmark records: the lists of sites that the user edits, the built-in one, and the switches. */
import {
  BLOCKED_FOLDERS,
  BLOCKED_NAME_PARTS,
  BLOCKED_SITES,
  BLOCKED_SUBDOMAINS,
} from "../../sites/private-sites";
import { blockOf } from "../../sites/blocklist";
import { byId, element, showMessage } from "../../ui/dom";
import { loadSettings, saveSettings, type Settings } from "../../settings/settings";
import { parseSites, readableSite } from "../../sites/site-names";
import { say } from "../../ui/tasks";

/** Each is a setting, and the id of its form. */
const LISTS = ["chosenSites", "blockedSites", "allowedSites", "fieldSites"] as const;
type List = (typeof LISTS)[number];
/** Each is a setting, and the id of its checkbox. */
const SWITCHES = ["recordFiles", "recordLoopback", "recordLockedPdfs"] as const;

/** A cap on each list, because every open page matches its address against all of them. */
const MAX_SITES = 2000;
const MOST_NAMED = 3;

function partOf<Found extends HTMLElement>(list: List, selector: string): Found {
  return byId(list).querySelector(selector) as Found;
}

function named(entries: string[]): string {
  const shown = entries.slice(0, MOST_NAMED).map((entry) => `“${entry.slice(0, 60)}”`);
  return shown.join(", ") + (entries.length > MOST_NAMED ? ` and ${entries.length - MOST_NAMED} more` : "");
}

async function add(list: List): Promise<void> {
  const entry = partOf<HTMLTextAreaElement>(list, "textarea");
  const warn = (message: string) => showMessage(partOf(list, "[role=alert]"), message);
  const { sites, refused } = parseSites(entry.value);
  const isAllowing = list === "allowedSites" || list === "fieldSites";
  const needless = isAllowing ? sites.filter((site) => site.includes("*")) : [];
  const added = sites.filter((site) => !needless.includes(site));
  const settings = await loadSettings();
  settings[list] = [...new Set([...settings[list], ...added])];
  if (settings[list].length > MAX_SITES) return warn(`A list holds ${MAX_SITES} sites at most.`);
  entry.value = [...refused, ...needless].join(" ");
  await saveSettings({ [list]: settings[list] });
  const overruled = added.filter(
    (site) => list !== "blockedSites" && blockOf(`http://${site}`, { ...settings, chosenSitesOnly: false }),
  );
  const warnings = [
    refused.length && `Not a site: ${named(refused)}. Write one as \`example.org\` or \`*example*\`.`,
    needless.length &&
      `A pattern cannot be allowed: ${named(needless)}. Give the name as it is in the address bar.`,
    overruled.length && `Added, but still blocked by another list: ${named(overruled)}.`,
  ];
  warn(warnings.filter(Boolean).join(" "));
  if (added.length) say(`Added ${named(added.map(readableSite))}.`, "good");
}

async function remove(list: List, site: string): Promise<void> {
  partOf(list, "textarea").focus();
  await saveSettings({ [list]: (await loadSettings())[list].filter((each) => each !== site) });
  say(`Removed ${named([readableSite(site)])}.`, "good");
}

function chip(list: List, site: string): HTMLElement {
  const name = readableSite(site);
  const button = Object.assign(element("button", "quiet", "×"), {
    type: "button",
    ariaLabel: `Remove ${name}`,
  });
  button.onclick = () => remove(list, site);
  return element("li", "", element("bdi", "", name), button);
}

export function showSites(settings: Settings): void {
  byId<HTMLInputElement>(settings.chosenSitesOnly ? "chosen-only" : "all-sites").checked = true;
  byId("chosenSites").hidden = !settings.chosenSitesOnly;
  for (const name of SWITCHES) byId<HTMLInputElement>(name).checked = settings[name];
  for (const list of LISTS) {
    partOf(list, "ul").replaceChildren(...settings[list].toSorted().map((site) => chip(list, site)));
  }
}

function showBuiltIn(): void {
  const groups = {
    ...BLOCKED_SITES,
    "names that begin with": BLOCKED_SUBDOMAINS.map((name) => `${name}.`),
    "names with a part like": BLOCKED_NAME_PARTS,
    "these folders of any site": BLOCKED_FOLDERS.map((name) => `/${name}`),
  };
  for (const [title, entries] of Object.entries(groups)) {
    byId("built-in").append(element("dt", "", title), element("dd", "", entries.join(", ")));
  }
}

export function bindSites(): void {
  byId("all-sites").onchange = () => saveSettings({ chosenSitesOnly: false });
  byId("chosen-only").onchange = () => saveSettings({ chosenSitesOnly: true });
  for (const name of SWITCHES) {
    const box = byId<HTMLInputElement>(name);
    box.onchange = () => saveSettings({ [name]: box.checked });
  }
  for (const list of LISTS) {
    const form = byId<HTMLFormElement>(list);
    form.onsubmit = (event) => {
      event.preventDefault();
      void add(list);
    };
    // A text area, so that a pasted column of sites keeps its lines. Spell checking may send them to a server.
    const entry = Object.assign(partOf(list, "textarea"), { spellcheck: false, maxLength: 200_000 });
    entry.onkeydown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    };
  }
  showBuiltIn();
}
