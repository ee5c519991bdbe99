/** The margin mark of a passage that commenters reacted to: how many readers did. */
import { counted, countReaders } from "../../ui/reactions";
import type { Passage, Source } from "../../wire/salience";
import type { MarkLook, Placed } from "./margin";

const NAMED_CHARS = 60;

export type Marked = Placed & { passage: Passage; sources: readonly Source[] };

export const COMMENT_MARKS: MarkLook<Marked> = {
  label: "Passages that commenters reacted to",
  // A longer quotation can make a passage grow.
  isSame: ({ passage: one }, { passage: other }) =>
    one.text.includes(other.text) || other.text.includes(one.text),
  dress(button, group) {
    const readers = countReaders(
      group.map(({ passage }) => passage),
      group[0].sources,
    );
    // Drawn by the style sheet, where neither the user's search nor the page's finds it.
    button.dataset.text = readers > 99 ? "99+" : String(readers);
    const { text } = group[0].passage;
    const opening = text.length > NAMED_CHARS ? `${text.slice(0, NAMED_CHARS).toWellFormed()}…` : text;
    const others = group.length > 1 ? ` and ${counted(group.length - 1, "more passage")}` : "";
    button.ariaLabel = `${counted(readers, "reader")} reacted to “${opening}”${others}`;
    button.ariaHasPopup = "dialog";
    button.ariaExpanded ??= "false";
  },
};
