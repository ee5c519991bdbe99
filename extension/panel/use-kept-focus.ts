import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Returns a ref for a list that restores the keyboard focus when an update drops it: to the same control, or
 * else to the first control of the item that took its place, or else to the view.
 */
export function useKeptFocus() {
  const list = useRef<HTMLOListElement>(null);
  const focused = document.activeElement as HTMLElement | null;
  const place = [...(list.current?.children ?? [])].findIndex((item) => item.contains(focused));
  const view = list.current?.closest<HTMLElement>(".scroller");
  useLayoutEffect(() => {
    if (place < 0 || document.activeElement !== document.body) return;
    const items = [...(list.current?.children ?? [])];
    const heir = [...items.slice(place), ...items.toReversed()].find((item) => item.querySelector("button"));
    (focused?.isConnected ? focused : (heir?.querySelector<HTMLElement>(".pick, button") ?? view))?.focus({
      preventScroll: true,
    });
  });
  return list;
}
