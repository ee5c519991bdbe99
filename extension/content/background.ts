/**
 * The content script's connection to the background. It ends when the extension is updated, disabled or
 * removed.
 */
import type { Answer, Message, TabCalls } from "../messages/calls";

export class Background {
  constructor(private readonly onOrphaned: () => void) {}

  /** Whether the extension is still there. If this script has been orphaned, it also calls `onOrphaned`. */
  check(): boolean {
    const isAlive = Boolean((chrome as Partial<typeof chrome>).runtime?.id);
    if (!isAlive) this.onOrphaned();
    return isAlive;
  }

  tell(message: Message<TabCalls>): void {
    void this.ask(message);
  }

  /** Undefined if the call is refused, or the background cannot be reached. */
  async ask<Sent extends Message<TabCalls>>(message: Sent): Promise<Answer<TabCalls, Sent> | undefined> {
    if (!this.check()) return undefined;
    try {
      // Chromium turns an undefined answer into null.
      return (await chrome.runtime.sendMessage<Sent, Answer<TabCalls, Sent> | null>(message)) ?? undefined;
    } catch {
      // The background is restarting; it asks for the page again when it finds that it lacks it.
      return undefined;
    }
  }
}
