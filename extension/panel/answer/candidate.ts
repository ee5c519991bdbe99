/** A candidate for an answer, as the outline's lines and as a passage to keep. */
import type { OutlineLine } from "../../messages/outline";
import type { Quote } from "../../messages/tab";
import type { Candidate } from "../../wire/answers";
import type { Span } from "../../wire/page";
import { WIDEST_JOIN } from "../summary/blocks";

/**
 * Splits a candidate into heading and body. A heading on its first line is joined to its section's heading.
 */
export function partsOf({ heading, lines }: Candidate): { heading: string; body: OutlineLine[] } {
  const own = lines.length > 1 && lines[0]?.kind === "heading" ? lines[0].text : "";
  return {
    heading: [...new Set([heading, own])].filter(Boolean).join(" › "),
    body: lines.slice(own ? 1 : 0).map((line) => ({ ...line, isExtra: false })),
  };
}

export function linesUnderHeading(candidate: Candidate): OutlineLine[] {
  const { heading: text, body } = partsOf(candidate);
  return text ? [{ start: -1, end: -1, text, kind: "heading", block: -1, isExtra: false }, ...body] : body;
}

/** A kept passage is one stretch of the page: here the best line, and the lines that adjoin it without a gap. */
export function stretchToKeep({ lines, best }: Candidate): { quote: Quote; span: Span } | undefined {
  const followsGap = (at: number) =>
    (lines[at]?.start ?? Infinity) - (lines[at - 1]?.end ?? -Infinity) > WIDEST_JOIN;
  const first = lines.findLast((_, at) => at <= best && followsGap(at));
  const last = lines.find((_, at) => at >= best && followsGap(at + 1));
  if (!first || !last) return undefined;
  const through = { text: last.text, start: last.start };
  return { quote: { text: first.text, start: first.start, through }, span: [first.start, last.end] };
}
