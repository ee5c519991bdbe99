/**
 * An article in a pretend browser window. Its button works with no host: it marks the lines that the real
 * ranking chose, which scripts/rank_welcome_example.py stored.
 */
import { signal } from "@preact/signals";

import { host } from "../../ui/state/host";
import { paragraphs, picks, title } from "./example.json";
import { highlightedAt } from "./first-success";

const isMarked = signal(false);

/**
 * Paints the stored picks with the Highlight API, leaving the DOM unchanged for the real highlights' ranges.
 */
function mark(isWanted: boolean): void {
  isMarked.value = isWanted;
  const ranges = (isWanted ? picks : []).flatMap((line) => {
    const at = paragraphs.findIndex((paragraph) => paragraph.includes(line));
    const text = document.querySelectorAll("article p")[at]?.firstChild;
    if (!text) return [];
    const [range, start] = [new Range(), text.textContent?.indexOf(line) ?? 0];
    range.setStart(text, start);
    range.setEnd(text, start + line.length);
    return [range];
  });
  CSS.highlights.set("example", new Highlight(...ranges));
}

// The real highlights take the place of the stored ones.
highlightedAt.subscribe(() => mark(false));

export function Example() {
  // Hide the example's button once the real one has worked, since it cannot clear the real highlights.
  const isReplaced = highlightedAt.value !== undefined && host.value.ready !== undefined;
  return (
    <main id="example">
      <nav aria-label="The example's toolbar" data-dwellmark-skip>
        <span class="address">An example{isReplaced && ", for the toolbar button"}</span>
        <button id="try" class="brand" hidden={isReplaced} onClick={() => mark(!isMarked.value)}>
          <img src="icons/icon.svg" alt="" />
          {isMarked.value ? "Press again to clear" : "Press to highlight"}
        </button>
      </nav>
      <article>
        <h2>{title}</h2>
        {paragraphs.map((paragraph) => (
          <p>{paragraph}</p>
        ))}
      </article>
      <footer class="muted small" aria-live="polite" data-dwellmark-skip>
        {isMarked.value && "The real ranking chose these. Later it learns from your reading."}
      </footer>
    </main>
  );
}
