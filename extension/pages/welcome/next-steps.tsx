/** After "Turn on", one step at a time: a working host, a first press, and then the rest. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { troubleOf } from "../../messages/trouble";
import type { HostHealth } from "../../messages/view";
import { isFirefox } from "../../sites/reader-address";
import { byId } from "../../ui/dom";
import { Sentence } from "../../ui/sentence";
import { checkHostNow, host } from "../../ui/state/host";
import { settings } from "../../ui/state/settings";
import { highlightedAt } from "./first-success";

const NO_VECTORS =
  "The host program is running, without word vectors: it will know the words you read, but not related " +
  "ones. `dwellmark install` fetches them.";

const isNewcomer = !settings.peek().enabled;

const isPinned = signal(true);
const lookAtToolbar = async () => (isPinned.value = (await chrome.action.getUserSettings()).isOnToolbar);
// Pinning happens in a menu of the browser's, after which the page gets its focus back.
addEventListener("focus", () => void lookAtToolbar());
void lookAtToolbar();

function statusOf(health: HostHealth): [state: "checking" | "good" | "warning" | "danger", text: string] {
  const trouble = troubleOf(health);
  if (trouble && trouble.code !== "off") return ["danger", trouble.message];
  if (!health.ready) return ["checking", "Looking for the program that does Dwellmark's thinking…"];
  return health.ready.vectors ? ["good", "The host program is running."] : ["warning", NO_VECTORS];
}

export function NextSteps() {
  const { enabled, camera } = settings.value;
  const [state, text] = statusOf(host.value);
  const hasSucceeded = highlightedAt.value !== undefined || camera;
  // On a small screen each new step would begin out of sight.
  useEffect(() => {
    if (isNewcomer) byId("next-steps").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, [state, hasSucceeded]);
  return (
    <div id="next-steps" class="stack" hidden={!enabled}>
      <p id="host-status" class={`notice small ${state}`} data-state={state} role="status">
        <Sentence text={text} />
      </p>
      {host.value.ready && state !== "danger" && (hasSucceeded ? <AfterSuccess /> : <FirstPress />)}
      <p class="row small">
        {state === "danger" && (
          <button id="check-again" onClick={() => void checkHostNow()}>
            Check again
          </button>
        )}
        <span class="muted">
          Snap, Flatpak or macOS?{" "}
          <a href="pair.html" target="_blank">
            Pair with a code
          </a>
        </span>
      </p>
    </div>
  );
}

function FirstPress() {
  const pin = isFirefox() ? "“Pin to Toolbar”, under its cog," : "its pin";
  return (
    <p id="first-press" class="step">
      <strong>Now press the real button,</strong> <img src="icons/icon.svg" alt="Dwellmark" /> in your
      browser's toolbar, here or on any article or PDF.
      {!isPinned.value && ` It is behind the puzzle piece, and ${pin} keeps it in sight.`}
    </p>
  );
}

function AfterSuccess() {
  return (
    <>
      <p id="succeeded" class="step">
        <strong>That is all there is to it.</strong> Select a passage and press Keep to put it in{" "}
        <a href="library.html" target="_blank">
          your library
        </a>
        .{" "}
        <a href="profile.html" target="_blank">
          Your profile
        </a>{" "}
        shows what Dwellmark learns.
      </p>
      <section id="camera-offer" class="step stack" aria-labelledby="camera-title">
        <p>
          <strong id="camera-title">A webcam is optional.</strong> It helps to tell the paragraphs that you
          read from those you skipped, and says little about what mattered to you. No picture is stored.
        </p>
        <p class="small">
          <a id="use-camera" class="button" href="calibration.html" target="_blank">
            {settings.value.camera ? "Calibrate the camera" : "Set up the camera"}
          </a>
        </p>
      </section>
    </>
  );
}
