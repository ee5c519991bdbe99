import { useLayoutEffect, useRef } from "preact/hooks";

import type { PrivateLayer } from "../messages/tab";
import type { Wishes } from "../messages/view";

/** For a list's entry: whether its private mark was the last one clicked in the page, which scrolls `ref` into view. */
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
