/** The profile page. It loads again when the profile changes, and when the user comes back to it. */
import { render } from "preact";

import { follow } from "../../messages/send";
import { counted } from "../../ui/reactions";
import { byId, showMessage } from "../../ui/dom";
import { onReturn, watchHost } from "../../ui/host-watch";
import { MAX_WORD_CHARS } from "../../wire/limits";
import type { Overview } from "../../wire/profile";
import { Card, Fading, MutedWords, OverTime } from "./overview";
import { chooseLanguage, onShown, openWord, refresh, retry, show, showFault, type Shown } from "./store";
import { Subjects } from "./subjects";
import { IsItWorking } from "./trials";
import { WordCard } from "./word";
import { languageName } from "./wording";

function countsOf({ pages, words }: Overview): string {
  if (!pages) return "What Dwellmark learns about you never leaves this computer.";
  return `Learned from ${counted(pages, "page")} and ${counted(words, "different word")}. It never leaves this computer.`;
}

function LanguageChoice({ lang, languages }: Overview) {
  return (
    <label id="language-choice" class="row" hidden={languages.length < 2}>
      Language
      <select id="language" value={lang} onChange={(event) => chooseLanguage(event.currentTarget.value)}>
        {languages.map((code) => (
          <option value={code}>{languageName(code)}</option>
        ))}
      </select>
    </label>
  );
}

function Search({ query, lang }: { query: string; lang: string }) {
  const submit = (event: Event) => {
    event.preventDefault();
    openWord(query, lang, query);
  };
  return (
    <form id="search" class="row" role="search" onSubmit={submit}>
      <input
        id="query"
        type="search"
        aria-label="Look up a word"
        placeholder="Look up a word"
        maxLength={MAX_WORD_CHARS}
        autocomplete="off"
        required
        value={query}
        onInput={(event) => show({ query: event.currentTarget.value })}
      />
      <button class="primary">Search</button>
    </form>
  );
}

function Page({ overview, trials, fault, word, query }: Shown) {
  return (
    <>
      <header class="stack">
        <p class="brand">
          <img src="icons/icon.svg" alt="" />
          Dwellmark
        </p>
        <div class="row spread">
          <h1 id="title" tabIndex={-1}>
            Your profile
          </h1>
          {overview && <LanguageChoice {...overview} />}
        </div>
        <p id="counts" class="muted">
          {overview ? countsOf(overview) : !fault && "Opening your profile…"}
        </p>
      </header>
      {fault && (
        <Card id="unavailable" title="Your profile cannot be shown">
          <p
            id="cause"
            class="notice danger"
            role="alert"
            ref={(cause) => void (cause && showMessage(cause, fault))}
          />
          <p class="row">
            <button id="retry" class="primary" onClick={retry}>
              Try again
            </button>
            <a href="welcome.html">Open the welcome page</a>
          </p>
        </Card>
      )}
      {overview?.pages === 0 && (
        <Card id="empty" title="Nothing here yet">
          <p>
            Read as you usually do. Dwellmark learns from the text you spend time on, select and copy, with or
            without the camera. A subject appears here once you have read three pages on it.
          </p>
        </Card>
      )}
      {overview && overview.pages > 0 && (
        <div id="filled" class="stack">
          <Search query={query} lang={overview.lang} />
          {word && <WordCard {...word} />}
          <Subjects {...overview} />
          <OverTime {...overview} />
          <MutedWords {...overview} />
          {trials && <IsItWorking {...trials} />}
          <Fading days={overview.half_life_days} />
        </div>
      )}
    </>
  );
}

onShown((shown) => render(<Page {...shown} />, byId("profile")));
watchHost(({ fault }) => (fault ? showFault(fault.message) : refresh()));
follow("host-messages", ({ type }) => ["profile_changed", "library_changed"].includes(type) && refresh());
onReturn(refresh);
