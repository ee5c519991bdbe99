import type { HostHealth } from "../../messages/view";
import type { Settings } from "../../settings/settings";
import type { CameraState } from "../../wire/camera";

/** What Dwellmark is doing now, in a sentence or two. */
export function describeRecording(settings: Settings, host: HostHealth, camera?: CameraState): string {
  if (!settings.enabled) return "Dwellmark is off. It records and summarises nothing.";
  if (settings.paused) {
    // A preview or a calibration opens the camera during a pause too.
    return `Dwellmark is paused. Nothing is recorded, ${camera === "tracking" ? "but the camera is on" : "and the camera is off"}.`;
  }
  if (host.fault && host.fault.code !== "off") {
    return "Dwellmark is on, but records nothing until it reaches its host program.";
  }
  if (!host.ready) return "Dwellmark is on, and is starting its host program…";
  if (host.profileFault) return "Dwellmark is on, but cannot save what you read.";
  if (!settings.chosenSitesOnly) return "Dwellmark is learning from the articles you read.";
  return settings.chosenSites.length
    ? "Dwellmark is learning from the sites you have chosen."
    : "Dwellmark is on, but records no site until you choose one.";
}
