/** Wires the background together. Listeners are added at once, so that their events can wake it. */
import { loadSettings, saveSettings, type Settings } from "../settings/settings";
import { SITE_RULES } from "../sites/blocklist";
import { shownAddress } from "../sites/reader-address";
import { dropAllowedPages, restoreAllowedPages } from "./allowed-pages";
import { attendedTab, followAttendedTab } from "./attended-tab";
import { lookOf } from "./badge";
import { answerCalls } from "./calls";
import { Camera } from "./camera";
import { FeedPorts } from "./feeds";
import { giveFirefoxKeys } from "./firefox-keys";
import type { WithSettings } from "./gates";
import { Host } from "./host/host";
import { keepSelection } from "./keep-selection";
import { handOverKeyPointsChoice } from "./key-points-choice";
import { Sessions } from "./sessions";
import { command, injectIntoOpenTabs } from "./sources";
import { Threads } from "./threads";
import { closePanelsAtOnce, offerMenus, openPanel, showState } from "./toolbar";

const host = new Host();

let lastTurn: Promise<unknown> = Promise.allSettled([restoreAllowedPages(), host.restoreFaults()]);
/** The settings as last read. They may be stale, so no permission check uses them. */
let lastSettings: Settings | undefined;

const withSettings: WithSettings = (task) => {
  const turn = lastTurn.then(loadSettings);
  lastTurn = turn.catch(() => undefined);
  return turn.then((settings) => {
    lastSettings = settings;
    host.configure(settings);
    camera.configure(settings);
    return task(settings);
  });
};

const sessions = new Sessions(host, withSettings);
const threads = new Threads(host);
const camera = new Camera(host);

const feeds = new FeedPorts(({ name, signal }) => {
  if (name === "host-messages" && camera.status) feeds.post(name, camera.status);
  if (name === "host-health") feeds.update(name, host.health);
  if (name.startsWith("view:")) void watch(tabOfFeed(name), signal);
});

function tabOfFeed(name: string): number {
  return Number(name.slice("view:".length));
}

async function watch(tab: number, signal: AbortSignal): Promise<void> {
  // Open the session first, or the `loaded` event could be missed and the tab would seem to load for ever.
  await withSettings((settings) => sessions.open(tab, settings));
  const details = await chrome.tabs.get(tab).catch(() => undefined);
  if (!details) return sessions.close(tab);
  if (signal.aborted) return;
  if (details.status === "loading") sessions.tell(tab, { type: "loading" });
  sessions.tell(tab, { type: "watched", change: 1 });
  signal.addEventListener("abort", () => sessions.tell(tab, { type: "watched", change: -1 }));
}

async function resumeReading(): Promise<void> {
  const tab = await attendedTab();
  if (tab !== undefined) await sessions.askResend(tab);
}

function pushView(tab: number): void {
  feeds.update(`view:${tab}`, sessions.view(tab));
}

function showOnToolbar(): void {
  void withSettings((settings) => showState(settings, lookOf(settings, host.health, camera.status?.state)));
}

function togglePause(): void {
  void withSettings(({ enabled, paused }) => (enabled ? saveSettings({ paused: !paused }) : undefined));
}

async function offerBox(tab: number, windowId: number): Promise<void> {
  if (feeds.names.includes(`view:${tab}`)) closePanelsAtOnce();
  // Wait for the new panel, or the one that is closing would take the request.
  await openPanel(windowId);
  await withSettings((settings) =>
    sessions.open(tab, settings).tell(tab, { type: "want-box", isWanted: true }),
  );
}

chrome.action.onClicked.addListener(({ id, windowId }) => {
  if (id === undefined) return;
  const wasPainted = sessions.isPainted(id);
  const press = (settings: Settings) => sessions.open(id, settings).tell(id, { type: "press" });
  // Press before opening the panel, since every message waits while the browser opens it.
  if (lastSettings?.enabled) press(lastSettings);
  else void withSettings(press);
  if (!wasPainted) void openPanel(windowId);
});

chrome.commands.onCommand.addListener((name, tab) => {
  const direction = name === "next-highlight" ? "next" : "previous";
  if (name === "toggle-pause") return togglePause();
  if (tab?.id === undefined) return;
  if (name === "keep-selection") void keepSelection(tab.id);
  else if (name === "ask") void offerBox(tab.id, tab.windowId);
  else sessions.tell(tab.id, { type: "step", direction });
});

chrome.idle.onStateChanged.addListener((state) => {
  camera.isScreenLocked = state === "locked";
  void withSettings(() => undefined);
});

// A page gets no event when its window moves. Firefox lacks this one too, so there the next snapshot notices.
(chrome.windows as Partial<typeof chrome.windows>).onBoundsChanged?.addListener(() => {
  if (camera.readingTab !== undefined) void command(camera.readingTab, { type: "window-moved" });
});

chrome.tabs.onUpdated.addListener((tab, { status, url, title }) => {
  // Told synchronously, so that a press that follows is not applied to the old page.
  if (status === "loading") sessions.tell(tab, { type: "loading" });
  if (url) void withSettings(() => sessions.tell(tab, { type: "address", url: shownAddress(url) }));
  if (title) sessions.tell(tab, { type: "retitled" });
  if (status === "complete") sessions.tell(tab, { type: "loaded" });
});

chrome.tabs.onRemoved.addListener((tab) => {
  void withSettings(() => {
    sessions.close(tab);
    dropAllowedPages(tab);
  });
});

chrome.storage.local.onChanged.addListener((changes) => {
  void withSettings((settings) => {
    sessions.tellAll({ type: "settings", settings });
    if (SITE_RULES.some((name) => name in changes)) void threads.drop();
    if ("enabled" in changes || "paused" in changes) showOnToolbar();
    if ("pendingKeyPoints" in changes) void handOverKeyPointsChoice(host, settings);
  });
});

chrome.runtime.onInstalled.addListener(({ reason }) => {
  void giveFirefoxKeys();
  void withSettings(async ({ enabled }) => {
    if (reason === "install" && !enabled) await chrome.tabs.create({ url: "welcome.html" });
  });
});

sessions.changed.listen(pushView);
// For the welcome page, which offers the camera only after a first success.
sessions.highlighted.listen(() => void chrome.storage.session.set({ highlightedAt: Date.now() }));
threads.changed.listen(() => sessions.tellAll({ type: "threads-changed" }));
host.connected.listen(() => void resumeReading());
host.connected.listen(() => void withSettings((settings) => handOverKeyPointsChoice(host, settings)));
host.healthChanged.listen(() => {
  showOnToolbar();
  feeds.update("host-health", host.health);
  for (const name of feeds.names) if (name.startsWith("view:")) pushView(tabOfFeed(name));
});
host.messages.listen((message) => message.type !== "gaze" && feeds.post("host-messages", message));
camera.changed.listen(showOnToolbar);
// The browser forgets the icon when it quits, and a pause outlasts that.
chrome.runtime.onStartup.addListener(showOnToolbar);

answerCalls({ host, sessions, threads, camera }, withSettings);
offerMenus(togglePause, (tab) => void keepSelection(tab));
showOnToolbar();
followAttendedTab();
void injectIntoOpenTabs();
