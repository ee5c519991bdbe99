/** One article, with its kept passages and key points. */
import { useRef, useState } from "preact/hooks";

import { readableAddress } from "../../ui/addresses";
import { readableSite } from "../../sites/site-names";
import { confirmForgetting, forget } from "../../ui/forgetting";
import { KeptItem } from "../../ui/kept";
import { SourceLink } from "../../ui/source-link";
import { run } from "../../ui/tasks";
import type { Entry, FoundBy, Kept, KeyPoint } from "../../wire/library";
import { splitAtMatches } from "./matches";
import { TitleForm } from "./title-form";

const FOUND_BY: Record<FoundBy, string> = {
  words: "",
  meaning: "Close in meaning",
  reading: "You read these words here. None of its text is stored.",
};

/** Passages listed before "Show all". An imported book may have thousands. */
const MOST_UNFOLDED = 20;

function forgetBook(title: string): void {
  run(async () => {
    const agreed = await confirmForgetting(
      { scope: "page", name: title },
      `“${title}”`,
      "Importing the same file again does not bring its passages back.",
    );
    return agreed && forget(agreed, `“${title}”`);
  });
}

interface Props {
  entry: Entry;
  query: string;
  remove: (passage: Kept) => void;
}

export function Article({ entry, query, remove }: Props) {
  const { url, site, title, time, passages, key_points: keyPoints, found_by: foundBy = "words" } = entry;
  const [isWhole, setWhole] = useState(false);
  const [isRetitling, setRetitling] = useState(false);
  const retitler = useRef<HTMLButtonElement>(null);
  const endRetitling = () => {
    retitler.current?.focus();
    setRetitling(false);
  };
  const listed = isWhole ? passages : passages.slice(0, MOST_UNFOLDED);
  const marked = (text: string) =>
    splitAtMatches(text, query).map((run, index) => (index % 2 ? <mark>{run}</mark> : run));
  const linked = (text: string, to: string, passage?: Kept | KeyPoint) => (
    <SourceLink to={to} isPdf={entry.is_pdf} passage={passage}>
      {marked(text)}
    </SourceLink>
  );
  // An ellipsis stands for a forgotten word, so such an address leads nowhere.
  const address = url.includes("…") ? "" : url;
  return (
    <article class={`card stack found-by-${foundBy}`}>
      <header>
        <h3 dir="auto">{linked(title || readableAddress(url) || "A text with no address", address)}</h3>
        <p class="about muted small">
          {site && <bdi>{readableSite(site)}</bdi>}
          {entry.is_pdf && <span>PDF</span>}
          <time>{new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" })}</time>
          {FOUND_BY[foundBy] && <span class="found-by">{FOUND_BY[foundBy]}</span>}
          {passages[0] && (
            <button ref={retitler} class="quiet" onClick={() => setRetitling(true)}>
              Edit title
            </button>
          )}
          {!url && title && (
            <button class="quiet" onClick={() => forgetBook(title)}>
              Forget…
            </button>
          )}
        </p>
        {isRetitling && passages[0] && (
          <TitleForm uuid={passages[0].uuid} title={title} close={endRetitling} />
        )}
      </header>
      {passages.length > 0 && (
        <ul class="passages">
          {listed.map((passage) => (
            <KeptItem
              key={passage.uuid}
              passage={passage}
              remove={remove}
              showNote={marked}
              detail={passage.page && `Page ${passage.page}`}
            >
              <p class="text" dir="auto">
                {linked(passage.text, passage.link, passage)}
              </p>
            </KeptItem>
          ))}
        </ul>
      )}
      {listed.length < passages.length && (
        <button class="quiet unfold" onClick={() => setWhole(true)}>
          Show all {passages.length.toLocaleString()}
        </button>
      )}
      {keyPoints.length > 0 && (
        <div class="key-points">
          <h4 class="muted small">Key points</h4>
          <ul>
            {keyPoints.map((point) => (
              <li dir="auto">{linked(point.text, point.link, point)}</li>
            ))}
          </ul>
        </div>
      )}
    </article>
  );
}
