/** Carries messages between a page and its comment frames, which the page itself must not overhear. */
import type { Answer, FrameCalls, Message } from "../messages/calls";
import { frameKey } from "../messages/frames";
import { isBlocked } from "../sites/blocklist";
import { type Caller, mayReadCaller } from "./gates";

export async function askFrame<Sent extends Message<FrameCalls>>(
  call: Sent,
  caller: Caller,
): Promise<Answer<FrameCalls, Sent> | undefined> {
  if (!mayReadCaller(caller)) return undefined;
  const asking = chrome.tabs.sendMessage<Sent, Answer<FrameCalls, Sent>>(caller.tab, call, {
    frameId: call.frame,
  });
  return asking.catch(() => undefined); // the frame has gone
}

export async function openFrame(key: string, caller: Caller): Promise<number | undefined> {
  const { tab: tabId, settings } = caller;
  // "Chosen sites only" does not apply to the frame: choosing a site includes its comments, whoever serves
  // them.
  if (!mayReadCaller(caller) || isBlocked(key, { ...settings, chosenSitesOnly: false })) return undefined;
  const frames = await chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: frameKey,
    // Otherwise one frame that is still loading holds up the answers of all.
    injectImmediately: true,
  });
  const frame = frames.find(({ frameId, result }) => frameId !== 0 && result === key)?.frameId;
  if (frame === undefined) return undefined;
  await chrome.scripting.executeScript({ target: { tabId, frameIds: [frame] }, files: ["frame.js"] });
  return frame;
}

/** Whether any subframe shows a password or payment field. Injects fields.js into those that lack it. */
export async function findFrameFields(caller: Caller): Promise<boolean> {
  if (!mayReadCaller(caller)) return false;
  const [tabId, injectImmediately] = [caller.tab, true];
  const func = () => (globalThis as { dwellmarkShowsField?: () => boolean }).dwellmarkShowsField?.() ?? "new";
  const target = { tabId, allFrames: true };
  const frames = await chrome.scripting.executeScript({ target, func, injectImmediately });
  const shown = await Promise.all(
    frames.map(async ({ frameId, result }) => {
      if (frameId === 0 || result !== "new") return result === true;
      const frame = { target: { tabId, frameIds: [frameId] }, injectImmediately };
      try {
        await chrome.scripting.executeScript({ ...frame, files: ["fields.js"] });
        return (await chrome.scripting.executeScript({ ...frame, func }))[0]?.result === true;
      } catch {
        return false; // it has gone
      }
    }),
  );
  return shown.includes(true);
}
