/** The panel's foot: one line on whether this page is recorded, which unfolds into the site and the camera. */
import { troubleOf } from "../../messages/trouble";
import { Icon } from "../../ui/icons";
import { Sentence } from "../../ui/sentence";
import { listedSummary, type Props } from "../model";
import { obstacleOf } from "../situations";
import { CameraControls, cameraOf, CameraTrouble } from "./camera";
import { RecordChoice } from "./record-choice";
import { recordingOf } from "./recording";
import { SiteChoice } from "./site-choice";

export function Status({ model }: Props) {
  const { settings, host, save } = model;
  const camera = cameraOf(model);
  const { reason, why } = recordingOf(model);
  // The toolbar button sends the user here to see why nothing is saved, whatever page is in front.
  const isToldAbove = host.fault && !obstacleOf(model) && !listedSummary(model);
  const trouble = !isToldAbove && troubleOf(host);
  const line = (
    <span id="recording" class="muted one-line" data-reason={reason} title={why}>
      {reason !== "unknown" && <strong>{reason === "recorded" ? "Recorded." : "Not recorded."} </strong>}
      {why}
    </span>
  );
  if (!settings.enabled) return <footer>{line}</footer>;
  return (
    <footer data-camera={camera.state}>
      <div class="troubles" role="status">
        {trouble && (
          <p id="trouble" class="notice danger">
            <Sentence text={trouble.message} />
          </p>
        )}
        <CameraTrouble camera={camera} />
      </div>
      <details id="status">
        <summary title="This site and the camera">
          {line}
          {camera.state === "tracking" && (
            <span role="img" aria-label="The camera is on">
              <Icon name="camera" />
            </span>
          )}
          <Icon name="up" />
        </summary>
        <SiteChoice model={model} />
        <CameraControls model={model} camera={camera} />
      </details>
      <button id="pause" class="quiet" onClick={() => save({ paused: !settings.paused })}>
        {settings.paused ? "Resume" : "Pause"}
      </button>
      <RecordChoice model={model} />
    </footer>
  );
}
