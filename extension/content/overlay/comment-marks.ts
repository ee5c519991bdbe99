/** The margin mark of a spot that commenters reacted to: how many people did. */
import { counted, countCommenters } from "../../ui/reactions";
import type { Spot, Source } from "../../wire/salience";
import type { MarkLook, Placed } from "./margin";

const NAMED_CHARS = 60;

export type Marked = Placed & { spot: Spot; sources: readonly Source[] };

export const COMMENT_MARKS: MarkLook<Marked> = {
  label: "What commenters reacted to",
  // Compare by containment, since a new comment with a longer quotation can extend a spot.
  isSame: ({ spot: one }, { spot: other }) => one.text.includes(other.text) || other.text.includes(one.text),
  dress(button, group) {
    const readers = countCommenters(
      group.map(({ spot }) => spot),
      group[0].sources,
    );
    // Drawn as CSS generated content, so that neither find-in-page nor `window.find` matches it.
    button.dataset.text = readers > 99 ? "99+" : String(readers);
    const { text } = group[0].spot;
    const opening = text.length > NAMED_CHARS ? `${text.slice(0, NAMED_CHARS).toWellFormed()}…` : text;
    const others = group.length > 1 ? ` and ${counted(group.length - 1, "more spot")}` : "";
    button.ariaLabel = `${counted(readers, "commenter")} reacted to “${opening}”${others}`;
    button.ariaHasPopup = "dialog";
    button.ariaExpanded ??= "false";
  },
};
