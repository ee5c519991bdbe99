/** One conversation with the host: its link, numbered requests, long replies, time-outs and cancelling. */
import { isHostMessage } from "generated:reply-validator";

import { type Fault, HostError } from "../../messages/fault";
import type { HostReply, Unnumbered } from "../../messages/host-messages";
import { loadPairing } from "../../settings/pairing";
import { MAX_PING_S, MAX_REQUEST_S } from "../../wire/limits";
import type { Link, LinkEvents } from "./link";
import { openNativeLink } from "./native-link";
import { SocketLink } from "./socket-link";

const TIMEOUT_MS = 1000 * MAX_REQUEST_S;
/**
 * A stray byte on the host's output hangs the port with no error. So while we send only messages that expect
 * no reply, we also ping this often.
 */
const HEARTBEAT_MS = 30_000;
/** The host answers a ping however busy it is. After a request times out, it has this long to answer one. */
const PROBE_MS = 1000 * MAX_PING_S;

const SILENT: Fault = {
  code: "host_silent",
  message: "Dwellmark's host program did not answer in time. Trying again starts it afresh.",
};
const TOO_SLOW: Fault = { code: "timed_out", message: "That took too long, so it was given up. Try again." };
const UNWANTED: Fault = { code: "cancelled", message: "The answer is no longer wanted." };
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

export interface AskOptions {
  timeoutMs?: number;
  /** Aborting it fails the request with `cancelled`, and tells the host to stop working on it. */
  signal?: AbortSignal;
}

interface Waiting {
  resolve(reply: HostReply): void;
  reject(error: HostError): void;
}

export class Conversation {
  /** Whether the host is a running `dwellmark serve`. Known once `open` has returned. */
  isPaired = false;
  private link: Link | undefined;
  private readonly waiting = new Map<number, Waiting>();
  private chunks: string[] = [];
  private lastId = 0;
  private lastChecked = Date.now();
  private fault: Fault | undefined;

  constructor(private readonly events: PortEvents) {}

  /** Opens the link, and must be called first. A paired browser uses its socket and never starts a host. */
  async open(): Promise<void> {
    const pairing = await loadPairing();
    if (this.fault) throw new HostError(this.fault);
    const events: LinkEvents = {
      message: (message) => this.receive(message),
      closed: (fault) => this.close(fault),
    };
    this.isPaired = pairing !== undefined;
    this.link = pairing ? new SocketLink(pairing, events) : openNativeLink(events);
  }

  /**
   * Sends a request and resolves to its reply. A time-out fails only this request, except for `hello` and
   * `ping`: those need no work, so silence means a hung host and the link is closed.
   */
  async ask(request: Unnumbered, { timeoutMs = TIMEOUT_MS, signal }: AskOptions = {}): Promise<HostReply> {
    if (signal?.aborted) throw new HostError(UNWANTED);
    const id = ++this.lastId;
    this.post({ ...request, id });
    const timer = setTimeout(() => {
      if (request.type === "hello" || request.type === "ping") return this.close(SILENT);
      this.cancel(id, TOO_SLOW);
      this.checkAlive(PROBE_MS);
    }, timeoutMs);
    const abort = () => this.cancel(id, UNWANTED);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      this.waiting.delete(id);
    }
  }

  tell(message: Unnumbered): void {
    this.post(message);
    if (Date.now() - this.lastChecked >= HEARTBEAT_MS) this.checkAlive(TIMEOUT_MS);
  }

  close(fault: Fault): void {
    if (this.fault) return;
    this.fault = fault;
    this.link?.disconnect();
    for (const request of this.waiting.values()) request.reject(new HostError(fault));
    this.events.closed(fault);
  }

  private cancel(id: number, fault: Fault): void {
    this.waiting.get(id)?.reject(new HostError(fault));
    if (!this.fault) this.post({ type: "cancel", request: id });
  }

  private checkAlive(timeoutMs: number): void {
    this.lastChecked = Date.now();
    // a time-out closes the link, which reports the fault
    this.ask({ type: "ping" }, { timeoutMs }).catch(() => undefined);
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
