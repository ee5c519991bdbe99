/** The keys that keep a selection, as the user has them now. */
import { signal } from "@preact/signals";

import { keysOf } from "../../ui/shortcuts";

const keys = signal("");
const look = async () => (keys.value = await keysOf("keep-selection"));
void look();
addEventListener("focus", () => void look());

export function OrKeepKeys() {
  if (!keys.value) return null;
  return (
    <>
      {" "}
      or <kbd>{keys}</kbd>
    </>
  );
}
