/** What the panel says about a summary. */
import { FORMULA } from "../../messages/tab";
import { counted } from "../../ui/reactions";
import type { Summary, Unit } from "../../wire/summary";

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
  // Count keywords instead of timing them, since they do not replace reading the article.
  if (unit === "keyword") return counted(picks.filter(({ folded }) => !folded).length, unit);
  return `Summary ${duration(seconds)} · article ${duration(article_seconds)}`;
}
