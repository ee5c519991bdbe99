/** Goes to the passage that a link from the library names, as in `#page=3&passage=Its%20first%20words`. */
import { findEdited, findQuote } from "../../content/anchor";
import type { PrintedArticle } from "./printed-article";

export function revealLinkedPassage(article: PrintedArticle): void {
  const named = new URLSearchParams(location.hash.slice(1));
  const text = named.get("passage");
  // On a reload or a return, the viewer restores the saved position instead.
  if (!text || sessionStorage.getItem(location.href) !== null) return;
  const page = Number(named.get("page"));
  const start = article.pageStarts.find(([, number]) => number === page)?.[0] ?? 0;
  // Search from the linked page on, since earlier pages may have the same words.
  const [rest, quote] = [article.text.slice(start), { text, start: 0 }];
  const span = findQuote(rest, quote) ?? findEdited(rest, quote);
  if (span) article.reveal([start + span[0], start + span[1]]);
}
