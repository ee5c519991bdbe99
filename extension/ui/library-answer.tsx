/** What the library holds in answer to a question, on the library page and in the panel. */
import { readableSite } from "../sites/site-names";
import type { AnswerKind, LibraryAnswer } from "../wire/library";
import { readableAddress } from "./addresses";
import { SourceLink } from "./source-link";

const KINDS: Record<AnswerKind, string> = {
  passage: "A passage you kept",
  note: "Your own note",
  key_point: "A key point",
};

interface Props {
  answer: LibraryAnswer;
  /** Outside the library, the heading says where it comes from. */
  isElsewhere?: boolean;
}

export function libraryHeading({ answer, isElsewhere }: Props): string {
  return `${answer.is_likely ? "Likely answer" : "Closest match"}${isElsewhere ? " in your library" : ""}`;
}

export function LibraryAnswerCard({ answer, isElsewhere }: Props) {
  const { kind, text, link, url, site, title, page, noted_on: notedOn } = answer;
  return (
    <section class={`library-answer${answer.is_likely ? " likely" : ""}`}>
      <h2>{libraryHeading({ answer, isElsewhere })}</h2>
      {kind === "note" ? (
        <p class="own-note" dir="auto">
          {text}
        </p>
      ) : (
        <blockquote dir="auto">{text}</blockquote>
      )}
      {notedOn && (
        <p class="noted-on muted small">
          On <q dir="auto">{notedOn}</q>
        </p>
      )}
      <p class="source small">
        <span class="muted">{KINDS[kind]}</span>
        <SourceLink to={link} isPdf={answer.is_pdf} passage={{ text: notedOn ?? text }}>
          <bdi>{title || readableAddress(url) || "A text with no address"}</bdi>
        </SourceLink>
        {site && <bdi class="muted">{readableSite(site)}</bdi>}
        {page && <span class="muted">Page {page}</span>}
      </p>
    </section>
  );
}
