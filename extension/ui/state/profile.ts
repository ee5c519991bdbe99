/** For a page that shows something from the profile or the library. */
import { askHost } from "../../messages/host-client";
import { follow } from "../../messages/send";
import type { OutsideChanges } from "../../wire/profile";
import { host, onReturn } from "./host";

/** A visible page polls this often, since nothing announces what another program writes to the profile. */
const LOOK_EVERY_MS = 1500;

async function countOutsideChanges(): Promise<number | undefined> {
  if (!host.peek().ready) return undefined;
  return (await askHost<OutsideChanges>({ type: "count_outside_changes" }).catch(() => undefined))?.count;
}

/** Calls `reload` when the host first answers or fails, and whenever what the page shows may be out of date. */
export function followProfile(reload: () => void): void {
  let countAtLoad: Promise<number | undefined> | undefined;
  function load(): void {
    countAtLoad = countOutsideChanges();
    reload();
  }

  async function look(previous?: number): Promise<void> {
    const count = document.hidden ? undefined : await countOutsideChanges();
    // Reload only once the count has stopped changing, so that a long import is not slowed by repeated loads.
    if (count !== undefined && count === previous && count !== (await countAtLoad)) load();
    setTimeout(() => void look(count), LOOK_EVERY_MS);
  }

  void look();
  host.subscribe(({ ready, fault }) => (ready ?? fault) && load());
  follow("host-messages", ({ type }) => ["profile_changed", "library_changed"].includes(type) && load());
  onReturn(load);
}
