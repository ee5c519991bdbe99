/**
 * Permission checks. A content script runs inside a site's process, so its claims are checked and not
 * trusted.
 */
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

/** A source that has made a call, as identified by the browser and not by the message. */
export interface Caller {
  tab: number;
  sender: Sender;
  settings: Settings;
}

export function isOwnPage(sender: Sender): boolean {
  return sender.url?.startsWith(chrome.runtime.getURL("")) ?? false;
}

type VouchedTab = Pick<chrome.tabs.Tab, "id" | "incognito" | "url">;

/** Whether the page may be read without a request. `addresses` are its other URLs, which must pass too. */
function mayRead(tab: VouchedTab, addresses: (string | undefined)[], settings: Settings): boolean {
  if (!settings.enabled || settings.paused || tab.incognito) return false;
  return [tab.url, ...addresses].every((url) => url === undefined || !isBlocked(shownAddress(url), settings));
}

/** Whether the address has a sign of a private page. Signs in the markup are left to the content script. */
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

/**
 * Whether the caller's page may be read. Enough for data that returns to its script and never reaches the
 * host.
 */
export function mayReadCaller({ sender, settings }: Caller): boolean {
  return sender.tab !== undefined && mayRead(sender.tab, [sender.url], settings);
}

/** Whether the caller's page may be recorded. `claimed` is an address that the source gives for itself. */
export function mayRecordCaller({ sender, settings }: Caller, claimed?: string): boolean {
  return mayRecord(sender.tab, [sender.url, claimed], settings);
}
