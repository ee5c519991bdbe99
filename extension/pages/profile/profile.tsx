/** The profile page. */
import { render } from "preact";

import { byId } from "../../ui/dom";
import { Brand, Card, submitting, Unavailable } from "../../ui/page";
import { counted } from "../../ui/reactions";
import { MAX_WORD_CHARS } from "../../wire/limits";
import { followProfile } from "../../ui/state/profile";
import { settings } from "../../ui/state/settings";
import { Outcome } from "../../ui/tasks";
import type { Overview } from "../../wire/profile";
import { Fading, MutedWords, OverTime } from "./overview";
import { chooseLanguage, openedWord, openWord, profile, query, refresh, retry } from "./state";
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

function Search({ lang }: { lang: string }) {
  return (
    <form
      id="search"
      class="row"
      role="search"
      onSubmit={submitting(() => openWord(query.value, lang, query.value))}
    >
      <input
        id="query"
        type="search"
        aria-label="Look up a word"
        placeholder="Look up a word"
        maxLength={MAX_WORD_CHARS}
        autocomplete="off"
        required
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <button class="primary">Search</button>
    </form>
  );
}

function Page() {
  const { overview, trials, fault } = profile.value;
  return (
    <>
      <header class="stack">
        <Brand />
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
      {fault && <Unavailable title="Your profile cannot be shown" fault={fault} retry={retry} />}
      {overview?.pages === 0 && (
        <Card id="empty" title="Nothing here yet">
          <p>
            {settings.value.paused ? "Recording is paused. Resume it, and read" : "Read"} as you usually do.
            Dwellmark learns from the text you spend time on, select and copy, with or without the camera. A
            subject appears here once you have read three pages on it.
          </p>
        </Card>
      )}
      {overview && overview.pages > 0 && (
        <div id="filled" class="stack">
          <Search lang={overview.lang} />
          {openedWord.value && <WordCard {...openedWord.value} />}
          <Subjects {...overview} />
          <OverTime {...overview} />
          <MutedWords {...overview} />
          {trials && <IsItWorking {...trials} />}
          <Fading days={overview.half_life_days} />
        </div>
      )}
      <Outcome />
    </>
  );
}

render(<Page />, byId("profile"));
followProfile(refresh);
