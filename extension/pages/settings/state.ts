/** The settings that the host holds, for every browser. */
import { signal } from "@preact/signals";

import { toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { host } from "../../ui/state/host";
import { inTurn } from "../../ui/tasks";
import type { LibraryState } from "../../wire/library";
import type { Retention } from "../../wire/profile";

const OFF = "Turn Dwellmark on to change its history here, or run `dwellmark forget` in a terminal.";

/**
 * Days that reading is kept, or 0 for ever. Like `library`, it is undefined while the host cannot be asked.
 */
export const keptDays = signal<number>();
export const library = signal<LibraryState>();
/** Why `keptDays` is not known. */
export const historyFault = signal<string>();

export function reload(): void {
  inTurn(async () => {
    const { fault } = host.value;
    try {
      keptDays.value = fault ? undefined : (await askHost<Retention>({ type: "get_retention" })).keep_days;
      historyFault.value = fault?.code === "off" ? OFF : fault?.message;
    } catch (error) {
      keptDays.value = undefined;
      historyFault.value = toFault(error).message;
    }
    // A failure only disables the switch: the History card gives the reason.
    library.value = fault
      ? undefined
      : await askHost<LibraryState>({ type: "get_library_state" }).catch(() => undefined);
  });
}
