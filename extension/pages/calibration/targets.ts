/** Shows the dot at each point of the schedule, and notes when and where it really was. */
import type { ShownTarget } from "../../wire/camera";

export interface Schedule {
  leadInMs: number;
  targetMs: number;
  /** Points as shares of the screen's width and height. */
  fit: number[][];
  check: number[][];
}

/** Resolves at a time in ms since 1970; rejects as soon as the signal aborts. */
function until(time: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason as Error);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, time - Date.now());
    signal.addEventListener("abort", abort, { once: true });
  });
}

/**
 * The dot's parent must fill the screen, whose size is in device pixels. Every step is timed from `start`,
 * the camera's first frame, so that a late timer does not delay the steps after it.
 */
export async function showTargets(
  dot: HTMLElement,
  schedule: Schedule,
  screen: { width: number; height: number },
  start: number,
  signal: AbortSignal,
  onFirstTarget: () => void,
): Promise<{ fit: ShownTarget[]; check: ShownTarget[] }> {
  let due = start + schedule.leadInMs;
  await until(due, signal);
  onFirstTarget();

  const shown: ShownTarget[] = [];
  for (const [across = 0, down = 0] of [...schedule.fit, ...schedule.check]) {
    dot.style.left = `${across * 100}%`;
    dot.style.top = `${down * 100}%`;
    dot.hidden = false;
    // Shrinking draws the eyes to the centre.
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      dot.animate({ scale: [1, 0.5] }, schedule.targetMs);
    }
    const appeared = Date.now();
    due += schedule.targetMs;
    await until(due, signal);
    shown.push({ start: appeared, end: Date.now(), x: across * screen.width, y: down * screen.height });
  }
  return { fit: shown.slice(0, schedule.fit.length), check: shown.slice(schedule.fit.length) };
}
