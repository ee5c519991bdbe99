/** Recognises the boxes that a site inserts into its articles: biographies, newsletter forms and appeals. */
import type { Box, Piece } from "./outline";
import { splitRuns } from "./runs";

/** Characters. */
const LONGEST_INSERT = 800;
const INSERT_NAME =
  /(?:^|[\s_-])(?:cta|call-to-action|sign-?up|subscri(?:be|ption)|donat(?:e|ion)|bio|newsletter|(?:author|contributor|writer)[_-]+(?:box|info|card|description|profile))(?:$|[\s_-])/i;
/** A box's whole first line. */
const INSERT_LABEL =
  /^(?:(?:about|meet) the (?:authors?|writers?)|über (?:den|die) autor(?:in|en)?|zur person|(?:à propos de|sur) l['’]aut(?:eur|rice)|(?:sobre|acerca de) ?(?:el|la|l|o|a) autora?|over de auteur|sull['’]aut(?:ore|rice)|o autorze|om författaren|об авторе|advertisement|sponsored(?: content)?|related(?: articles| stories| posts)?|read (?:more|next|also)|recommended(?: for you)?|more on this(?: story| topic)?|lesen sie auch|mehr zum thema|[àa] lire aussi)\s?:?$/i;
const APPEAL =
  /\b(?:sign up|subscribe|newsletter|your inbox|donate|become a (?:member|supporter)|support (?:our|independent)|abonn\w+|suscr[ií]b\w+|nieuwsbrief)\b/i;
const CONTAINER = /^(?:div|aside|section|form|footer)$|-/;

/** `pieces` must be the whole outline's, since the box holds indexes into them. */
export function isInsert(box: Box, pieces: readonly Piece[]): boolean {
  const { element, chars, first, end } = box;
  if (chars > LONGEST_INSERT || !box.isBlock) return false;
  // Ignore the id: it is often generated from a heading, such as "how-to-donate".
  if (INSERT_NAME.test(element.getAttribute("class")?.replace(/(?<=[a-z])(?=[A-Z])/g, "-") ?? ""))
    return true;
  if (!CONTAINER.test(element.localName)) return false;
  if (INSERT_LABEL.test(pieces[first]?.text.trim() ?? "")) return true;
  if (element.querySelector('input[type="email" i]')) return true;
  // An article may mention newsletters too, so also require a link, a button or a field.
  const own = pieces.slice(first, end);
  if (!own.some(({ text }) => APPEAL.test(text))) return false;
  const isButton = splitRuns(own).some((run) => run.every(({ box }) => box.inLink));
  const isAction = isButton || own.some(({ box, text }) => box.inLink && APPEAL.test(text));
  return isAction || element.querySelector("input, button") !== null;
}
