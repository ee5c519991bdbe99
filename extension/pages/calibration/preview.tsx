/** The choice of camera, and its live picture with advice on framing and light. */
import { signal } from "@preact/signals";

import { askHost } from "../../messages/host-client";
import { follow } from "../../messages/send";
import { cameraStatus } from "../../ui/state/camera";
import type { Advice, Cameras } from "../../wire/camera";

const ADVICE: Record<Advice, string> = {
  good: "That looks good. Start when you are ready.",
  no_face: "No face is in view. Sit in front of the camera, and see that nothing covers it.",
  too_far: "Come a little closer.",
  too_close: "Sit back a little.",
  off_centre: "Tilt the screen or move, until your face is in the middle.",
  too_dark: "Your face is too dark. Turn on a lamp in front of you.",
  backlit: "The light is behind you. Turn away from the window, or draw the curtain.",
  side_lit: "One side of your face is in shadow. Turn towards the light.",
  glare: "There is glare on your eyes. Tilt the screen or your glasses, or move the lamp.",
};
/** Advice changes only when it has held this long, so that it can be read. */
const STEADY_MS = 600;
/** No picture for this long means that the host has released the camera. It tolerates shorter gaps itself. */
const SILENCE_MS = 7000;
/** Longer than the host's wait for the first frame, which on macOS includes the permission prompt. */
export const START_TIMEOUT_MS = 100_000;
export const STARTING = "Starting the camera… If your computer asks, allow it.";

const cameras = signal<Cameras["cameras"]>([]);
const chosenCamera = signal("");
/** The latest preview frame, as a `data:` URL. */
const picture = signal<string>();
const advice = signal<Advice>();

export async function listCameras(): Promise<void> {
  const listed = await askHost<Cameras>({ type: "list_cameras" });
  const keys = listed.cameras.map(({ key }) => key);
  cameras.value = listed.cameras;
  chosenCamera.value = [chosenCamera.value, listed.chosen].find((key) => keys.includes(key)) ?? keys[0] ?? "";
}

/**
 * Starts the live preview and resolves at its first picture. It runs until `run` is aborted, and aborts `run`
 * itself if the pictures stop.
 */
export async function showPreview(run: AbortController): Promise<void> {
  let latest: { name: Advice; since: number } | undefined;
  let silence: number | undefined;
  const giveUp = () => {
    const fault = cameraStatus.value?.state === "broken" && cameraStatus.value.message;
    run.abort(new Error(fault || "The camera has been turned off. Turn it on to go on."));
  };
  const awaitPicture = () => {
    clearTimeout(silence);
    silence = window.setTimeout(giveUp, SILENCE_MS);
  };
  run.signal.addEventListener("abort", () => {
    clearTimeout(silence);
    picture.value = advice.value = undefined;
  });
  follow(
    "host-messages",
    (message) => {
      if (message.type !== "preview") return;
      awaitPicture();
      picture.value = `data:image/jpeg;base64,${message.jpeg}`;
      if (latest?.name !== message.advice) latest = { name: message.advice, since: latest ? Date.now() : 0 };
      if (Date.now() - latest.since >= STEADY_MS) advice.value = latest.name;
    },
    run.signal,
  );
  await askHost({ type: "start_preview", camera: chosenCamera.value || undefined }, START_TIMEOUT_MS);
  if (!run.signal.aborted) awaitPicture();
}

export function Mirror() {
  return (
    <div id="mirror">
      {picture.value && <img id="picture" src={picture.value} alt="What the camera sees, as in a mirror" />}
    </div>
  );
}

export function FramingAdvice() {
  const name = advice.value;
  return (
    <p id="advice" class={`notice ${name ? (name === "good" ? "good" : "warning") : ""}`} role="status">
      {name ? ADVICE[name] : STARTING}
    </p>
  );
}

export function CameraChoice({ changed }: { changed: () => void }) {
  const choose = (key: string) => {
    chosenCamera.value = key;
    changed();
  };
  return (
    <p id="camera-choice" class="row" hidden={cameras.value.length < 2}>
      <label for="camera">Camera</label>
      <select
        id="camera"
        value={chosenCamera.value}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {cameras.value.map(({ key, name }) => (
          <option value={key}>{name}</option>
        ))}
      </select>
    </p>
  );
}
