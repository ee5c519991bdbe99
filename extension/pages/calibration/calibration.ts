/** The calibration page: a preview, dots and paragraphs on the full screen, then the verdict. */
import { desktopOf } from "../../screen/desktop";
import { enterFullScreen, fullScreenPlacer, type Placer } from "../../screen/full-screen";
import { byId, showMessage } from "../../ui/dom";
import { askHost, tellHost } from "../../messages/host-client";
import { toFault } from "../../messages/fault";
import { follow } from "../../messages/send";
import { screenName, screenSize } from "../../screen/viewport";
import { loadSettings, saveSettings } from "../../settings/settings";
import type { CalibrationResult, CalibrationStarted } from "../../wire/camera";
import { listCameras, showPreview, START_TIMEOUT_MS, STARTING } from "./preview";
import { showParagraphs } from "./reading";
import schedule from "./schedule.json";
import { showTargets } from "./targets";
import { describeResult } from "./verdict";

type Size = { width: number; height: number };

/** The camera stays on while another window has the focus for less than this. */
const GLANCE_MS = 3000;

const AWAY = "The camera was turned off while you were away.";
const STOPPED = "The calibration was stopped, and nothing was changed.";

const stage = byId("stage");
const prompt = byId("prompt");
const dot = byId("dot");
const prose = byId("prose");

let preview: AbortController | undefined;

function showSection(id: "intro" | "framing" | "touch-up" | "result", problem?: unknown): void {
  showMessage(byId("problem"), problem === undefined ? undefined : toFault(problem).message);
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
  // The choice stays on offer when one camera has failed, since another may work.
  if (id === "intro" || id === "framing") byId(id).lastElementChild?.before(byId("camera-choice"));
  byId(id).querySelector("h1")?.focus();
}

function drawMisses({ estimates }: CalibrationResult, { width, height }: Size): void {
  const shape = (name: string, attributes: Record<string, number | string>) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
    return node;
  };
  byId("misses").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("misses").replaceChildren(
    ...estimates.flatMap(({ target_x, target_y, x, y }) => [
      shape("circle", { class: "target", cx: target_x, cy: target_y, r: width / 70 }),
      shape("line", { x1: target_x, y1: target_y, x2: x, y2: y }),
      shape("circle", { class: "estimate", cx: x, cy: y, r: width / 250 }),
    ]),
  );
}

/** Aborts `run` when the user can no longer see what they should. */
function watchForInterruptions(run: AbortController, reason: string): void {
  const { signal } = run;
  const stop = () => run.abort(new Error(reason));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? stop(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden && stop(), { signal });
  addEventListener("pagehide", cancel, { signal });
}

/** Only once the camera is on: until then, the system's question about permission may hold the focus. */
function watchFocus(run: AbortController, reason: string): void {
  const check = () => void stopIfLeft(() => run.abort(new Error(reason)));
  addEventListener("blur", check, { signal: run.signal });
  if (!document.hasFocus()) check();
}

/** Focus may only have moved to the panel, the address bar or the list of cameras. */
async function stopIfLeft(stop: () => void): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
  if (!(await chrome.windows.getCurrent()).focused) stop();
}

async function requireTurnedOn(): Promise<void> {
  if (!(await loadSettings()).enabled) throw new Error("Turn Dwellmark on first, on its welcome page.");
}

/** Takes the picture away and leaves the camera as it is, for whatever comes next. */
function leavePreview(): void {
  const run = preview;
  preview = undefined;
  run?.abort();
}

async function frame(): Promise<void> {
  leavePreview();
  const run = (preview = new AbortController());
  run.signal.addEventListener("abort", () => {
    if (preview !== run) return;
    cancel();
    showSection("intro", run.signal.reason);
  });
  watchForInterruptions(run, AWAY);
  if (byId("framing").hidden) showSection("framing");
  const start = byId<HTMLButtonElement>("start");
  start.disabled = true;
  try {
    await requireTurnedOn();
    await listCameras();
    run.signal.throwIfAborted();
    await showPreview(run);
    watchFocus(run, AWAY);
    start.disabled = false;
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

async function calibrate(isTouchUp: boolean): Promise<void> {
  leavePreview();
  const run = new AbortController();
  stage.hidden = false;
  byId("steps").inert = true;
  try {
    // Named as reading will name it: in full screen a browser may report another size or corner.
    const desktop = await desktopOf();
    const [size, screen] = [screenSize(desktop.zoom), screenName(desktop)];
    // Nothing slow may come before this, which needs the click to be recent.
    await enterFullScreen(stage);
    watchForInterruptions(run, STOPPED);
    await requireTurnedOn();
    const place = fullScreenPlacer(desktop, size, run.signal);
    const result = await measure(run, size, screen, place, isTouchUp);
    if (result.accepted) await saveSettings({ camera: true });

    const height = size.height / (devicePixelRatio / desktop.zoom);
    const { verdict, explanation, remedy } = describeResult(result, height, isTouchUp);
    byId("verdict").textContent = verdict;
    byId("explanation").textContent = explanation;
    showMessage(byId("remedy"), remedy);
    byId("done").className = result.accepted ? "primary" : "";
    byId("again").className = result.accepted ? "" : "primary";
    drawMisses(result, size);
    await leaveStage(run);
    showSection("result");
  } catch (error) {
    cancel();
    await leaveStage(run);
    showSection("intro", error);
  }
}

async function leaveStage(run: AbortController): Promise<void> {
  run.abort();
  stage.hidden = dot.hidden = prose.hidden = true;
  byId("steps").inert = false;
  if (document.fullscreenElement) await document.exitFullscreen();
}

async function closeTab(): Promise<void> {
  const tab = await chrome.tabs.getCurrent();
  if (tab?.id !== undefined) await chrome.tabs.remove(tab.id);
}

for (const id of ["look", "again"]) byId(id).addEventListener("click", () => void frame());
byId("camera").addEventListener("change", () => void frame());
byId("start").addEventListener("click", () => void calibrate(false));
byId("start-touch-up").addEventListener("click", () => void calibrate(true));
byId("done").addEventListener("click", () => void closeTab());
showSection(location.search === "?touch-up" ? "touch-up" : "intro");
