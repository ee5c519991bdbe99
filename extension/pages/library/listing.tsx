/** The articles: under their dates, or as the results of a search. */
import { useEffect, useRef } from "preact/hooks";

import type { Entry, Kept } from "../../wire/library";
import { Article } from "./entry";
import { type Listing, loadMore } from "./state";

/** The observer's `rootMargin`: more entries are fetched this far before the end comes into view. */
const AHEAD = "100%";

function periodOf({ time }: Entry): string {
  const [day, recent] = [new Date(time), new Date()];
  if (day.toDateString() === recent.toDateString()) return "Today";
  recent.setDate(recent.getDate() - 1);
  if (day.toDateString() === recent.toDateString()) return "Yesterday";
  return day.toLocaleDateString(undefined, { month: "long", year: "numeric" });
}

/** Preact keys for the entries. They prefer the URL to the title, so that editing a title keeps the focus. */
function keysOf(entries: Entry[]): Map<Entry, string> {
  const alike = Map.groupBy(entries, ({ url, title, passages }) => url || title || passages[0]?.uuid);
  return new Map([...alike].flatMap(([name, all]) => all.map((entry, index) => [entry, `${index} ${name}`])));
}

function More({ entries }: { entries: Entry[] }) {
  const button = useRef<HTMLButtonElement>(null);
  // A new observer fires at once, which loads more if the end is still near after a load.
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && loadMore(), {
      rootMargin: AHEAD,
    });
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, [entries]);
  return (
    <button id="more" ref={button} class="quiet" onClick={loadMore}>
      Show earlier ones
    </button>
  );
}

type Props = Listing & { remove: (passage: Kept) => void };

export function Articles({ query, entries, more, words = [], remove }: Props) {
  const keys = keysOf(entries);
  const groups = Map.groupBy(entries, query ? () => "Results" : periodOf);
  return (
    <div id="entries" class="stack">
      {[...groups].map(([name, group]) => (
        <section key={name} class="stack">
          <h2 class={query ? "visually-hidden" : "period"}>{name}</h2>
          {group.map((entry) => (
            <Article key={keys.get(entry)} entry={entry} query={words.join(" ")} remove={remove} />
          ))}
        </section>
      ))}
      {more && !query && <More entries={entries} />}
    </div>
  );
}
