/** The library page. */
import { render } from "preact";

import { counted } from "../../ui/reactions";
import { byId } from "../../ui/dom";
import { KeyPointsSwitch } from "../../ui/key-points";
import { LibraryAnswerCard } from "../../ui/library-answer";
import { Brand, submitting, Unavailable } from "../../ui/page";
import { checkHostNow } from "../../ui/state/host";
import { followProfile } from "../../ui/state/profile";
import { Outcome } from "../../ui/tasks";
import type { Backlog } from "../../wire/library";
import { MAX_QUERY_CHARS } from "../../wire/limits";
import { useImport } from "./importing";
import { OrKeepKeys } from "./keep-keys";
import { Articles } from "./listing";
import { isNarrow } from "./narrowing";
import { NarrowingFields } from "./narrowing-fields";
import { useRemovals } from "./removal";
import { downloadNotes, library, type Library, type Listing, refresh, resume, seek, sought } from "./state";
import { LeftHalfRead } from "./unfinished";

/** A backlog of at most this many articles clears in a moment, so it is mentioned only during a search. */
const BRIEF_BACKLOG = 5;

function hitsOf({ entries, more, isQuestion, answer }: Listing, soFar: string): string {
  const hits = `${more ? "the best " : ""}${counted(entries.length, "hit")}`;
  const verdict = answer?.is_likely ? "A likely answer" : answer ? "No sure answer" : "No answer";
  if (isQuestion) return entries.length ? `${verdict}, and ${hits}.` : `${verdict}${soFar}.`;
  return entries.length ? `${hits.replace("the", "The")}.` : `No hits${soFar}.`;
}

const soFarOf = (backlog?: Backlog) => (backlog ? " so far" : "");

function statusOf({ state, listing, fault }: Library): string {
  if (!state || !listing) return fault ? "" : "Opening your library…";
  if (listing.query) return hitsOf(listing, soFarOf(state.backlog));
  if (listing.narrowing && isNarrow(listing.narrowing))
    return `${listing.more ? "More than " : ""}${counted(listing.entries.length, "article")}.`;
  const kept = counted(state.passages, "kept passage");
  if (state.summarized)
    return `${kept}. A search also covers the key points of ${counted(state.summarized, "article")}.`;
  return state.passages ? `${kept}.` : "";
}

function Search() {
  return (
    <form role="search" onSubmit={submitting(refresh)}>
      <input
        id="query"
        type="search"
        dir="auto"
        aria-label="Search your library"
        placeholder="Search what you kept or read, or ask a question"
        maxLength={MAX_QUERY_CHARS}
        autocomplete="off"
        spellcheck={false}
        value={sought.value.typed}
        onInput={(event) => seek({ typed: event.currentTarget.value })}
      />
    </form>
  );
}

function Empty({ chooseFile }: { chooseFile: () => void }) {
  return (
    <section id="empty" class="card stack">
      <h2>Keep the passages you will want again</h2>
      <ul>
        <li>
          Select text on a page or in a PDF, and press <strong>Keep</strong>
          <OrKeepKeys />.
        </li>
        <li>Or press the bookmark on one of a summary’s picks.</li>
      </ul>
      <p class="muted">
        They gather here with your notes, and each opens its page at the passage. You can search already: a
        few words find the pages on which you read them.
      </p>
      <p class="row">
        <button id="import-first" class="primary" onClick={chooseFile}>
          Import your highlights
        </button>
        <span class="muted small">From Readwise (CSV), Hypothesis (JSON) or another Dwellmark.</span>
      </p>
    </section>
  );
}

function NoHits({ query, backlog }: { query: string; backlog?: Backlog }) {
  return (
    <section id="no-hits" class="card stack">
      <h2>
        Nothing found{soFarOf(backlog)} for “<bdi>{query}</bdi>”
      </h2>
      <p class="muted">
        {backlog
          ? "Try words that are in the passage, or search again once it has caught up."
          : "Try fewer or other words, in the language of the article."}
      </p>
    </section>
  );
}

function CatchingUp({ done, total }: Backlog) {
  return (
    <p id="backlog" class="muted small">
      <progress aria-label="Search by meaning" value={done} max={total} />
      Search by meaning is catching up: {done.toLocaleString()} of {counted(total, "article")}. Search by
      words covers them all.
    </p>
  );
}

type LeadProps = Listing & { backlog?: Backlog; chooseFile: () => void };

/** What stands above the articles, or in their place. */
function Lead({ query, entries, narrowing, isQuestion, answer, backlog, chooseFile }: LeadProps) {
  if (answer) return <LibraryAnswerCard answer={answer} />;
  if (isQuestion)
    return (
      <p id="no-answer" class="notice">
        Nothing in your library seems to answer that{soFarOf(backlog)}.
        {entries.length > 0 && " These come closest."}
      </p>
    );
  if (entries.length) return null;
  if (narrowing && isNarrow(narrowing))
    return (
      <p id="none-within" class="notice">
        Nothing that you kept fits this site and these dates.
      </p>
    );
  return query ? <NoHits query={query} backlog={backlog} /> : <Empty chooseFile={chooseFile} />;
}

function Page() {
  const { state, listing, unfinished = [], fault } = library.value;
  const backlog = state?.backlog;
  const canNarrow = listing?.query === "" && (Boolean(state?.passages) || isNarrow(sought.value.narrowing));
  const { remove, undoBar } = useRemovals(state?.undoable ?? []);
  const { chooseFile, importCard } = useImport();
  return (
    <>
      <header class="stack">
        <div class="row spread">
          <Brand />
          <nav class="row small">
            <a href="profile.html">Profile</a>
            <a href="settings.html">Settings</a>
          </nav>
        </div>
        <div class="row spread">
          <h1>Your library</h1>
          <div class="row">
            <button
              id="import"
              hidden={!state}
              title="From Readwise (CSV), Hypothesis (JSON) or another Dwellmark"
              onClick={chooseFile}
            >
              Import…
            </button>
            <button id="download" hidden={!state?.passages} onClick={downloadNotes}>
              Download notes
            </button>
          </div>
        </div>
        <Search />
        <p id="counts" class="muted small" role="status">
          {statusOf(library.value)}
        </p>
        {backlog && (listing?.query || backlog.total - backlog.done > BRIEF_BACKLOG) && (
          <CatchingUp {...backlog} />
        )}
        {/* Above the list, whose end moves away as it is scrolled to. */}
        <details id="key-points" hidden={!state}>
          <summary class="small">Storing key points is {state?.stores_key_points ? "on" : "off"}</summary>
          <div class="card">
            <KeyPointsSwitch
              state={state}
              changed={(latest) => ((library.value = { ...library.value, state: latest }), refresh())}
            />
          </div>
        </details>
        {canNarrow && <NarrowingFields />}
      </header>
      {importCard}
      {fault && <Unavailable title="Your library cannot be shown" fault={fault} retry={retry} />}
      <LeftHalfRead pages={unfinished} />
      {listing && <Lead {...listing} backlog={backlog} chooseFile={chooseFile} />}
      {listing && <Articles {...listing} remove={remove} />}
      {undoBar}
      <Outcome />
    </>
  );
}

async function retry(): Promise<void> {
  await checkHostNow();
  refresh();
  byId("query").focus();
}

render(<Page />, byId("library"));
byId("query").focus();
void resume();
followProfile(refresh);
