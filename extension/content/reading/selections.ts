/** Reports what the reader selects and copies in the article. */
import type { Report } from "../../common/tab-messages";
import type { MappedText } from "../model/text";
import { Timer } from "../timer";

/** A selection is finished once it has stood for this long. */
const SETTLE_MS = 500;
/** Characters. More than this is "select all", which says nothing about any one passage. */
const LONGEST_SELECTION = 3000;

export function watchSelections(
  article: MappedText,
  report: (report: Report) => void,
  signal: AbortSignal,
): void {
  let last = "";
  const send = (copied: boolean) => {
    const selection = getSelection();
    const span =
      selection?.rangeCount && !selection.isCollapsed ? article.spanOf(selection.getRangeAt(0)) : null;
    if (!span) last = "";
    if (!span || span[1] - span[0] > Math.min(LONGEST_SELECTION, article.text.length - 1)) return;
    const key = span.join();
    if (last === `${key} copied` || (last === key && !copied)) return;
    last = copied ? `${key} copied` : key;
    report({ type: "selected", span, copied });
  };
  const settled = new Timer(() => send(false), signal);
  // Real input, not `selectionchange`, which a page can cause by itself.
  const listening = { signal, passive: true, capture: true };
  const finish = (event: Event) => event.isTrusted && settled.restart(SETTLE_MS);
  addEventListener("pointerup", finish, listening);
  addEventListener("keyup", (event) => (event.shiftKey || event.key === "Shift") && finish(event), listening);
  addEventListener("copy", (event) => event.isTrusted && send(true), listening);
}
