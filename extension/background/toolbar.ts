/** The toolbar button: what it shows, its menu, and the panel that it opens. */
import type { Fault } from "../messages/fault";
import type { News } from "../messages/view";
import type { Settings } from "../settings/settings";
import type { CameraStatus } from "../wire/camera";
import { badgeOf } from "./badge";

const DANGER = "#a3322a";
const ACCENT = "#1f5a5e";
const AMBER = "#7d5200";
const PAUSE_ITEM = "pause";
const KEEP_ITEM = "keep";

declare const browser: { sidebarAction: { open(): Promise<void> } };

interface Look {
  /** The start of the icon's file names. Each has a shape of its own, for those who cannot tell colours apart. */
  icon: "" | "tracking-" | "paused-" | "broken-";
  title: string;
}

/** Chromium cannot take a tab's own title off again, so every tab that had news is retitled with the rest. */
const newsByTab = new Map<number, string>();
let usualTitle = "Dwellmark";

/** Needs the user's gesture, so it must be called before anything is awaited. */
export function openPanel(windowId: number): Promise<void> {
  const opening = chrome.sidePanel ? chrome.sidePanel.open({ windowId }) : browser.sidebarAction.open();
  return opening.catch(() => undefined); // pop-up windows have no side panel; the page is painted all the same
}

/**
 * Chromium gives a panel the keyboard only as it opens, so an open one must go first. `sidePanel.close` is too
 * slow for that: the gesture has expired by the time it is done. This closes other windows' panels too.
 */
export function closePanelsAtOnce(): void {
  for (const enabled of [false, true]) void chrome.sidePanel?.setOptions({ enabled });
}

function lookOf({ enabled, paused }: Settings, fault?: Fault, camera?: CameraStatus): Look {
  if (!enabled) return { icon: "", title: "Dwellmark is not turned on." };
  // Ahead of a pause, during which the user may calibrate: an open camera always shows.
  if (camera?.state === "tracking") {
    return { icon: "tracking-", title: "Dwellmark: the camera is on. Press to highlight what matters." };
  }
  if (paused) return { icon: "paused-", title: "Dwellmark is paused. Nothing is recorded." };
  if (fault) return { icon: "broken-", title: "Dwellmark is not working. Press to see why." };
  if (camera?.state === "broken") {
    return { icon: "broken-", title: "Dwellmark: the camera is not working. Press to see why." };
  }
  return { icon: "", title: "Dwellmark: the camera is off. Press to highlight what matters." };
}

export function showState(settings: Settings, fault?: Fault, camera?: CameraStatus): void {
  const { icon, title } = lookOf(settings, fault, camera);
  void chrome.action.setIcon({ path: { 16: `icons/${icon}16.png`, 32: `icons/${icon}32.png` } });
  void chrome.action.setTitle({ title });
  usualTitle = title;
  for (const tabId of newsByTab.keys()) retitle(tabId);
  void chrome.action.setBadgeBackgroundColor({ color: DANGER });
  void chrome.action.setBadgeText({ text: fault ? "!" : "" });
  void chrome.contextMenus.update(PAUSE_ITEM, {
    title: settings.paused ? "Resume Dwellmark" : "Pause Dwellmark",
    enabled: settings.enabled,
  });
  void chrome.contextMenus.update(KEEP_ITEM, { visible: settings.enabled });
}

export function showNews(tabId: number, news: News): void {
  const { count, words } = badgeOf(news);
  const isClosed = () => newsByTab.delete(tabId);
  // Null brings back the badge that all tabs share.
  chrome.action.setBadgeText({ tabId, text: (count ? String(count) : null) as string }).catch(isClosed);
  if (!count && !newsByTab.has(tabId)) return;
  const color = news.passedOver ? AMBER : count ? ACCENT : DANGER;
  chrome.action.setBadgeBackgroundColor({ tabId, color }).catch(isClosed);
  newsByTab.set(tabId, words);
  retitle(tabId);
}

function retitle(tabId: number): void {
  const news = newsByTab.get(tabId);
  const title = news ? `${usualTitle}\n${news}` : usualTitle;
  chrome.action.setTitle({ tabId, title }).catch(() => newsByTab.delete(tabId));
}

export function offerMenus(togglePause: () => void, keepSelection: (tab: number) => void): void {
  // The items outlive the background, so they may be there already.
  const ignoreDuplicate = () => void chrome.runtime.lastError;
  const { create, onClicked } = chrome.contextMenus;
  create({ id: PAUSE_ITEM, title: "Pause Dwellmark", contexts: ["action"] }, ignoreDuplicate);
  create({ id: KEEP_ITEM, title: "Keep in Dwellmark", contexts: ["selection"] }, ignoreDuplicate);
  onClicked.addListener(({ menuItemId }, tab) => {
    if (menuItemId === PAUSE_ITEM) togglePause();
    else if (tab?.id !== undefined) keepSelection(tab.id);
  });
}
