/** The few comments most worth reading, each cut to an excerpt. */
import { useRef, useState } from "preact/hooks";

import { counted, paragraphsOf, sourceLabel } from "../../ui/reactions";
import type { AuthorReply, WorthReading } from "../../wire/salience";
import { readable } from "../summary/wording";
import { useKeptFocus } from "../use-kept-focus";
import { type FoundProps, wayToComment } from "./found";
import { Nodes } from "./nodes";

export function WorthReadingList({ model, found }: FoundProps) {
  const list = useKeptFocus();
  if (found.worthReading.length === 0) return null;
  return (
    <section id="worth-reading" aria-labelledby="worth-reading-title">
      <h2 id="worth-reading-title">Worth reading</h2>
      <ol ref={list}>
        {found.worthReading.map((comment) => (
          <Item
            key={[found.sources[comment.source]?.url, comment.comment].join()}
            {...{ model, found, comment }}
          />
        ))}
      </ol>
    </section>
  );
}

function Item({ model, found, comment }: FoundProps & { comment: WorthReading }) {
  const { author, passage: spot, others, reply } = comment;
  const { revision, sources } = found;
  const source = sources[comment.source];
  const name = author || (source?.kind === "pasted" ? "" : "Unsigned");
  const goTo = wayToComment({ model, found }, comment, spot);
  return (
    <li>
      <div class="signature">
        {name && <bdi class="name">{name}</bdi>}
        {comment.is_author && <span>the author</span>}
        {source && (source.kind !== "page" || sources.length > 1) && (
          <Nodes tag="div" data={source} build={() => [sourceLabel(source)]} />
        )}
        {goTo && (
          <button class="quiet" aria-label={author ? `Go to comment by ${author}` : undefined} onClick={goTo}>
            Go to comment
          </button>
        )}
      </div>
      {spot && (
        <button
          class="answered"
          title="Go to this spot"
          onClick={() => model.act({ type: "reveal", revision, span: [spot.start, spot.end], mark: true })}
        >
          <span class="visually-hidden">About: </span>
          <span class="words" dir="auto">
            {readable(spot.text)}
          </span>
        </button>
      )}
      <Said
        said={comment}
        noun="comment"
        note={others > 0 && `${counted(others, "other")} made the same point`}
      />
      {reply && (
        <div class="reply">
          <p class="signature">The author replied</p>
          <Said said={reply} noun="reply" />
        </div>
      )}
    </li>
  );
}

interface SaidProps {
  said: Pick<AuthorReply, "text" | "whole">;
  noun: string;
  note?: string | false;
}

/** A comment's excerpt, with a button that expands it to the whole text. */
function Said({ said: { text, whole }, noun, note }: SaidProps) {
  const [isWhole, setWhole] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  // A no-break space keeps the closing ellipsis from taking a line of its own.
  const shown = (isWhole ? whole : undefined) ?? text.replace(/ …$/, "\u00a0…");
  const toggle = () => {
    setWhole(!isWhole);
    // Collapsing a long comment can move its button out of view.
    if (isWhole) requestAnimationFrame(() => button.current?.scrollIntoView({ block: "nearest" }));
  };
  return (
    <>
      <Nodes tag="div" data={shown} build={() => paragraphsOf({ text: readable(shown), shared: [] })} />
      <p class="signature">
        {note && <span class="others">{note}</span>}
        {whole && (
          <button ref={button} class="unfold quiet" aria-expanded={isWhole} onClick={toggle}>
            {isWhole ? "Show less" : "Show all"}
            <span class="visually-hidden"> of the {noun}</span>
          </button>
        )}
      </p>
    </>
  );
}
