/** A summary as lines in reading order. The panel, the highlights, the keys and the copy all follow it. */
import type { Excerpt, Heading, Line, Pick as WirePick, Summary } from "../wire/summary";

export interface OutlineLine extends Line {
  /** The heading level, if the line is a heading and its level is known. */
  level?: number;
  /** The pick that this line is. */
  pick?: WirePick;
  /** The pick that this line must be read with. */
  contextOf?: WirePick;
  /** It shows only because its section is unfolded. */
  isExtra: boolean;
}

export interface Section {
  /**
   * The section's key in `unfolded`. It is made from the heading's words, so it survives edits to the page.
   */
  key: string;
  /** Its heading comes first. The section before the first heading has none, and an empty key. */
  lines: OutlineLine[];
  /** How many picks unfolding adds. */
  folded: number;
  isUnfolded: boolean;
}

type Parts = Pick<Summary, "picks" | "headings">;

export const byStart = (one: Excerpt, other: Excerpt) => one.start - other.start;

/** Groups a summary into sections. `unfolded` holds the keys of those whose folded picks are shown. */
export function outline({ picks, headings }: Parts, unfolded: readonly string[] = []): Section[] {
  const heads = sectionHeads({ picks, headings });
  const keys = ["", ...keysOf(heads)];
  const sectionOf = ({ start }: Excerpt) => 1 + heads.findLastIndex((head) => head.start <= start);
  const sections = keys.map((key): Section => {
    return { key, lines: [], folded: 0, isUnfolded: unfolded.includes(key) };
  });
  const shows = (part: Heading | WirePick) => !part.folded || sections[sectionOf(part)]?.isUnfolded;
  for (const pick of picks) {
    const section = pick.folded && sections[sectionOf(pick)];
    if (section) section.folded++;
  }
  const shownHeadings = [...heads, ...headings.filter(shows)];
  for (const line of linesOf(picks.filter(shows), shownHeadings)) sections[sectionOf(line)]?.lines.push(line);
  return sections.filter(({ lines, folded }) => lines.length + folded > 0);
}

/** Lines in reading order. Overlapping text appears once: as a pick, else as a heading, else as context. */
export function linesOf(picks: readonly WirePick[], headings: readonly Heading[] = []): OutlineLine[] {
  const lines = picks.map((pick): OutlineLine => {
    const { start, end, text, kind, block, level } = pick;
    return { start, end, text, kind, block, level, pick, isExtra: Boolean(pick.folded) };
  });
  const add = (line: OutlineLine) => lines.push(...without(line, lines));
  for (const { start, end, text, level, folded = false } of headings)
    add({ start, end, text, level, kind: "heading", block: -1, isExtra: folded });
  for (const pick of picks.toSorted((one, other) => Number(!!one.folded) - Number(!!other.folded)))
    for (const line of pick.context ?? []) add({ ...line, contextOf: pick, isExtra: Boolean(pick.folded) });
  return lines.sort(byStart);
}

/** The parts of the line that none of the others covers. */
function without(line: OutlineLine, others: readonly Excerpt[]): OutlineLine[] {
  const covered = others.filter(({ start, end }) => start < line.end && line.start < end).sort(byStart);
  if (covered.length === 0) return [line];
  const parts: OutlineLine[] = [];
  let from = line.start;
  for (const { start, end } of [...covered, { start: line.end, end: line.end }]) {
    const gap = line.text.slice(from - line.start, Math.max(from, start) - line.start);
    const [text, at] = [gap.trim(), from + gap.length - gap.trimStart().length];
    if (text) parts.push({ ...line, start: at, end: at + text.length, text });
    from = Math.max(from, end);
  }
  return parts;
}

/**
 * The headings that start a section, and so always show. A folded heading is one unless it is a subsection,
 * which unfolds with its parent. If all are folded there are none, and the summary unfolds as a whole.
 */
function sectionHeads({ picks, headings }: Parts): Heading[] {
  const picked = picks.filter(({ kind }) => kind === "heading").map((pick) => ({ level: 1, ...pick }));
  const all = [...picked, ...headings].sort(byStart);
  if (all.every(({ folded }) => folded)) return [];
  const heads: Heading[] = [];
  for (const heading of all) {
    const last = heads.at(-1);
    if (last && heading.start < last.end) continue;
    if (!heading.folded || !last || heading.level <= last.level) heads.push(heading);
  }
  return heads;
}

function keysOf(heads: readonly Heading[]): string[] {
  const seen = new Map<string, number>();
  return heads.map(({ text }) => {
    const count = (seen.get(text) ?? 0) + 1;
    seen.set(text, count);
    return `${count} ${text}`;
  });
}

/** Only the picks with these starts, with their context and their sections' headings. Nothing unfolds. */
export function narrowed(sections: readonly Section[], starts: ReadonlySet<number>): Section[] {
  return sections.flatMap((section) => {
    const picks = picksOf([section]).filter(({ start }) => starts.has(start));
    if (picks.length === 0) return [];
    const [first] = section.lines;
    const heading = section.key && first ? [{ ...first, level: first.level ?? 1 }] : [];
    return [{ ...section, lines: linesOf(picks, heading), folded: 0 }];
  });
}

export function picksOf(sections: readonly Section[]): WirePick[] {
  return sections.flatMap(({ lines }) => lines.flatMap(({ pick }) => pick ?? []));
}
