import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface NodesProps {
  tag: "ul" | "div";
  data: unknown;
  build: () => (Node | string)[];
}

/**
 * Hosts plain DOM nodes in Preact, for builders shared with the page's card. It rebuilds when `data` changes.
 */
export function Nodes({ tag, data, build }: NodesProps) {
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...build()), [JSON.stringify(data)]);
  return h(tag as string, { ref: holder });
}
