/** The toolbar button: what it shows, its menu, and the panel that it opens. */
import type { News } from "../messages/view";
import type { Settings } from "../settings/settings";
import { badgeOf, type Look } from "./badge";

const DANGER = "#a3322a";
const ACCENT = "#1f5a5e";
const AMBER = "#7d5200";
const PAUSE_ITEM = "pause";
const KEEP_ITEM = "keep";

declare const browser: { sidebarAction: { open(): Promise<void> } };

/**
 * Every tab that has had news. Chromium cannot reset a tab's own title, so these are redrawn on each change.
 */
const newsByTab = new Map<number, News>();
let look: Look = { icon: "", title: "Dwellmark", isAlarmed: false };

/** Opens the side panel. That needs a user gesture, so call it before anything is awaited. */
export function openPanel(windowId: number): Promise<void> {
  const opening = chrome.sidePanel ? chrome.sidePanel.open({ windowId }) : browser.sidebarAction.open();
  return opening.catch(() => undefined); // pop-up windows have no side panel; the page is painted all the same
}

/**
 * Closes the side panel in every window. Chromium focuses a panel only as it opens, so an open one must be
 * closed first, and `sidePanel.close` is too slow: the user gesture expires before it is done.
 */
export function closePanelsAtOnce(): void {
  for (const enabled of [false, true]) void chrome.sidePanel?.setOptions({ enabled });
}

export function showState(settings: Settings, newLook: Look): void {
  const { icon, title, isAlarmed } = (look = newLook);
  void chrome.action.setIcon({ path: { 16: `icons/${icon}16.png`, 32: `icons/${icon}32.png` } });
  void chrome.action.setTitle({ title });
  void chrome.action.setBadgeBackgroundColor({ color: DANGER });
  void chrome.action.setBadgeText({ text: isAlarmed ? "!" : "" });
  for (const [tabId, news] of newsByTab) showNews(tabId, news);
  void chrome.contextMenus.update(PAUSE_ITEM, {
    title: settings.paused ? "Resume Dwellmark" : "Pause Dwellmark",
    enabled: settings.enabled,
  });
  void chrome.contextMenus.update(KEEP_ITEM, { visible: settings.enabled });
}

export function showNews(tabId: number, news: News): void {
  const { count, words } = badgeOf(news);
  const showsCount = count > 0 && !look.isAlarmed;
  const isClosed = () => newsByTab.delete(tabId);
  // Null brings back the badge that all tabs share.
  chrome.action.setBadgeText({ tabId, text: (showsCount ? String(count) : null) as string }).catch(isClosed);
  if (!count && !newsByTab.has(tabId)) return;
  newsByTab.set(tabId, news);
  const color = !showsCount ? DANGER : news.passedOver ? AMBER : ACCENT;
  chrome.action.setBadgeBackgroundColor({ tabId, color }).catch(isClosed);
  chrome.action
    .setTitle({ tabId, title: showsCount ? `${look.title}\n${words}` : look.title })
    .catch(isClosed);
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
