/** The passages that commenters reacted to in each held page: marked in the tab, and listed for the panel. */
import { HostError, toFault } from "../common/host-error";
import type { DiscussionState, PassageCall, PassageView } from "../common/passage-messages";
import { loadSettings, type Settings } from "../common/settings";
import type { Passages as Found } from "../wire/salience";
import { command, reachTab } from "./content-scripts";
import { Emitter } from "./emitter";
import type { HeldPages } from "./held-pages";
import type { Host } from "./host";

export class Passages {
  readonly changed = new Emitter<number>();

  constructor(
    private readonly host: Host,
    private readonly pages: HeldPages,
  ) {
    pages.changed.listen((tab) => this.refresh(tab));
  }

  /** Asks the host again. */
  refresh(tab: number): void {
    void this.find(tab);
  }

  refreshAll(): void {
    for (const tab of this.pages.tabs) this.refresh(tab);
  }

  /** For a change of the settings with these names. */
  reconfigure(names: string[]): void {
    if (names.some((name) => ["salienceMethod", "panelOnly"].includes(name))) this.refreshAll();
  }

  /** The tab has closed. */
  drop(_tab: number): void {}

  async answer(_call: PassageCall, _settings: Settings): Promise<PassageView | undefined> {
    return undefined;
  }

  private async find(tab: number): Promise<void> {
    const { salienceMethod: method } = await loadSettings();
    if (!this.pages.has(tab)) return;
    try {
      const { revision, passages, sources } = await this.host.ask<Found>({
        type: "find_passages",
        tab,
        method,
      });
      await command(tab, { type: "paint-passages", revision, passages, sources, asked: false });
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
    }
  }
}
