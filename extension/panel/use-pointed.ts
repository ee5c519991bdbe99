import { useLayoutEffect, useRef } from "preact/hooks";

import type { PrivateLayer } from "../messages/tab";
import type { Wishes } from "../messages/view";

/**
 * Scrolls `ref` into view when this entry's private mark is clicked in the page. `turn` is set while it is
 * the last one clicked, and changes with each click.
 */
export function usePointed<Target extends Element>(
  { pointed }: Wishes,
  layer: PrivateLayer,
  start: number | undefined,
) {
  const ref = useRef<Target>(null);
  const turn = pointed?.layer === layer && pointed.start === start ? pointed.turn : undefined;
  useLayoutEffect(() => void (turn && ref.current?.scrollIntoView({ block: "nearest" })), [turn]);
  return { ref, turn };
}
