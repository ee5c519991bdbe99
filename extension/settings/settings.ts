/** The user's choices, kept in chrome.storage.local under one key each. */
import type { SalienceMethod } from "../wire/salience";
import type { SummaryMethod, Unit } from "../wire/summary";

/** How the spots that commenters reacted to show in a page: tint and marks, marks only, on request only, or not at all. */
export type SpotDisplay = "tint" | "marks" | "request" | "off";

export interface Settings {
  /** "Turn on" was pressed. Until then nothing is sent to the host. */
  enabled: boolean;
  /** Nothing is recorded or sent unasked, and the camera is released. */
  paused: boolean;
  camera: boolean;
  /** A dot in the page shows where the tracker places the gaze. */
  gazeDot: boolean;
  /** Never recorded, besides the built-in list: "example.org" or "example.org/inbox". */
  blockedSites: string[];
  /** Recorded although the built-in list catches them, or they look private in another way than by a field. */
  allowedSites: string[];
  /** Recorded even while they show a password or payment field. */
  fieldSites: string[];
  /** Files on this computer, opened in the browser or the PDF reader, count as any other page. */
  recordFiles: boolean;
  /** PDFs that ask for a password count as any other. */
  recordLockedPdfs: boolean;
  /** Pages at `localhost` and loopback addresses count as any other site's. */
  recordLoopback: boolean;
  /** Every site outside `chosenSites` counts as blocked. */
  chosenSitesOnly: boolean;
  chosenSites: string[];
  /** The share of an article's words to pick. Null, until the user sets a length, gives the key points. */
  ratio: number | null;
  /** The personal share of the summary. Null lets the host choose. */
  kappa: number | null;
  unit: Unit;
  summaryMethod: SummaryMethod;
  salienceMethod: SalienceMethod;
  /**
   * How spots are shown. This key and the next say "passage" because users' settings are stored under them.
   */
  passageDisplay: SpotDisplay;
  /** Exceptions to `passageDisplay`, by `siteOf`. */
  passageDisplayBySite: Record<string, SpotDisplay>;
  /** Nothing is painted on any page. */
  panelOnly: boolean;
  /** Kept passages are painted on return, unasked. A site can then tell that there are some, but not which. */
  showKept: boolean;
  /** A Keep button shows under a selection. */
  offerKeep: boolean;
  /** Whether to store titles and key points, as chosen on the welcome page. Null once the host has been told. */
  pendingKeyPoints: boolean | null;
}

export const DEFAULT_SETTINGS: Settings = {
  enabled: false,
  paused: false,
  camera: false,
  gazeDot: false,
  blockedSites: [],
  allowedSites: [],
  fieldSites: [],
  recordFiles: false,
  recordLockedPdfs: false,
  recordLoopback: false,
  chosenSitesOnly: false,
  chosenSites: [],
  ratio: null,
  kappa: null,
  unit: "sentence",
  summaryMethod: "default",
  salienceMethod: "default",
  passageDisplay: "tint",
  passageDisplayBySite: {},
  panelOnly: false,
  showKept: false,
  offerKeep: true,
  pendingKeyPoints: null,
};

/** Empty for an address that is not on the web. */
export function siteOf(url = ""): string {
  return url.startsWith("http") ? (URL.parse(url)?.hostname.replace(/^www\./, "") ?? "") : "";
}

export function siteDisplayAt(url: string | undefined, settings: Settings): SpotDisplay | undefined {
  const [sites, site] = [settings.passageDisplayBySite, siteOf(url)];
  return Object.hasOwn(sites, site) ? sites[site] : undefined;
}

export function spotDisplayAt(url: string | undefined, settings: Settings): SpotDisplay {
  return siteDisplayAt(url, settings) ?? settings.passageDisplay;
}

export function loadSettings(): Promise<Settings> {
  return chrome.storage.local.get<Settings>({ ...DEFAULT_SETTINGS });
}

export function saveSettings(changes: Partial<Settings>): Promise<void> {
  return chrome.storage.local.set(changes);
}

export function onSettingsChange(listener: (settings: Settings) => void, signal?: AbortSignal): void {
  const reload = () => void loadSettings().then(listener);
  chrome.storage.local.onChanged.addListener(reload);
  signal?.addEventListener("abort", () => chrome.storage.local.onChanged.removeListener(reload));
}
