/** Connects a source's Tab to the browser's events and the background's calls. */
import type { SourceCalls } from "../messages/calls";
import { handle, receive } from "../messages/receive";
import { loadSettings, onSettingsChange } from "../settings/settings";
import { Background } from "./background";
import { CALLS } from "./calls";
import type { Source } from "./source";
import { Tab } from "./tab";

/**
 * Listens for calls at once, and answers them when the source is ready. Aborting `life` undoes everything.
 */
export function start(source: Promise<Source>, life: AbortController): Promise<Tab> {
  const { signal } = life;
  const background = new Background(() => life.abort());
  const ready = Promise.all([loadSettings(), source]).then(([settings, source]) => {
    const tab = new Tab(source, settings, background, signal);
    if (!signal.aborted) connect(tab, background, signal);
    return tab;
  });

  const stop = receive<SourceCalls>(CALLS, async (call) =>
    handle<SourceCalls, Tab>(CALLS, call, await ready),
  );
  signal.addEventListener("abort", () => background.check() && stop());
  return ready;
}

function connect(tab: Tab, background: Background, signal: AbortSignal): void {
  const askAttended = () => {
    if (document.visibilityState !== "visible") return tab.sync();
    void background.ask({ type: "get-attended" }).then((attended) => tab.attend(attended === true));
  };
  const on = (target: EventTarget | undefined, type: string, action: () => void) =>
    target?.addEventListener(type, (event) => event.isTrusted && action(), { signal });

  onSettingsChange((settings) => tab.configure(settings), signal);
  on(document, "visibilitychange", askAttended);
  on(window, "pagehide", () => tab.leave());
  on(window, "pageshow", () => {
    tab.comeBack();
    askAttended();
  });
  // Focus may only have moved to our panel or the address bar, so ask the background.
  on(window, "blur", askAttended);
  on(window, "focus", askAttended);
  on(window, "popstate", () => tab.sync());
  on((window as { navigation?: EventTarget }).navigation, "currententrychange", () => tab.sync());
  askAttended();
}
