/** Long work in short tasks. The work is a generator that yields wherever it can be paused. */
export type Work<Result> = Generator<void, Result, void>;

/** Leaves half of a 60 Hz frame to the page. */
const SLICE_MS = 6;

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

/** A message, because nested timers wait 4 ms, and a second in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
