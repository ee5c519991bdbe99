/** The calibration page: instructions, targets on the full screen, then the measured error. */
import { byId, withCommands } from "../../common/dom";
import { askHost, onHostMessage, tellHost } from "../../common/host-client";
import { screenName, screenSize } from "../../common/screen";
import { loadSettings, saveSettings } from "../../common/settings";
import type { CalibrationResult, CalibrationStarted } from "../../wire/camera";
import { showTargets } from "./targets";
import { describeResult } from "./verdict";

type Size = { width: number; height: number };

const stage = byId("stage");
const prompt = byId("prompt");
const dot = byId("dot");

function showSection(id: "intro" | "result"): void {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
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

/** Aborts `run` when the dot can no longer be seen where it should be. */
function watchForInterruptions(run: AbortController): void {
  const { signal } = run;
  const stop = () => run.abort(new Error("The calibration was stopped, and nothing was changed."));
  const stopIfHidden = () => {
    if (document.hidden || !document.fullscreenElement) stop();
  };
  document.addEventListener("fullscreenchange", stopIfHidden, { signal });
  document.addEventListener("visibilitychange", stopIfHidden, { signal });
  addEventListener("pagehide", cancel, { signal });
}

function cancel(): void {
  // A host that cannot be reached holds no camera.
  tellHost({ type: "cancel_calibration" }).catch(() => undefined);
}

async function measure(run: AbortController, size: Size, screen: string): Promise<CalibrationResult> {
  const { signal } = run;
  const aborted = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason as Error));
  });
  prompt.textContent = "Starting the camera…";
  const { t } = await Promise.race([askHost<CalibrationStarted>({ type: "start_calibration" }), aborted]);
  onHostMessage((message) => {
    if (message.type === "camera_status" && message.state !== "tracking") {
      run.abort(new Error(message.state === "broken" ? message.message : "The camera stopped. Try again."));
    }
  }, signal);

  prompt.textContent = "Look at the dot, starting at the top left";
  const shown = await showTargets(dot, size, t, signal, () => (prompt.textContent = ""));
  run.abort();
  dot.hidden = true;
  prompt.textContent = "Checking…";
  return askHost<CalibrationResult>({ type: "finish_calibration", screen, ...size, ...shown });
}

async function calibrate(): Promise<void> {
  const run = new AbortController();
  byId("problem").hidden = true;
  stage.hidden = false;
  try {
    // Before any other await: it needs the click's gesture.
    await stage.requestFullscreen({ navigationUI: "hide" });
    watchForInterruptions(run);
    if (!(await loadSettings()).enabled) throw new Error("Turn Dwellmark on first, on its welcome page.");
    const zoom = await chrome.tabs.getZoom();
    const size = screenSize(zoom);
    const result = await measure(run, size, screenName(zoom));
    if (result.accepted) await saveSettings({ camera: true });

    const { verdict, explanation } = describeResult(result, devicePixelRatio / zoom);
    byId("verdict").textContent = verdict;
    byId("explanation").textContent = explanation;
    drawMisses(result, size);
    await leaveStage(run);
    showSection("result");
  } catch (error) {
    cancel();
    await leaveStage(run);
    byId("problem").replaceChildren(...withCommands(error instanceof Error ? error.message : String(error)));
    byId("problem").hidden = false;
    showSection("intro");
  }
}

async function leaveStage(run: AbortController): Promise<void> {
  run.abort();
  stage.hidden = dot.hidden = true;
  if (document.fullscreenElement) await document.exitFullscreen();
}

async function closeTab(): Promise<void> {
  const tab = await chrome.tabs.getCurrent();
  if (tab?.id !== undefined) await chrome.tabs.remove(tab.id);
}

byId("start").addEventListener("click", () => void calibrate());
byId("again").addEventListener("click", () => void calibrate());
byId("done").addEventListener("click", () => void closeTab());
