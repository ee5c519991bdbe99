/** What the Comments tab's two lists share. */
import type { DiscussionState } from "../../messages/view";
import type { Span } from "../../wire/page";
import type { Spot, Reaction } from "../../wire/salience";
import type { Props } from "../model";

export type FoundProps = Props & { found: Extract<DiscussionState, { status: "ready" }> };

/**
 * A function that scrolls to the comment, or undefined if it is not shown in the page. "Back" leads to
 * `spot`.
 */
export function wayToComment(
  { model, found: { revision, sources } }: FoundProps,
  { source, comment }: Pick<Reaction, "source" | "comment">,
  spot: Pick<Spot, "start" | "end"> | undefined,
): (() => void) | undefined {
  if (sources[source]?.kind !== "page" || !model.page?.shownComments?.includes(comment)) return undefined;
  const from: Span | undefined = spot && [spot.start, spot.end];
  return () => model.act({ type: "go-to-comment", revision, comment, from });
}
