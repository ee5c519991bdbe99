/** Why nothing is being saved, in the words that the toolbar button and the panel share. */
import type { Fault, FaultCode } from "./fault";
import type { HostHealth } from "./view";

const HEADLINES: Partial<Record<FaultCode, string>> = {
  host_missing: "The host program is not set up",
  not_serving: "The host program is not running",
  unpaired: "This browser needs pairing again",
  host_stopped: "The host program stopped",
  host_silent: "The host program is stuck",
  protocol_mismatch: "The update is not finished",
  profile_unavailable: "Your profile cannot be used",
  too_large: "This page is too long",
};

/** The fault that stops reading from being saved, if one is known. */
export function troubleOf({ fault, profileFault }: HostHealth): Fault | undefined {
  return fault ?? (profileFault ? { code: "profile_unavailable", message: profileFault } : undefined);
}

/** The cause in a few words, with no full stop. */
export function headlineOf({ code }: Fault, otherwise = "The host program failed"): string {
  return HEADLINES[code] ?? otherwise;
}
