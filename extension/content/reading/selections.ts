/**
 * Reports what the user selects and copies in the article. A page can set the selection and fire a trusted
 * `copy` by itself, so each counts only with the gesture that would have caused it.
 */
import type { Report } from "../../messages/tab";
import type { Span } from "../../wire/page";
import { boundsOf, currentSelection } from "../model/frame";
import { onTrusted } from "../overlay/overlay";
import { Timer } from "../scheduling/timer";
import type { Article } from "../source";

/** Debounce delay: a selection is finished once it has not changed for this long. */
const SETTLE_MS = 500;
/** In characters. A longer selection is "select all", which shows no interest in any one part. */
const LONGEST_SELECTION = 3000;
/** In CSS pixels: the least that is a drag, and how far above or below its selection one may end. */
const SHORTEST_DRAG = 4;
const LONGEST_OVERSHOOT = 80;
const MOVING_KEYS = /^(Arrow|Page|Home|End)/;

const isCopyKey = ({ ctrlKey, metaKey, key, code }: KeyboardEvent) =>
  (ctrlKey || metaKey) && (code === "KeyC" || key === "c" || key === "Insert");

export function selectedRange(): Range | undefined {
  const selection = currentSelection();
  return selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
}

function reachesSelection(y: number): boolean {
  const range = selectedRange();
  const box = range && boundsOf(range);
  return box !== undefined && y > box.top - LONGEST_OVERSHOOT && y < box.bottom + LONGEST_OVERSHOOT;
}

export function watchSelections(
  article: Article,
  report: (report: Report) => void,
  signal: AbortSignal,
): void {
  const selected = () => {
    const range = selectedRange();
    return (range && article.spanOf(range)) ?? undefined;
  };
  let last = "";
  /**
   * Reports `span`, the gesture's selection, unless the selection has changed since: then the page changed
   * it.
   */
  const send = (span: Span | undefined, copied: boolean) => {
    if (!span || span[1] - span[0] > Math.min(LONGEST_SELECTION, article.text.length - 1)) return;
    const key = span.join();
    if (key !== selected()?.join() || last === `${key} copied` || (last === key && !copied)) return;
    last = copied ? `${key} copied` : key;
    report({ type: "selected", span, copied });
  };
  let press: { x: number; y: number } | undefined;
  let beforeGesture: Span | undefined;
  let made: Span | undefined;
  let toCopy: Span | undefined;
  const settled = new Timer(() => send(made, false), signal);
  const finish = () => {
    const span = selected();
    if (span?.join() === beforeGesture?.join()) return;
    made = span;
    settled.restart(SETTLE_MS);
  };

  const onPress = ({ pageX, pageY, button }: MouseEvent) => {
    press = button === 0 ? { x: pageX, y: pageY } : undefined;
    beforeGesture = selected();
    toCopy = undefined;
    if (!beforeGesture) last = "";
  };
  const onRelease = ({ pageX, pageY, y, detail, shiftKey }: MouseEvent) => {
    if (!press) return;
    const isDrag = Math.hypot(pageX - press.x, pageY - press.y) >= SHORTEST_DRAG;
    if ((isDrag || detail > 1 || shiftKey) && reachesSelection(y)) finish();
  };
  const extendsSelection = ({ shiftKey, key }: KeyboardEvent) => shiftKey && MOVING_KEYS.test(key);
  let isExtending = false;
  const onKeyDown = (event: KeyboardEvent) => {
    toCopy = isCopyKey(event) ? selected() : undefined;
    if (isExtending || !extendsSelection(event)) return;
    isExtending = true;
    beforeGesture = selected();
  };
  const onKeyUp = () => {
    if (isExtending) finish();
    isExtending = false;
  };
  const listening = { signal, passive: true, capture: true };
  onTrusted(window, "mousedown", onPress, listening);
  onTrusted(window, "mouseup", onRelease, listening);
  onTrusted(window, "keydown", onKeyDown, listening);
  onTrusted(window, "keyup", onKeyUp, listening);
  onTrusted(window, "contextmenu", () => (toCopy = selected()), listening);
  onTrusted(window, "copy", () => send(toCopy, true), listening);
}
