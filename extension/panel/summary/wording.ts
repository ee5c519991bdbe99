/** What the panel says about a summary. */
import { counted } from "../../ui/reactions";
import type { Evidence, Summary, Unit } from "../../wire/summary";

/** Stands for a formula in a page's text. */
const FORMULA = "\uFFFC";

const EVIDENCE: Record<Evidence, string> = {
  gaze: "where you looked",
  visible: "what you read on screen",
  selected: "what you selected, copied or kept",
  feedback: "your ratings",
};

export function readable(text: string): string {
  return text.replaceAll(FORMULA, "[formula]");
}

function duration(seconds: number): string {
  if (seconds < 55) return `${Math.max(5, Math.round(seconds / 5) * 5)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.round(minutes / 30) / 2} h`;
}

export function describeSize({ picks, seconds, article_seconds, answers }: Summary, unit: Unit): string {
  if (answers && picks.length === 0) return counted(answers.length, "answer");
  // Keywords are no stand-in for reading.
  if (unit === "keyword") return counted(picks.filter(({ folded }) => !folded).length, unit);
  return `Summary ${duration(seconds)} · article ${duration(article_seconds)}`;
}

export function describeBasis({ pages_read, kappa, evidence }: Summary, camera: boolean) {
  const learning = camera
    ? "Dwellmark learns from where you look, and what you select and copy."
    : "The camera is off, so Dwellmark learns from what you read, select and copy.";
  const isNew = pages_read === 0;
  const title = isNew ? "No reading history yet" : `Your profile holds ${counted(pages_read, "other page")}`;
  const sources = kappa === 0 ? [] : evidence.map((kind) => EVIDENCE[kind]);
  const basis = sources.length
    ? new Intl.ListFormat("en-GB").format(["the article", ...sources])
    : "the article alone";
  return { title, text: `Chosen from ${basis}. ${learning}` };
}
