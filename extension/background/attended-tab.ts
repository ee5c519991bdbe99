/** Which tab the user is at: the active one of the focused window, while the screen is not locked. */
import { command } from "./sources";

/**
 * `idle.queryState` requires this threshold. Only "locked" matters here, since a user can sit still and read.
 */
const IDLE_SECONDS = 3600;

export async function attendedTab(): Promise<number | undefined> {
  const [presence, window] = await Promise.all([
    chrome.idle.queryState(IDLE_SECONDS),
    chrome.windows.getLastFocused().catch(() => undefined), // there may be no window
  ]);
  if (presence === "locked" || !window?.focused) return undefined;
  const [tab] = await chrome.tabs.query({ active: true, windowId: window.id });
  return tab?.id;
}

async function announce(): Promise<void> {
  // Kept in session storage, since the background may have been stopped since the last change.
  const { attended: before } = await chrome.storage.session.get<{ attended?: number | null }>("attended");
  const now = (await attendedTab()) ?? null;
  if (now === before) return;
  await chrome.storage.session.set({ attended: now });
  if (typeof before === "number") void command(before, { type: "attend", attended: false });
  if (now !== null) void command(now, { type: "attend", attended: true });
}

export function followAttendedTab(): void {
  let latest = Promise.resolve();
  const update = () => {
    latest = latest.then(announce).catch(console.error);
  };
  chrome.tabs.onActivated.addListener(update);
  chrome.windows.onFocusChanged.addListener(update);
  chrome.idle.onStateChanged.addListener(update);
  update();
}
