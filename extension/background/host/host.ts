/** The one connection to the host: consent, the handshake, and starting it again when it stops. */
import { type Fault, HostError, toFault } from "../../messages/fault";
import type { HostReply, Unnumbered } from "../../messages/host-messages";
import { troubleOf } from "../../messages/trouble";
import type { HostHealth } from "../../messages/view";
import type { UseCamera } from "../../wire/camera";
import { PROTOCOL_VERSION } from "../../wire/limits";
import type { Ready } from "../../wire/session";
import { Emitter } from "../emitter";
import { type AskOptions, Conversation } from "./conversation";
import { releaseMismatch } from "./releases";

/**
 * Exponential backoff: the wait before a restart doubles with each failure, so a broken host uses little CPU.
 */
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 60_000;

const OFF: Fault = { code: "off", message: "Dwellmark is not turned on." };
const MISMATCH: Fault = {
  code: "protocol_mismatch",
  message:
    "The extension and its host program come from different releases. " +
    "Run `dwellmark install`, then reload the extension.",
};

interface Connection {
  port: Conversation;
  ready: Promise<Ready>;
  readyAt?: number;
  /** Calls to `ask` and `tell` that have not been posted yet. */
  waitingCalls: number;
}

export class Host {
  readonly connected = new Emitter();
  readonly disconnected = new Emitter();
  /** Messages that answer no request. */
  readonly messages = new Emitter<HostReply>();
  /** Fires when `health` changes: the host connected, was lost, or said whether it can save reading. */
  readonly healthChanged = new Emitter();
  health: HostHealth = {};

  private enabled = false;
  private camera: UseCamera = { type: "use_camera", enabled: false };
  private connection: Connection | undefined;
  private failures = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private resting: { fault: Fault; until: number } | undefined;

  /**
   * Loads the last faults from session storage and saves later ones there. Call this first. Otherwise a fault
   * would look mended whenever the browser stopped the idle background.
   */
  async restoreFaults(): Promise<void> {
    const { faults = {} } = await chrome.storage.session.get<{ faults?: HostHealth }>("faults");
    this.health = faults;
    this.healthChanged.listen(() => {
      const { fault, profileFault } = this.health;
      void chrome.storage.session.set({ faults: { fault, profileFault } });
    });
  }

  /** The host is started only while `enabled`, and only once something is sent to it. */
  configure({ enabled }: { enabled: boolean }): void {
    this.enabled = enabled;
    if (enabled) return;
    if (this.connection) this.connection.port.close(OFF);
    else if (troubleOf(this.health)) this.lose(OFF);
  }

  /** Sets the camera choice. It is sent to the running host if it has changed, and to every later host. */
  chooseCamera(choice: UseCamera): void {
    const isNews = JSON.stringify(choice) !== JSON.stringify(this.camera);
    this.camera = choice;
    if (isNews && this.connection?.readyAt) this.connection.port.tell(choice);
  }

  /**
   * Connects now, skipping the backoff, since the user may have just mended the host. `afresh` drops the
   * present connection first.
   */
  async check(afresh = false): Promise<Ready> {
    if (afresh) {
      this.connection?.port.close(OFF);
      this.failures = 0;
    }
    this.resting = undefined;
    return this.connect().ready;
  }

  /** Messages reach the host in the order of the calls to `ask` and `tell`. */
  ask<Reply extends HostReply>(request: Unnumbered, options?: AskOptions): Promise<Reply> {
    return this.whenReady((port) => port.ask(request, options) as Promise<Reply>);
  }

  tell(message: Unnumbered): Promise<void> {
    return this.whenReady((port) => port.tell(message));
  }

  /**
   * Calls `post` once the handshake is done, synchronously if the host is ready and no earlier call is
   * waiting. A press relies on that to reach the host before the browser is busy opening the panel.
   */
  private async whenReady<Result>(post: (port: Conversation) => Result | Promise<Result>): Promise<Result> {
    const connection = this.connect();
    if (!connection.readyAt || connection.waitingCalls > 0) {
      connection.waitingCalls++;
      await connection.ready; // if it rejects, the connection and its count are dropped
      connection.waitingCalls--;
    }
    return post(connection.port);
  }

  private connect(): Connection {
    if (!this.enabled) throw new HostError(OFF);
    if (this.connection) return this.connection;
    if (this.resting && Date.now() < this.resting.until) throw new HostError(this.resting.fault);
    this.health = { fault: this.health.fault }; // each host reports the profile's faults afresh
    const port = new Conversation({
      message: (message) => this.hear(message),
      closed: (fault) => this.lose(fault),
    });
    this.connection = { port, ready: this.shakeHands(port), waitingCalls: 0 };
    return this.connection;
  }

  private async shakeHands(port: Conversation): Promise<Ready> {
    try {
      await port.open();
      const { version } = chrome.runtime.getManifest();
      const reply = await port.ask({ type: "hello", protocol: PROTOCOL_VERSION, version });
      if (reply.type !== "ready") throw new HostError(MISMATCH);
      // A host of another release greets us, and then rejects or misreads our requests.
      const message = releaseMismatch(version, reply.version, port.isPaired);
      if (message) throw new HostError({ ...MISMATCH, message });
      if (reply.protocol !== PROTOCOL_VERSION) throw new HostError(MISMATCH);
      if (this.connection) this.connection.readyAt = Date.now();
      this.health = { ready: reply, profileFault: this.health.profileFault };
      port.tell(this.camera);
      this.connected.emit();
      this.healthChanged.emit();
      return reply;
    } catch (error) {
      port.close(toFault(error));
      throw error;
    }
  }

  private hear(message: HostReply): void {
    if (message.type === "profile_status") {
      this.health = { ...this.health, profileFault: message.fault };
      this.healthChanged.emit();
    }
    this.messages.emit(message);
  }

  private lose(fault: Fault): void {
    const { readyAt, port } = this.connection ?? {};
    this.connection = undefined;
    clearTimeout(this.retry);
    this.health = fault === OFF ? {} : { fault };
    if (fault !== OFF) {
      if (readyAt && Date.now() - readyAt > LAST_RETRY_MS) this.failures = 0;
      const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures, LAST_RETRY_MS);
      // Trying a socket or looking for a missing host starts no process, so the next page may try at once.
      const isCheap = port?.isPaired === true || fault.code === "host_missing";
      if (!isCheap) this.failures++;
      this.resting = { fault, until: Date.now() + (isCheap ? FIRST_RETRY_MS : wait) };
      // A host that never finished the handshake is restarted only when there is something to send. But
      // `dwellmark serve` may be just starting, so it is retried until the wait reaches a minute.
      if (readyAt || (fault.code === "not_serving" && wait < LAST_RETRY_MS)) {
        this.retry = setTimeout(() => {
          if (isCheap) this.failures++;
          this.check().catch(() => undefined);
        }, wait);
      }
    }
    this.disconnected.emit();
    this.healthChanged.emit();
  }
}
