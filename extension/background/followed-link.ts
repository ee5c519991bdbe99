/** Finds where a link that the user follows ends up after its redirects, which the browser does not tell. */

const LONGEST_WAIT_MS = 10_000;

export class FollowedLinks {
  /** The last tab opened. Its `onCreated` event can arrive before the message that reports the click. */
  private lastOpened: { tab: chrome.tabs.Tab; at: number } | undefined;

  constructor() {
    chrome.tabs.onCreated.addListener((tab) => (this.lastOpened = { tab, at: Date.now() }));
  }

  /**
   * Resolves to the tab `from`, or one that it opens, at its next web address; undefined after a time-out.
   * `clickedAt` is in milliseconds since 1970.
   */
  landing(from: number, clickedAt: number): Promise<chrome.tabs.Tab | undefined> {
    const { promise, resolve } = Promise.withResolvers<chrome.tabs.Tab | undefined>();
    const { lastOpened } = this;
    const isEarly = lastOpened?.tab.openerTabId === from && lastOpened.at >= clickedAt;
    let target = isEarly ? lastOpened.tab.id : from;
    const onCreated = ({ id, openerTabId }: chrome.tabs.Tab) => {
      if (target === from && openerTabId === from) target = id;
    };
    const onUpdated = (id: number, { url }: { url?: string }, tab: chrome.tabs.Tab) => {
      if (id === target && url?.startsWith("http")) resolve(tab);
    };
    chrome.tabs.onCreated.addListener(onCreated);
    chrome.tabs.onUpdated.addListener(onUpdated);
    const timer = setTimeout(() => resolve(undefined), LONGEST_WAIT_MS);
    return promise.finally(() => {
      clearTimeout(timer);
      chrome.tabs.onCreated.removeListener(onCreated);
      chrome.tabs.onUpdated.removeListener(onUpdated);
    });
  }
}
