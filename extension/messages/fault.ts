import type { ErrorCode } from "../wire/session";

/** The host's own error codes, and those for failing to reach it. */
export type FaultCode =
  | ErrorCode
  | "off"
  | "host_missing"
  | "host_stopped"
  | "host_silent"
  | "timed_out"
  | "not_serving"
  | "unpaired";

export interface Fault {
  code: FaultCode;
  /** The cause and the cure, fit to show. Commands stand between backticks. */
  message: string;
}

export type Outcome<Value = unknown> = { value: Value } | { fault: Fault };

export class HostError extends Error {
  readonly code: FaultCode;

  constructor({ code, message }: Fault) {
    super(message);
    this.code = code;
  }
}

/** An error in a form that survives messaging. */
export function toFault(error: unknown): Fault {
  return {
    code: error instanceof HostError ? error.code : "internal",
    message: error instanceof Error ? error.message : String(error),
  };
}
