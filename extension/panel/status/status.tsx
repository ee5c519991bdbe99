/** The panel's foot: one line on whether this page is recorded, which unfolds into the site and the camera. */
import type { Unrecorded } from "../../messages/unrecorded";
import { type Block, blockOf } from "../../sites/blocklist";
import type { Model, Props } from "../model";
import { Icon } from "../../ui/icons";
import { Sentence } from "../../ui/sentence";
import { CameraControls, CameraTrouble, useCamera } from "./camera";
import { RecordChoice } from "./record-choice";
import { SiteChoice } from "./site-choice";

type Reason = Unrecorded | "recorded" | "unknown" | "unreadable" | "no-host" | "mismatch" | "no-profile";

const REASONS: Record<Reason, string> = {
  recorded: "It stays on this computer.",
  unknown: "Looking at this page…",
  off: "Dwellmark is not turned on.",
  paused: "Dwellmark is paused.",
  private: "This is a private window.",
  blocked: "This site is blocked.",
  "sensitive-field": "It shows a password or payment field.",
  "signed-in": "It looks like the inside of an account.",
  noindex: "It asks search engines not to list it.",
  "local-file": "It is a file on this computer.",
  loopback: "It is served by this computer (localhost).",
  "locked-pdf": "This PDF is locked with a password.",
  "private-pdf": "The site sent this PDF as private, or not to be stored.",
  "no-prose": "It has no article to learn from.",
  unreadable: "It cannot be read.",
  "no-host": "The host program is not running.",
  mismatch: "The extension and its host program are of different releases.",
  "no-profile": "Your profile cannot be saved.",
};

const BLOCKS: Record<Block, string> = {
  own: "You have blocked this site.",
  "built-in":
    "This looks like mail, chat, banking, health or a private account. You can allow it in Settings.",
  intranet: "This looks like an intranet.",
  "not-chosen": "This is not one of your chosen sites.",
};

function reasonOf({ settings, page, host }: Model): Reason {
  if (!settings.enabled) return "off";
  if (settings.paused) return "paused";
  if (page?.pdf?.status === "reading") return "unknown";
  if (page?.pdf?.status === "locked" && !settings.recordLockedPdfs) return "locked-pdf";
  if (!page) return page === null ? "unreadable" : "unknown";
  if (page.unrecorded) return page.unrecorded;
  if (host.fault) return host.fault.code === "protocol_mismatch" ? "mismatch" : "no-host";
  return host.profileFault ? "no-profile" : "recorded";
}

export function Status({ model }: Props) {
  const { settings, host, address = "", save } = model;
  const camera = useCamera(model);
  const reason = reasonOf(model);
  const block = reason === "blocked" && blockOf(address, settings);
  const why = block ? BLOCKS[block] : REASONS[reason];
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
        {reason === "no-profile" && (
          <p id="profile-fault" class="notice danger">
            <Sentence text={host.profileFault ?? ""} />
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
