/** Renders lines as the paragraph, item, table or code that they came from. */
import type { ComponentChildren } from "preact";

import { cellsOf, hasMarker, type SetBlock, type SetLine } from "./blocks";
import { readable } from "./wording";

/** The most columns that fit a side panel as a grid. A wider table's rows wrap like text. */
const MOST_COLUMNS = 5;

export function Block({
  block: { kind, lines },
  children,
}: {
  block: SetBlock;
  children: ComponentChildren;
}) {
  const columns = kind === "table" ? Math.max(...lines.map((line) => cellsOf(line).length)) : undefined;
  const isGrid = columns !== undefined && columns <= MOST_COLUMNS;
  return (
    <li
      class={`block ${kind}${isGrid ? " grid" : ""}${hasMarker(lines[0]) ? " marked" : ""}`}
      dir={kind === "code" ? "ltr" : "auto"}
      style={isGrid ? { "--columns": columns } : undefined}
    >
      {children}
    </li>
  );
}

export function Words({ line }: { line: SetLine }) {
  if (line.kind !== "table") return <>{readable(line.text)}</>;
  return (
    <>
      {cellsOf(line).map((cell, at) => (
        <span key={at} class="cell">
          {at > 0 && <span class="cell-border"> | </span>}
          {readable(cell)}
        </span>
      ))}
    </>
  );
}
