/** How long a summary is: the question for the host, and which picks of its answer are shown. */
import type { Settings } from "../settings/settings";
import type { Pick as WirePick, Summary, Unit } from "../wire/summary";
import type { ReadySummary } from "./view";

export type SummaryOptions = Pick<Settings, "ratio" | "kappa" | "unit" | "summaryMethod">;

const KEY_POINTS: Record<Unit, { fewest: number; most: number }> = {
  sentence: { fewest: 3, most: 7 },
  paragraph: { fewest: 2, most: 4 },
  keyword: { fewest: 12, most: 12 },
};
/** Between those bounds, key points are this share of the article's sentences. */
const KEY_SHARE = 0.15;
const MOST_KEY_SECONDS = 55;
/** A usual pace, of 240 words a minute. */
const CHARS_A_SECOND = 24;
/** A character of these scripts takes about as long to read as three Latin ones. */
const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** "More" shows this many times the key points. */
const MORE = 2.5;
/** Keywords at a ratio of 1. A share of all of an article's words would be hundreds. */
const MOST_KEYWORDS = 60;

/** With no length set it asks for all that "More" could show, so that "More" needs no second question. */
export function summaryQuestion(
  { ratio, kappa, unit, summaryMethod: method }: SummaryOptions,
  focus: string,
) {
  const keywords = unit === "keyword" ? Math.max(1, Math.round(MOST_KEYWORDS * (ratio ?? 0))) : undefined;
  return {
    ratio: ratio ?? KEY_SHARE,
    count: ratio === null ? Math.round(MORE * KEY_POINTS[unit].most) : keywords,
    unit,
    method,
    kappa: kappa ?? undefined,
    focus: (method === "default" && focus) || undefined,
  };
}

export function shownSummary(whole: Summary, { ratio, unit }: SummaryOptions, more: boolean): ReadySummary {
  const ranked = whole.picks.toSorted((one, other) => one.rank - other.rank);
  const keyPoints = countKeyPoints(ranked, whole.sentences, unit);
  const shown = ranked.slice(0, ratio === null ? Math.round(keyPoints * (more ? MORE : 1)) : undefined);
  const picks = shown
    .map((pick, place) => ({ ...pick, supporting: place >= keyPoints }))
    .sort((one, other) => one.start - other.start);
  const unshownSeconds = secondsToRead(ranked.slice(shown.length));
  return {
    status: "ready",
    summary: { ...whole, picks, seconds_saved: whole.seconds_saved + Math.round(unshownSeconds) },
    unit,
    hasMore: !more && shown.length < ranked.length,
  };
}

function countKeyPoints(ranked: readonly WirePick[], sentences: number, unit: Unit): number {
  const { fewest, most } = KEY_POINTS[unit];
  let count = Math.min(most, Math.max(fewest, Math.round(KEY_SHARE * sentences)));
  const withContext = (pick: WirePick) => [pick, ...(pick.context ?? [])];
  while (count > fewest && secondsToRead(ranked.slice(0, count).flatMap(withContext)) > MOST_KEY_SECONDS)
    count--;
  return count;
}

function secondsToRead(passages: readonly { text: string }[]): number {
  const text = passages.map(({ text }) => text).join("");
  return (text.length + 2 * (text.match(DENSE_SCRIPT)?.length ?? 0)) / CHARS_A_SECOND;
}
