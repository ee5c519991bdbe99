/** Long work in short tasks. The work is a generator that yields wherever it can be paused. */
export type Work<Result> = Generator<void, Result, void>;

/** How long one task may run. It leaves over half of a 60 Hz frame to the page. */
const SLICE_MS = 6;
const LOST_MESSAGE_MS = 100;

/** Runs the work to its end. Resolves with undefined if the signal fires first. */
export async function runSliced<Result>(
  work: Work<Result>,
  signal: AbortSignal,
): Promise<Result | undefined> {
  while (!signal.aborted) {
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await nextTask();
  }
  return undefined;
}

export function runWhole<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * Yields to the event loop through a MessageChannel. Nested timers wait 4 ms, and a second in a hidden tab.
 */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const go = () => {
      clearTimeout(timer);
      port1.close();
      resolve();
    };
    // The message is lost if the page enters the back/forward cache, so a timer backs it up.
    const timer = setTimeout(go, LOST_MESSAGE_MS);
    port1.onmessage = go;
    port2.postMessage(null);
  });
}
