/** Asks a tab's source where picks and kept passages are in its current text. */
import { HostError } from "../messages/fault";
import type { Quote } from "../messages/tab";
import type { KeptOnPage } from "../messages/view";
import type { KeptList } from "../wire/library";
import { placeKept } from "./session/kept";
import type { Found, Question } from "./session/state";
import { quotesOf } from "./session/steady";
import { command, LOADING_POLL_MS, LOADING_WAIT_MS } from "./sources";

/** Strips a quote of other fields, such as a note or a reason, which a content script need not see. */
const bare = ({ text, start, before, after }: Quote): Quote => ({ text, start, before, after });

export async function findQuote(tab: number, quote: Quote) {
  const found = await command(tab, { type: "locate", quotes: [bare(quote)] });
  return found?.spans[0] ? { revision: found.revision, span: found.spans[0] } : undefined;
}

/** The new spans of the painted picks. Undefined if the page is no longer at this revision. */
export async function findPicks(
  tab: number,
  revision: string,
  keep: Required<Question>["keep"],
): Promise<Found | undefined> {
  const found = await command(tab, { type: "locate", quotes: quotesOf(keep).map(bare) });
  return found?.revision === revision ? found.spans : undefined;
}

/** Goes to a stored passage in a tab that is loading. The page's scripts may add its text later still. */
export async function showPassage(tab: number, quote: Quote): Promise<void> {
  const deadline = Date.now() + LOADING_WAIT_MS;
  for (let wait = LOADING_POLL_MS; Date.now() < deadline;) {
    const found = await command(tab, { type: "locate", quotes: [bare(quote)], mayBeEdited: true });
    const span = found?.spans[0];
    if (span) return command(tab, { type: "reveal", revision: found.revision, span, mark: true });
    if (found) wait *= 2; // each search may scan the whole page again
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

export async function findKept(tab: number, revision: string, { passages }: KeptList): Promise<KeptOnPage> {
  if (passages.length === 0) return { revision, passages: [] };
  const found = await command(tab, { type: "locate", quotes: passages.map(bare), mayBeEdited: true });
  if (!found) throw new HostError({ code: "cancelled", message: "The page has gone." });
  return { revision: found.revision, passages: placeKept(passages, found.spans) };
}
