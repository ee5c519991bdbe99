/** What the host says of the camera, as a signal. */
import { signal } from "@preact/signals";

import { follow } from "../../messages/send";
import type { CameraStatus } from "../../wire/camera";

/** Undefined while there is no host. It can be "tracking" whatever the settings say, in a preview or a calibration. */
export const cameraStatus = signal<CameraStatus>();

follow("host-messages", (message) => {
  if (message.type === "camera_status") cameraStatus.value = message;
});
follow("host-health", ({ ready }) => {
  if (!ready) cameraStatus.value = undefined;
});
