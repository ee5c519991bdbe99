/** Why a pick was chosen, in words. Only the camera's evidence is ever called dwelling. */
import type { Evidence, Reason, ReasonKind } from "../wire/summary";

/**
 * A reason in three parts. `word` is the user's own word or passage, and is emphasised between the others.
 */
export interface Wording {
  before: string;
  word?: string;
  after?: string;
}

const PLAIN: Record<ReasonKind, string> = {
  central: "Central to the article",
  opening: "Near the opening",
  dwelt: "You spent time on this",
  selected: "You selected or kept this",
  liked: "You asked for more like this",
  interest: "Close to your interests",
  kept: "Like a passage you kept",
  attention: "Has words you spent time on",
};

const SOURCES: Record<Evidence, string> = {
  gaze: ", which you dwell on",
  visible: ", which you read about often",
  selected: ", which you selected or kept",
  feedback: ", which you liked",
};

/** Wordings for a pick that no single word explains. Ratings also lift what is unlike a pick rated down. */
const LIKENESSES: Record<Evidence, string> = {
  gaze: "Like what you dwell on",
  visible: "Like what you spend time on",
  selected: "Like what you selected or kept",
  feedback: "Fits how you rated other picks",
};

export function wordReason({
  reason: { kind, word, exact, source, passage, title },
}: {
  reason: Reason;
}): Wording {
  if (kind === "kept" && passage) {
    return {
      before: "Like ",
      word: `“${passage}”`,
      after: `, which you kept${title ? ` from ${title}` : ""}`,
    };
  }
  if (kind === "interest" && word) {
    return { before: exact ? "Mentions " : "Close to ", word, after: source && SOURCES[source] };
  }
  if (kind === "interest" && source) return { before: LIKENESSES[source] };
  return { before: PLAIN[kind] };
}
