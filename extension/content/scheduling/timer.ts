/** A `setTimeout` with at most one pending call, which is cancelled when the signal fires. */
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

  /** Schedules the call, replacing a pending one (debounce). */
  restart(delayMs: number): void {
    this.cancel();
    if (this.signal.aborted) return;
    this.handle = window.setTimeout(() => {
      this.handle = undefined;
      this.action();
    }, delayMs);
  }

  /** Schedules the call unless one is pending (throttle). */
  ensure(delayMs: number): void {
    if (!this.pending) this.restart(delayMs);
  }

  cancel(): void {
    clearTimeout(this.handle);
    this.handle = undefined;
  }
}
