/** The background, as the extension's own pages reach it. */
import type { Answer, Message, PageCalls } from "./calls";
import { HostError, type Outcome } from "./fault";
import type { HostReply } from "./host-messages";
import type { HostHealth, TabView } from "./view";

const RECONNECT_MS = 250;

/** What the background pushes to the pages that follow it. Each feed begins with the latest value, if any. */
export interface Feeds {
  /** Host messages that answer no request, such as `camera_status` and `profile_changed`. */
  "host-messages": HostReply;
  "host-health": HostHealth;
  /** A tab's view, by the tab's id. Following it has a recorded page summarised without a press. */
  [view: `view:${number}`]: TabView;
}

/** Rejects with a HostError if the background answers with a fault. */
export async function callBackground<Sent extends Message<PageCalls>>(
  message: Sent,
): Promise<Answer<PageCalls, Sent>> {
  const outcome = await chrome.runtime.sendMessage<Sent, Outcome<Answer<PageCalls, Sent>>>(message);
  if ("fault" in outcome) throw new HostError(outcome.fault);
  return outcome.value;
}

/** Subscribes to a feed until `signal` aborts, reconnecting when the background restarts. */
export function follow<Name extends keyof Feeds>(
  name: Name,
  listener: (message: Feeds[Name]) => void,
  signal?: AbortSignal,
): void {
  let port: chrome.runtime.Port | undefined;
  const connect = () => {
    if (signal?.aborted) return;
    port = chrome.runtime.connect({ name });
    port.onMessage.addListener(listener);
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // reading it stops the browser from logging it as unchecked
      setTimeout(connect, RECONNECT_MS);
    });
  };
  connect();
  signal?.addEventListener("abort", () => port?.disconnect());
}
