/** Who may ask for what. A content script runs inside a site's process, so its word is not taken for it. */
import { isBlocked } from "../sites/blocklist";
import { isOverruled, signsOfAddress } from "../sites/private-signs";
import { openingOf, shownAddress } from "../sites/reader-address";
import type { Settings } from "../settings/settings";
import { isPageAllowed } from "./allowed-pages";

type Sender = chrome.runtime.MessageSender;

/** Starts tasks in the order of the calls, each with the settings as they are then, never a stale copy. */
export type WithSettings = <Result>(
  task: (settings: Settings) => Result | Promise<Result>,
) => Promise<Result>;

/** A source that has made a call, as the browser vouches for it. */
export interface Caller {
  tab: number;
  sender: Sender;
  settings: Settings;
}

export function isOwnPage(sender: Sender): boolean {
  return sender.url?.startsWith(chrome.runtime.getURL("")) ?? false;
}

type VouchedTab = Pick<chrome.tabs.Tab, "id" | "incognito" | "url">;

/** Whether the page may be looked into unasked. `addresses` are those that it goes by besides the tab's own. */
function mayRead(tab: VouchedTab, addresses: (string | undefined)[], settings: Settings): boolean {
  if (!settings.enabled || settings.paused || tab.incognito) return false;
  return [tab.url, ...addresses].every((url) => url === undefined || !isBlocked(shownAddress(url), settings));
}

/** By the signs that an address shows. Those in a page's markup only its content script can see. */
function looksPrivate(url: string, settings: Settings): boolean {
  const { address, signs = [] } = openingOf(url) ?? { address: url };
  return [...signsOfAddress(address), ...signs].some((sign) => !isOverruled(sign, address, settings));
}

export function mayRecord(
  tab: VouchedTab | undefined,
  addresses: (string | undefined)[],
  settings: Settings,
): boolean {
  if (!tab || !mayRead(tab, addresses, settings)) return false;
  return isPageAllowed(tab) || ![tab.url, ...addresses].some((url) => url && looksPrivate(url, settings));
}

/** For what goes back to the page's own script, and not to the host. */
export function mayReadCaller({ sender, settings }: Caller): boolean {
  return sender.tab !== undefined && mayRead(sender.tab, [sender.url], settings);
}

/** `claimed` is an address that the source gives for itself. */
export function mayRecordCaller({ sender, settings }: Caller, claimed?: string): boolean {
  return mayRecord(sender.tab, [sender.url, claimed], settings);
}
