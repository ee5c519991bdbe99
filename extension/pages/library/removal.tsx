/** Removing passages, and undoing the removals that the host still holds, the latest first. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { Sentence } from "../../ui/sentence";
import type { Kept, Undoable } from "../../wire/library";

export function useRemovals(undoable: Undoable[]) {
  const [fault, setFault] = useState<string>();
  /** The id of the latest removal when the bar was closed. The bar stays closed until there is another. */
  const [closedAt, setClosedAt] = useState<string>();
  const undoButton = useRef<HTMLButtonElement>(null);
  const moving = useRef<{ uuid: string; type: "remove_kept" | "restore_kept" }>(undefined);
  const latest = undoable[0]?.uuid === closedAt ? undefined : undoable[0];

  // Undo lies past the end of a list that grows, so Tab alone would never reach it. The focus goes there
  // after a removal, and back to the passage once there is nothing more to undo.
  useLayoutEffect(() => {
    if (!moving.current) return;
    const { uuid, type } = moving.current;
    const passage = document.getElementById(`kept-${uuid}`);
    if (type === "remove_kept" ? passage : !passage) return;
    moving.current = undefined;
    if (document.activeElement !== document.body) return;
    if (passage) passage.parentElement?.querySelector<HTMLElement>("a, button")?.focus();
    else undoButton.current?.focus({ preventScroll: true });
  });

  const ask = (type: "remove_kept" | "restore_kept", uuid: string) => {
    moving.current = { uuid, type };
    setFault(undefined);
    setClosedAt(undefined);
    askHost({ type, uuid }).catch((error: unknown) => setFault(toFault(error).message));
  };
  const close = () => (fault ? setFault(undefined) : setClosedAt(latest?.uuid));

  const undoBar = (
    <div class="kept-undo" role="status">
      {fault && (
        <p>
          <Sentence text={fault} />
        </p>
      )}
      {!fault && latest && (
        <>
          <p class="removed">
            Removed{undoable.length > 1 && ` (the latest of ${undoable.length})`}: <bdi>{latest.text}</bdi>
          </p>
          <button ref={undoButton} class="quiet" onClick={() => ask("restore_kept", latest.uuid)}>
            Undo
          </button>
        </>
      )}
      {(fault ?? latest) && (
        <button class="quiet" onClick={close}>
          Close
        </button>
      )}
    </div>
  );
  return { undoBar, remove: ({ uuid }: Kept) => ask("remove_kept", uuid) };
}
