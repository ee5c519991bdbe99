/**
 * A one-shot listener for several event types. `set` re-arms it, and events in between cost the page nothing.
 */
export class Tripwire {
  private listening: AbortController | undefined;

  constructor(
    private readonly types: readonly string[],
    private readonly action: () => void,
    private readonly signal: AbortSignal,
    private readonly listen: (
      type: string,
      action: (event: Event) => void,
      options: AddEventListenerOptions,
    ) => void,
  ) {
    signal.addEventListener("abort", () => this.listening?.abort(), { once: true });
  }

  set(): void {
    if (this.listening || this.signal.aborted) return;
    const { signal } = (this.listening = new AbortController());
    const trip = ({ isTrusted }: Event) => {
      if (!isTrusted) return;
      this.listening?.abort();
      this.listening = undefined;
      this.action();
    };
    for (const type of this.types) this.listen(type, trip, { signal, passive: true, capture: true });
  }
}
