/** A websocket to `dwellmark serve`. It is sent nothing but a nonce until it has proved that it knows the token. */
import type { Fault } from "../../messages/fault";
import type { Pairing } from "../../settings/pairing";
import { exchangeProofs, openSocket } from "../../settings/pairing-proof";
import type { Link, LinkEvents } from "./link";

/**
 * Keep-alive interval. The browser stops a background that is idle for 30 s, unless a native port is open.
 */
const NUDGE_MS = 20_000;
/** How long the background is kept alive after a message: longer than a pause in scrolling or a request. */
const STAY_AWAKE_MS = 5 * 60_000;

const NOT_SERVING: Fault = {
  code: "not_serving",
  message:
    "This browser is paired with a host program that is not running. Run `dwellmark serve` in a terminal.",
};
const UNPAIRED: Fault = {
  code: "unpaired",
  message:
    "The program that answered does not know this browser's pairing code, so it was told nothing. " +
    "Run `dwellmark serve --code`, and pair again.",
};

export class SocketLink implements Link {
  private readonly socket: WebSocket;
  /** Messages queued until the server has proved that it knows the token. Undefined after that. */
  private held: object[] | undefined = [];
  private lastUsed = 0;
  private nudges: ReturnType<typeof setInterval> | undefined;

  constructor(
    pairing: Pairing,
    private readonly events: LinkEvents,
  ) {
    this.socket = openSocket(pairing);
    this.socket.onclose = () => events.closed(NOT_SERVING);
    void exchangeProofs(this.socket, pairing).then((refusal) => {
      if (refusal === "unpaired") events.closed(UNPAIRED);
      else if (!refusal) this.begin();
    });
  }

  post(message: object): void {
    this.stayAwake();
    if (this.held) this.held.push(message);
    else this.send(message);
  }

  disconnect(): void {
    clearInterval(this.nudges);
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private begin(): void {
    this.socket.onmessage = ({ data }) => {
      this.stayAwake();
      this.events.message(parse(data));
    };
    for (const message of this.held ?? []) this.send(message);
    this.held = undefined;
  }

  private send(message: object): void {
    this.socket.send(JSON.stringify(message));
  }

  /**
   * Keeps the background alive with a cheap API call, which resets its idle timer without waking the host.
   */
  private stayAwake(): void {
    this.lastUsed = Date.now();
    this.nudges ??= setInterval(() => {
      if (Date.now() - this.lastUsed < STAY_AWAKE_MS) return void chrome.runtime.getPlatformInfo();
      clearInterval(this.nudges);
      this.nudges = undefined;
    }, NUDGE_MS);
  }
}

function parse(data: unknown): unknown {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}
