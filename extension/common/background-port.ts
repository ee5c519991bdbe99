const RECONNECT_MS = 250;

/** Hears what the background posts to ports of this name until `signal` aborts, across its restarts. */
export function listenToBackground<Message>(
  name: string,
  listener: (message: Message) => void,
  signal?: AbortSignal,
): void {
  let port: chrome.runtime.Port | undefined;
  const connect = () => {
    if (signal?.aborted) return;
    port = chrome.runtime.connect({ name });
    port.onMessage.addListener(listener);
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // unread, it is logged as an error
      setTimeout(connect, RECONNECT_MS);
    });
  };
  connect();
  signal?.addEventListener("abort", () => port?.disconnect());
}
