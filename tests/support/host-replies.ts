/** What a make-believe host says of a page of plain sentences. */
import type { Answered } from "../../extension/wire/answers";
import type { Related } from "../../extension/wire/related";
import type { Pick, Summary } from "../../extension/wire/summary";

/** The first sentences are the best: 15% of them show, at least three, and five more are folded. */
export function summaryOf(sentences: string[], revision: string): Summary {
  const text = sentences.join(" ");
  const shown = Math.max(3, Math.round(0.15 * sentences.length));
  const picks = sentences.slice(0, shown + 5).map((sentence, rank): Pick => {
    const start = text.indexOf(sentence);
    const line = {
      start,
      end: start + sentence.length,
      text: sentence,
      kind: "paragraph",
      block: 0,
    } as const;
    return { ...line, reason: { kind: "central" }, liked: false, rank, main: !rank, folded: rank >= shown };
  });
  const counts = { sentences: sentences.length, kappa: 0.5, seconds: 9, article_seconds: 60 };
  const parts = { picks, public_picks: picks, headings: [] };
  return { type: "summary", id: 0, revision, evidence: [], ...parts, ...counts };
}

/** The last three sentences answer every question but one. */
export function answerOf(sentences: string[], revision: string, question: string): Answered {
  const candidates = sentences
    .slice(-3)
    .toReversed()
    .map((text) => {
      const start = sentences.join(" ").indexOf(text);
      const line = { start, end: start + text.length, text, kind: "paragraph", block: 0 } as const;
      return { lines: [line], best: 0, heading: "" };
    });
  return { type: "answered", id: 0, revision, found: question !== "Unanswered?", candidates };
}

export const stretchesOf = (text: string) =>
  [...text.matchAll(/\S.*?\./g)].map(({ 0: text, index }) => ({
    start: index,
    end: index + text.length,
    text,
  }));

export function relatedTo(page: string, revision: string, elsewhere: string[]): Related {
  const source = { kind: "passage", note: "", time: 0, link: "", url: "", site: "", title: "" } as const;
  const items = stretchesOf(page)
    .slice(-1)
    .flatMap((place) =>
      elsewhere.map((text) => ({ ...place, ...source, here: place.text, text, is_pdf: false })),
    );
  return { type: "related", id: 0, revision, items };
}
