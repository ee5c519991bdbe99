/** The toolbar button: what it shows, and the panel that it opens. */
import type { Fault } from "../common/host-error";

const DANGER = "#a3322a";

declare const browser: { sidebarAction: { open(): Promise<void> } };

/** Needs the user's gesture, so it must be called before anything is awaited. */
export function openPanel(windowId: number): void {
  const opening = chrome.sidePanel ? chrome.sidePanel.open({ windowId }) : browser.sidebarAction.open();
  opening.catch(() => undefined); // pop-up windows have no side panel; the page is painted all the same
}

export function showFault(fault: Fault | undefined): void {
  const isBroken = fault !== undefined;
  const usual = (chrome.runtime.getManifest() as chrome.runtime.ManifestV3).action?.default_title ?? "";
  void chrome.action.setBadgeBackgroundColor({ color: DANGER });
  void chrome.action.setBadgeText({ text: isBroken ? "!" : "" });
  void chrome.action.setTitle({ title: isBroken ? "Dwellmark is not working. Press to see why." : usual });
}
