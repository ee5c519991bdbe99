/** All that the panel shows, gathered from the background and kept current for the window's active tab. */
import { callBackground, listenToBackground } from "../common/background-port";
import { type PanelCall, type TabView, VIEW_CHANGES_PORT } from "../common/panel-messages";
import { loadSettings, onSettingsChange, type Settings } from "../common/settings";
import type { Pick } from "../wire/summary";

export interface Model extends TabView {
  tab: number;
  /** Missing for the browser's own pages. */
  url: string | undefined;
  isLoading: boolean;
  settings: Settings;
}

const call = <Value>(message: PanelCall) => callBackground<Value>(message);

export function toggleSummary(tab: number): Promise<void> {
  return call({ type: "toggle-summary", tab });
}

export function revealPick(tab: number, pick: Pick): Promise<void> {
  return call({ type: "reveal-pick", tab, pick });
}

async function gather(): Promise<Model | undefined> {
  const [active] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (active?.id === undefined) return undefined;
  const tab = active.id;
  const [view, settings] = await Promise.all([call<TabView>({ type: "get-view", tab }), loadSettings()]);
  return { ...view, tab, url: active.url, isLoading: active.status === "loading", settings };
}

/** Calls `show` now and after every change, until `signal` aborts. */
export function watchModel(show: (model: Model) => void, signal: AbortSignal): void {
  let latest = 0;
  let shownTab: number | undefined;
  const refresh = () => {
    const turn = ++latest;
    shownTab = undefined; // not known until the answer comes, so any tab's change counts meanwhile
    void gather().then((model) => {
      if (!model || turn !== latest) return;
      shownTab = model.tab;
      show(model);
    });
  };
  const onViewChange = (tab: number | null) => {
    if (tab === null || shownTab === undefined || tab === shownTab) refresh();
  };
  // The background greets each new listener with a change, which brings the first model.
  listenToBackground(VIEW_CHANGES_PORT, onViewChange, signal);
  onSettingsChange(refresh, signal);
  chrome.tabs.onActivated.addListener(refresh);
  signal.addEventListener("abort", () => chrome.tabs.onActivated.removeListener(refresh));
}
