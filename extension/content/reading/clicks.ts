/** Clicks and selections made with a pointer. People mostly look where they point, which teaches the tracker. */
import { currentSelection } from "../model/frame";
import { onTrusted } from "../overlay/overlay";

/** In CSS pixels. Further than this between press and release is a drag. */
const LONGEST_SLIP = 5;

/**
 * For a click, `listener` gets the time and place of the press, since the eyes have often moved on by the release.
 * For a drag that selects text, it gets both ends.
 */
export function watchClicks(listener: (t: number, x: number, y: number) => void, signal: AbortSignal): void {
  let press: { t: number; x: number; y: number } | undefined;
  let isSelecting = false;
  const listening = { signal, passive: true, capture: true };
  const onPress = ({ isPrimary, button, x, y }: PointerEvent) => {
    press = isPrimary && button === 0 ? { t: Date.now(), x, y } : undefined;
    isSelecting = false;
  };
  const onRelease = ({ isPrimary, x, y }: PointerEvent) => {
    if (!press || !isPrimary || Math.hypot(x - press.x, y - press.y) <= LONGEST_SLIP) return;
    if (isSelecting && currentSelection()?.isCollapsed === false) {
      listener(press.t, press.x, press.y);
      listener(Date.now(), x, y);
    }
    press = undefined;
  };
  const onClick = ({ detail, x, y }: MouseEvent) => {
    // `detail` is 0 for a keyboard click. The second click of a double click adds nothing, so it is ignored
    // too.
    if (press && detail === 1 && Math.hypot(x - press.x, y - press.y) <= LONGEST_SLIP) {
      listener(press.t, press.x, press.y);
    }
    press = undefined; // a label forwards its click to its control, which must not count twice
  };
  onTrusted(window, "pointerdown", onPress, listening);
  onTrusted(window, "selectstart", () => (isSelecting = true), listening);
  onTrusted(window, "pointerup", onRelease, listening);
  onTrusted(window, "click", onClick, listening);
}
