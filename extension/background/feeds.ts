/** The sending end of the feeds in messages/send.ts. Only our own pages may follow one. */
import type { Feeds } from "../messages/send";
import { isOwnPage } from "./gates";

export interface Follower {
  name: string;
  /** Aborts when the page stops following. */
  signal: AbortSignal;
}

export class FeedPorts {
  /** Each port, with what it was last sent by `update`. */
  private readonly ports = new Map<chrome.runtime.Port, string | undefined>();

  constructor(onFollow: (follower: Follower) => void) {
    chrome.runtime.onConnect.addListener((port) => {
      if (!port.sender || !isOwnPage(port.sender)) return port.disconnect();
      const life = new AbortController();
      this.ports.set(port, undefined);
      port.onDisconnect.addListener(() => {
        this.ports.delete(port);
        life.abort();
      });
      onFollow({ name: port.name, signal: life.signal });
    });
  }

  /** Sends an event to every follower of the feed. */
  post<Name extends keyof Feeds>(name: Name, message: Feeds[Name]): void {
    for (const port of this.ports.keys()) if (port.name === name) port.postMessage(message);
  }

  /** Sends a state to those followers of the feed that do not have it yet. */
  update<Name extends keyof Feeds>(name: Name, state: Feeds[Name] | undefined): void {
    const content = JSON.stringify(state);
    for (const [port, sent] of this.ports) {
      if (port.name !== name || state === undefined || sent === content) continue;
      this.ports.set(port, content);
      port.postMessage(state);
    }
  }

  get names(): string[] {
    return [...this.ports.keys()].map(({ name }) => name);
  }
}
