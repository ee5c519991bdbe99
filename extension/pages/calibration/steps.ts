/**
 * The steps of a calibration: a preview, dots and paragraphs on the full screen, then the verdict.
 * The full-screen stage alone is changed directly, not through signals: each dot's time is noted as it is moved.
 */
import { signal } from "@preact/signals";

import { desktopOf } from "../../screen/desktop";
import { enterFullScreen, fullScreenPlacer, type Placer } from "../../screen/full-screen";
import { byId } from "../../ui/dom";
import { askHost, tellHost } from "../../messages/host-client";
import { toFault } from "../../messages/fault";
import { follow } from "../../messages/send";
import { screenName, screenSize } from "../../screen/viewport";
import { changeSettings, settings } from "../../ui/state/settings";
import type { CalibrationResult, CalibrationStarted } from "../../wire/camera";
import { listCameras, showPreview, START_TIMEOUT_MS, STARTING } from "./preview";
import { showParagraphs } from "./reading";
import schedule from "./schedule.json";
import { showTargets } from "./targets";
import { describeResult } from "./verdict";

type Size = { width: number; height: number };

export type Result = CalibrationResult & ReturnType<typeof describeResult> & { size: Size };
type Step =
  | { name: "intro"; problem?: string }
  | { name: "framing"; isReady: boolean }
  | { name: "touch-up" }
  | { name: "result"; result: Result };

/** The camera stays on while another window has the focus for less than this. */
const GLANCE_MS = 3000;

const AWAY = "The camera was turned off while you were away.";
const STOPPED = "The calibration was stopped, and nothing was changed.";

const stage = byId("stage");
const prompt = byId("prompt");
const dot = byId("dot");
const prose = byId("prose");

let preview: AbortController | undefined;

export const step = signal<Step>({ name: location.search === "?touch-up" ? "touch-up" : "intro" });

function showProblem(error: unknown): void {
  step.value = { name: "intro", problem: toFault(error).message };
}

/** Aborts `run` when the page leaves full screen or is hidden. */
function watchForInterruptions(run: AbortController, reason: string): void {
  const { signal } = run;
  const stop = () => run.abort(new Error(reason));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? stop(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden && stop(), { signal });
  addEventListener("pagehide", cancel, { signal });
}

/**
 * Aborts `run` if the window loses the focus. Call it once the camera is on, as a permission prompt takes the
 * focus.
 */
function watchFocus(run: AbortController, reason: string): void {
  const check = () => void stopIfLeft(() => run.abort(new Error(reason)));
  addEventListener("blur", check, { signal: run.signal });
  if (!document.hasFocus()) check();
}

/**
 * Calls `stop` if the window is unfocused after a grace period. It checks the window because the page also
 * loses the focus to the panel, the address bar and the list of cameras.
 */
async function stopIfLeft(stop: () => void): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
  if (!(await chrome.windows.getCurrent()).focused) stop();
}

function requireTurnedOn(): void {
  if (!settings.value.enabled) throw new Error("Turn Dwellmark on first, on its welcome page.");
}

/** Stops showing the preview, but leaves the camera on for the next step. */
function leavePreview(): void {
  const run = preview;
  preview = undefined;
  run?.abort();
}

export async function frame(): Promise<void> {
  leavePreview();
  const run = (preview = new AbortController());
  run.signal.addEventListener("abort", () => {
    if (preview !== run) return;
    cancel();
    showProblem(run.signal.reason);
  });
  watchForInterruptions(run, AWAY);
  step.value = { name: "framing", isReady: false };
  try {
    requireTurnedOn();
    await listCameras();
    run.signal.throwIfAborted();
    await showPreview(run);
    run.signal.throwIfAborted();
    watchFocus(run, AWAY);
    step.value = { name: "framing", isReady: true };
  } catch (error) {
    run.abort(error);
  }
}

function cancel(): void {
  // A host that cannot be reached holds no camera.
  tellHost({ type: "cancel_calibration" }).catch(() => undefined);
}

async function measure(
  run: AbortController,
  size: Size,
  screen: string,
  place: Placer,
  isTouchUp: boolean,
): Promise<CalibrationResult> {
  const { signal } = run;
  const aborted = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason as Error));
  });
  prompt.textContent = STARTING;
  const starting = askHost<CalibrationStarted>({ type: "start_calibration" }, START_TIMEOUT_MS);
  const { t } = await Promise.race([starting, aborted]);
  watchFocus(run, STOPPED);
  follow(
    "host-messages",
    (message) => {
      if (message.type === "camera_status" && message.state !== "tracking") {
        run.abort(new Error(message.state === "broken" ? message.message : "The camera stopped. Try again."));
      }
    },
    signal,
  );

  prompt.textContent = isTouchUp ? "" : "Follow the dot, from the top left";
  const { fit, check, end } = await showTargets(
    stage,
    dot,
    isTouchUp ? schedule.touchUp : schedule,
    place,
    t,
    signal,
    () => (prompt.textContent = ""),
  );
  const reading = isTouchUp
    ? undefined
    : await showParagraphs(prose, prompt, schedule.reading, place, end, signal);
  run.abort();
  prompt.textContent = "Checking…";
  return askHost<CalibrationResult>({
    type: "finish_calibration",
    screen,
    ...size,
    fit,
    check,
    reading,
    touch_up: isTouchUp,
  });
}

export async function calibrate(isTouchUp: boolean): Promise<void> {
  leavePreview();
  const run = new AbortController();
  stage.hidden = false;
  byId("steps").inert = true;
  try {
    // Measure the screen first, as reading will: in full screen a browser may report another size or corner.
    const desktop = await desktopOf();
    const [size, screen] = [screenSize(desktop.zoom), screenName(desktop)];
    // Full screen needs a recent click, so nothing slow may come before this.
    await enterFullScreen(stage);
    watchForInterruptions(run, STOPPED);
    requireTurnedOn();
    const place = fullScreenPlacer(desktop, size, run.signal);
    const result = await measure(run, size, screen, place, isTouchUp);
    if (result.accepted) await changeSettings({ camera: true });

    const height = size.height / (devicePixelRatio / desktop.zoom);
    await leaveStage(run);
    step.value = {
      name: "result",
      result: { ...result, ...describeResult(result, height, isTouchUp), size },
    };
  } catch (error) {
    cancel();
    await leaveStage(run);
    showProblem(error);
  }
}

async function leaveStage(run: AbortController): Promise<void> {
  run.abort();
  stage.hidden = dot.hidden = prose.hidden = true;
  byId("steps").inert = false;
  if (document.fullscreenElement) await document.exitFullscreen();
}
