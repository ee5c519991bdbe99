import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface NodesProps {
  tag: "ul" | "div";
  data: unknown;
  build: () => (Node | string)[];
}

/** Holds plain DOM from the builders that the page's card uses too. It is rebuilt when `data` changes. */
export function Nodes({ tag, data, build }: NodesProps) {
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...build()), [JSON.stringify(data)]);
  return h(tag as string, { ref: holder });
}
