/** For a page that shows something from the profile or the library. */
import { follow } from "../../messages/send";
import { host, onReturn } from "./host";

/** Calls `reload` when the host first answers or fails, and whenever what the page shows may be out of date. */
export function followProfile(reload: () => void): void {
  host.subscribe(({ ready, fault }) => (ready ?? fault) && reload());
  follow("host-messages", ({ type }) => ["profile_changed", "library_changed"].includes(type) && reload());
  onReturn(reload);
}
