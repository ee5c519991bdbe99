import { useLayoutEffect, useState } from "preact/hooks";

import { callBackground, follow } from "../messages/send";
import type { TabView } from "../messages/view";
import { browserViewOf } from "../sites/browser-view";
import { canOpenReader, shownAddress } from "../sites/reader-address";
import type { Session } from "./model";

/** The session of the window's active tab. The last one stays until the next arrives, so nothing blinks. */
export function useTabSession(): Session | undefined {
  const active = useActiveTab();
  const [pushed, setPushed] = useState<{ tab: number; view: TabView }>();
  useLayoutEffect(() => {
    const tab = active?.id;
    if (tab === undefined) return;
    const following = new AbortController();
    follow(`view:${tab}`, (view) => setPushed({ tab, view }), following.signal);
    return () => following.abort();
  }, [active?.id]);

  if (!pushed) return undefined;
  const { tab, view } = pushed;
  const address = view.page?.address ?? (active?.url && shownAddress(active.url));
  return {
    ...view,
    tab,
    visit: `${tab} ${view.page?.visit}`,
    title: view.page?.title ?? "",
    address,
    ownPage: address?.startsWith(chrome.runtime.getURL("")) ? new URL(address).pathname.slice(1) : undefined,
    canOpenReader: active !== undefined && canOpenReader(active),
    browserView: active && browserViewOf(active),
    act: (action) => void callBackground({ type: "act", tab, action }),
    keep: (quote) => callBackground({ type: "keep-pick", tab, quote }),
    rate: (quote, rating) => callBackground({ type: "rate", tab, quote, rating }),
  };
}

/**
 * The active tab. Without the "tabs" permission our own pages have no `url`, so `getContexts` supplies it.
 */
async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  const [[tab], ours] = await Promise.all([
    chrome.tabs.query({ active: true, currentWindow: true }),
    chrome.runtime.getContexts({ contextTypes: ["TAB"] }),
  ]);
  return tab && { ...tab, url: tab.url ?? ours.find(({ tabId }) => tabId === tab.id)?.documentUrl };
}

function useActiveTab(): chrome.tabs.Tab | undefined {
  const [active, setActive] = useState<chrome.tabs.Tab>();
  useLayoutEffect(() => {
    const look = () => void activeTab().then(setActive);
    const onUpdated = (_id: number, change: chrome.tabs.OnUpdatedInfo, tab: chrome.tabs.Tab) => {
      if (tab.active && (change.status ?? change.url ?? change.title ?? change.favIconUrl)) look();
    };
    look();
    chrome.tabs.onActivated.addListener(look);
    chrome.tabs.onUpdated.addListener(onUpdated);
    return () => {
      chrome.tabs.onActivated.removeListener(look);
      chrome.tabs.onUpdated.removeListener(onUpdated);
    };
  }, []);
  return active;
}
