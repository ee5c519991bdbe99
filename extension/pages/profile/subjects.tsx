/** What the user reads about: groups of words, each with the pages behind it. */
import { counted } from "../../ui/reactions";
import type { ListedPage, Overview, Subject } from "../../wire/profile";
import { PageLink } from "./page-link";
import { wordButton } from "./word";

const NAMING_WORDS = 3;
const PAGES_IN_VIEW = 3;

function Pages({ pages }: { pages: ListedPage[] }) {
  return (
    <ul class="behind small">
      {pages.map((page) => (
        <li key={page.handle}>
          <PageLink {...page} />
        </li>
      ))}
    </ul>
  );
}

function SubjectCard({ words, pages, page_count, lang }: Subject & { lang: string }) {
  const buttons = words.map((word) => wordButton(word, lang));
  const folded = pages.slice(PAGES_IN_VIEW);
  return (
    <li class="card">
      <div class="name">
        <h3>{buttons.slice(0, NAMING_WORDS)}</h3>
        <span class="muted small">{counted(page_count, "page")}</span>
      </div>
      <p class="others">{buttons.slice(NAMING_WORDS)}</p>
      <Pages pages={pages.slice(0, PAGES_IN_VIEW)} />
      {folded.length > 0 && (
        <details>
          <summary class="small">{counted(folded.length, "more page")}</summary>
          <Pages pages={folded} />
        </details>
      )}
    </li>
  );
}

export function Subjects({ subjects, lang }: Overview) {
  if (!subjects.length)
    return (
      <p id="no-subjects" class="muted">
        A subject appears here once you have read three pages on it.
      </p>
    );
  return (
    <section class="stack" aria-labelledby="subjects-title">
      <h2 id="subjects-title">What you read about</h2>
      <p class="muted small">Choose a word to see where it came from, or to mute or forget it.</p>
      <ol id="subjects">
        {subjects.map((subject) => (
          <SubjectCard key={subject.pages[0]?.handle} {...subject} lang={lang} />
        ))}
      </ol>
    </section>
  );
}
