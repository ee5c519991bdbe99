/** One pending call at most, cancelled with its owner. */
export class Timer {
  private handle: number | undefined;

  constructor(
    private readonly action: () => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.cancel(), { once: true });
  }

  get pending(): boolean {
    return this.handle !== undefined;
  }

  /** Replaces the pending call. */
  restart(delayMs: number): void {
    this.cancel();
    if (this.signal.aborted) return;
    this.handle = window.setTimeout(() => {
      this.handle = undefined;
      this.action();
    }, delayMs);
  }

  /** Leaves a pending call as it is. */
  ensure(delayMs: number): void {
    if (!this.pending) this.restart(delayMs);
  }

  cancel(): void {
    clearTimeout(this.handle);
    this.handle = undefined;
  }
}
