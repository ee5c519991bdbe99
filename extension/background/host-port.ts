/** One conversation with the host: its link, numbered requests, long replies and time-outs. */
import { isHostMessage } from "generated:reply-validator";

import { type Fault, HostError } from "../common/host-error";
import type { HostReply, Unnumbered } from "../common/host-messages";
import { loadPairing } from "../common/pairing";
import type { Link, LinkEvents } from "./link";
import { openNativeLink } from "./native-link";
import { SocketLink } from "./socket-link";

const TIMEOUT_MS = 30_000;
/** A stray byte on the host's output hangs the port silently, so one-way traffic is checked this often. */
const HEARTBEAT_MS = 30_000;

const SILENT: Fault = {
  code: "host_silent",
  message: "Dwellmark's host program did not answer in time. Trying again starts it afresh.",
};
const GARBLED: Fault = {
  code: "bad_message",
  message:
    "The host program sent something that this extension does not understand. " +
    "Run `dwellmark install`, then reload the extension.",
};

export interface PortEvents {
  /** A message that answers no request. */
  message(message: HostReply): void;
  closed(fault: Fault): void;
}

interface Waiting {
  resolve(reply: HostReply): void;
  reject(error: HostError): void;
}

export class HostPort {
  private link: Link | undefined;
  private readonly waiting = new Map<number, Waiting>();
  private chunks: string[] = [];
  private lastId = 0;
  private lastChecked = Date.now();
  private fault: Fault | undefined;

  constructor(private readonly events: PortEvents) {}

  /** Call it first. A paired browser uses its socket and never starts a host. */
  async open(): Promise<void> {
    const pairing = await loadPairing();
    if (this.fault) throw new HostError(this.fault);
    const events: LinkEvents = {
      message: (message) => this.receive(message),
      closed: (fault) => this.close(fault),
    };
    this.link = pairing ? new SocketLink(pairing, events) : openNativeLink(events);
  }

  async ask(request: Unnumbered, timeoutMs = TIMEOUT_MS): Promise<HostReply> {
    const id = ++this.lastId;
    this.post({ ...request, id });
    const timer = setTimeout(() => this.close(SILENT), timeoutMs);
    try {
      return await new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    } finally {
      clearTimeout(timer);
      this.waiting.delete(id);
    }
  }

  tell(message: Unnumbered): void {
    this.post(message);
    if (Date.now() - this.lastChecked < HEARTBEAT_MS) return;
    this.lastChecked = Date.now();
    this.ask({ type: "ping" }).catch(() => undefined); // silence closes the port, which reports it
  }

  close(fault: Fault): void {
    if (this.fault) return;
    this.fault = fault;
    this.link?.disconnect();
    for (const request of this.waiting.values()) request.reject(new HostError(fault));
    this.events.closed(fault);
  }

  private post(message: object): void {
    if (this.fault) throw new HostError(this.fault);
    this.link?.post(message);
  }

  private receive(message: unknown): void {
    if (!isHostMessage(message)) return this.close(GARBLED);
    if (message.type === "chunk") {
      this.chunks.push(message.data);
      if (message.last) this.receiveJoined();
    } else if ("id" in message && typeof message.id === "number") {
      const request = this.waiting.get(message.id);
      if (message.type === "error") request?.reject(new HostError(message));
      else request?.resolve(message);
    } else {
      this.events.message(message);
    }
  }

  private receiveJoined(): void {
    let message: unknown;
    try {
      message = JSON.parse(this.chunks.splice(0).join(""));
    } catch {
      return this.close(GARBLED);
    }
    this.receive(message);
  }
}
