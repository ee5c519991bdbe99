// Generated from shared/protocol/session.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = Hello | Ping | CheckSetup | Cancel;
export type Reply = Ready | Done | Failure | Chunk | Setup;
/**
 * Append only. After unknown_tab, send that tab's page again.
 */
export type ErrorCode =
  | "bad_message"
  | "protocol_mismatch"
  | "unknown_tab"
  | "too_large"
  | "bad_input"
  | "profile_unavailable"
  | "model_unavailable"
  | "camera_unavailable"
  | "internal"
  | "too_fast"
  | "cancelled";
/**
 * With note nothing is wrong, but something optional is not set up or could be better.
 */
export type CheckState = "ok" | "note" | "fault";

/**
 * The handshake, errors, cancelling, long replies and the check of the set-up.
 */
export interface SessionSchema {
  [k: string]: unknown;
}
/**
 * The first message of a connection. Answered with ready, or the error protocol_mismatch.
 */
export interface Hello {
  type: "hello";
  id: number;
  /**
   * The sender's PROTOCOL_VERSION.
   */
  protocol: number;
  /**
   * The extension's release.
   */
  version: string;
}
/**
 * Answered with done.
 */
export interface Ping {
  type: "ping";
  id: number;
}
/**
 * Answered with setup, some seconds later. Other requests are answered meanwhile.
 */
export interface CheckSetup {
  type: "check_setup";
  id: number;
}
/**
 * The answer to a request is no longer wanted. Unless that request has been answered, or changes the profile, it gets the error cancelled. This message has no answer of its own.
 */
export interface Cancel {
  type: "cancel";
  /**
   * The id of that request.
   */
  request: number;
}
export interface Ready {
  type: "ready";
  id: number;
  protocol: number;
  /**
   * The host's release.
   */
  version: string;
  /**
   * Whether word vectors are installed and switched on.
   */
  vectors: boolean;
}
/**
 * The answer to a request that returns nothing.
 */
export interface Done {
  type: "done";
  id: number;
}
export interface Failure {
  type: "error";
  code: ErrorCode;
  /**
   * The cause and the cure, fit to show.
   */
  message: string;
  /**
   * The request that failed, if it had an id.
   */
  id?: number;
  /**
   * The tab that the failed message named.
   */
  tab?: number;
}
/**
 * Part of a reply too long for one frame. Parts arrive in order with nothing between them: join their data and parse it as JSON.
 */
export interface Chunk {
  type: "chunk";
  data: string;
  last: boolean;
}
/**
 * What `dwellmark doctor` prints.
 */
export interface Setup {
  type: "setup";
  id: number;
  checks: CheckResult[];
}
export interface CheckResult {
  name: string;
  state: CheckState;
  finding: string;
  cure?: string;
}
