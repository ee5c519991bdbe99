import { isOwnPage } from "./gates";

/** Posts to those of our own pages that listen on ports of one name. Content scripts are turned away. */
export class Broadcast<Message> {
  private readonly ports = new Set<chrome.runtime.Port>();

  /** `greeting` gives the message, if any, that brings a new listener up to date. */
  constructor(name: string, greeting: () => Message | undefined) {
    chrome.runtime.onConnect.addListener((port) => {
      if (port.name !== name) return;
      if (!port.sender || !isOwnPage(port.sender)) return port.disconnect();
      this.ports.add(port);
      port.onDisconnect.addListener(() => this.ports.delete(port));
      const first = greeting();
      if (first !== undefined) port.postMessage(first);
    });
  }

  post(message: Message): void {
    for (const port of this.ports) port.postMessage(message);
  }
}
