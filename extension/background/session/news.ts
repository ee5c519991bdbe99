/** The counts on the toolbar button, which tell of private marks that are not drawn until the user asks. */
import type { News } from "../../messages/view";
import { countPassedOver } from "./recall";
import { type Draft, replyOf, type Session } from "./state";

export function announceNews(draft: Draft): void {
  const news = newsOf(draft);
  if (JSON.stringify(news) === JSON.stringify(draft.news)) return;
  draft.news = news;
  draft.effects.push({ type: "announce", news });
}

function newsOf(session: Session): News {
  const { answers } = session.visit;
  return {
    passedOver: countPassedOver(session),
    kept: replyOf(answers.kept)?.passages.length ?? 0,
    threads: replyOf(answers.spots)?.sources.filter(({ kind }) => kind === "thread").length ?? 0,
  };
}
