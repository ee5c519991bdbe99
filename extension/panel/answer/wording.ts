/** What the panel says about an answer. */
import type { Answered } from "../../wire/answers";

export function verdictOf({ found, candidates }: Answered): string | undefined {
  if (found) return undefined;
  return candidates.length > 0
    ? "This page probably doesn’t answer that."
    : "Nothing on this page comes close to that.";
}

export function languageHint({ page_language: code }: Answered): string | undefined {
  if (!code) return undefined;
  const language = new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  return `The page is in ${language}, so try asking in ${language}.`;
}

export function titleOf({ found }: Answered): string {
  return found ? "Answer" : "Closest";
}

export function placeOf({ candidates }: Answered, index: number): string {
  return `${index + 1} of ${candidates.length}`;
}
