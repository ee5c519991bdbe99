/** When the host may use the camera, and what passes between the tracker and the page being read. */
import type { Settings } from "../settings/settings";
import type { CameraStatus, Click, Gaze } from "../wire/camera";
import { command } from "./sources";
import { Emitter } from "./emitter";
import { type Caller, mayRecordCaller } from "./gates";
import type { Host } from "./host/host";

export class Camera {
  readonly changed = new Emitter();
  /** Undefined while there is no host. */
  status: CameraStatus | undefined;
  isScreenLocked = false;
  /** The tab of the latest snapshot. */
  readingTab: number | undefined;
  private wasHalted = false;

  constructor(private readonly host: Host) {
    host.disconnected.listen(() => this.setStatus(undefined));
    host.messages.listen((message) => {
      if (message.type === "camera_status") this.setStatus(message);
      else if (message.type === "gaze") this.showGaze(message);
    });
  }

  configure({ camera, gazeDot, paused }: Settings): void {
    const isHalted = paused || this.isScreenLocked;
    const enabled = camera && !isHalted;
    this.host.chooseCamera({ type: "use_camera", enabled, ...(enabled && gazeDot && { send_gaze: true }) });
    // Cancel any calibration too, since it keeps the camera open whatever the settings say.
    if (isHalted && !this.wasHalted && this.host.health.ready) {
      this.host.tell({ type: "cancel_calibration" }).catch(() => undefined);
    }
    this.wasHalted = isHalted;
  }

  relayClick({ t, x, y, screen }: Click, caller: Caller): void {
    if (this.status?.state !== "tracking" || caller.tab !== this.readingTab || !mayRecordCaller(caller))
      return;
    this.host.tell({ type: "click", t, x, y, screen }).catch(() => undefined);
  }

  private setStatus(status: CameraStatus | undefined): void {
    this.status = status;
    this.changed.emit();
  }

  private showGaze(gaze: Gaze): void {
    if (this.readingTab !== undefined) void command(this.readingTab, gaze);
  }
}
