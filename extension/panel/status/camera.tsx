/** The camera's state and switches. Trouble that needs the user shows even while they are folded away. */
import { describeLines, linesOfText } from "../../ui/gaze-error";
import { cameraStatus } from "../../ui/state/camera";
import type { CameraState, CameraStatus } from "../../wire/camera";
import type { Model, Props } from "../model";
import { Sentence } from "../../ui/sentence";
import { Check } from "../parts";

type State = CameraState | "paused";
type Camera = Partial<Omit<CameraStatus, "state">> & { state: State };

const NAMES: Record<State, string> = {
  off: "off",
  paused: "paused",
  standby: "waiting",
  tracking: "on",
  uncalibrated: "not calibrated",
  unplaced: "no gaze here",
  busy: "in use elsewhere",
  broken: "not working",
};
/** The states in which the user expects gaze tracking and gets none. */
const TROUBLES: State[] = ["uncalibrated", "unplaced", "busy", "broken"];

export function cameraOf({ settings }: Model): Camera {
  const status = cameraStatus.value;
  // Checked before the settings: a preview or a calibration opens the camera whatever they say.
  if (status?.state === "tracking") return status;
  if (!settings.camera) return { state: "off" };
  if (settings.paused) return { state: "paused" };
  return status && status.state !== "off" ? status : { state: "standby" };
}

export function CameraControls({ model: { settings, save }, camera }: Props & { camera: Camera }) {
  const { state, message = "", error_y, needs_touch_up } = camera;
  const lines = error_y === undefined ? undefined : linesOfText(error_y, screen.height);
  return (
    <div id="camera">
      <strong>
        Camera: <span id="camera-state">{NAMES[state]}</span>
      </strong>
      <p id="camera-detail" class="muted">
        {!TROUBLES.includes(state) && !(needs_touch_up && state === "tracking") && (
          <Sentence text={message} />
        )}
        {lines !== undefined && ` It is typically off by ${describeLines(lines)}.`}
      </p>
      <Check id="camera-use" value={settings.camera} set={(camera) => save({ camera })}>
        Use the camera
      </Check>
      <Check
        id="gaze-dot"
        value={settings.gazeDot}
        set={(gazeDot) => save({ gazeDot })}
        disabled={!settings.camera}
      >
        Show a dot where I look
      </Check>
      <a id="calibrate" class="button quiet" href="calibration.html" target="_blank">
        Calibrate
      </a>
    </div>
  );
}

export function CameraTrouble({ camera: { state, message = "", needs_touch_up } }: { camera: Camera }) {
  return (
    <>
      {TROUBLES.includes(state) && (
        <p id="camera-trouble" class="notice warning">
          <Sentence text={message || `The camera: ${NAMES[state]}`} />{" "}
          {state === "uncalibrated" && (
            <a id="calibrate-here" href="calibration.html" target="_blank">
              Calibrate now
            </a>
          )}
        </p>
      )}
      {needs_touch_up && (
        <p id="touch-up" class="notice warning">
          <Sentence
            text={state === "tracking" ? message : "Gaze has drifted, and counts for less or not at all."}
          />{" "}
          <a href="calibration.html?touch-up" target="_blank">
            Touch it up in five seconds
          </a>
        </p>
      )}
    </>
  );
}
