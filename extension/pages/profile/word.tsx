/** One word: how it stands, its neighbours and the pages it came from. */
import type { VNode } from "preact";

import { FORGETTING_A_SITE, FORGETTING_A_WORD } from "../../ui/forgetting";
import type { ListedPage, WordReport } from "../../wire/profile";
import { isChartable, TrendChart } from "./charts";
import { PageLink, pageName } from "./page-link";
import { askToForget, closeWord, mute, openWord } from "./state";
import { percent, SOURCES } from "./wording";

function standing({ known, muted, interest, parts }: WordReport): string {
  if (!known) return "Not in your profile. Numbers and the commonest words, such as “the”, are never kept.";
  if (muted) return "Muted: it moves no summary.";
  if (parts) return "Your profile keeps it as its parts. Muting or forgetting it takes each of them.";
  if (!interest) return "You have met this word, but it is not one of your interests.";
  return `${percent(interest.strength)} of your strongest interest, mostly from text you ${SOURCES[interest.source]}.`;
}

export function wordButton(word: string, lang: string, className = "quiet word") {
  return (
    <button key={word} class={className} lang={lang} onClick={() => openWord(word, lang)}>
      {word}
    </button>
  );
}

function PageRow(page: ListedPage) {
  const { handle, site, read } = page;
  const name = pageName(page);
  const loss = `Everything learned from ${name} is removed.`;
  const forgetPage = () => void askToForget({ scope: "listed_page", name: handle }, "this page", loss);
  const forgetSite = () => void askToForget({ scope: "site", name: site }, site, FORGETTING_A_SITE);
  return (
    <li>
      <div>
        <PageLink {...page} />
        <time class="muted small">
          {new Date(read).toLocaleDateString(undefined, { dateStyle: "medium" })}
        </time>
      </div>
      <button class="quiet small" aria-label={`Forget page ${name}`} onClick={forgetPage}>
        Forget page
      </button>
      {site && (
        <button class="quiet small" aria-label={`Forget site ${site}`} onClick={forgetSite}>
          Forget site
        </button>
      )}
    </li>
  );
}

function titledList(id: string, title: string, items: VNode[], className?: string) {
  if (!items.length) return null;
  return (
    <>
      <h3 id={`${id}-title`}>{title}</h3>
      <ul id={id} class={className} aria-labelledby={`${id}-title`}>
        {items}
      </ul>
    </>
  );
}

export function WordCard(report: WordReport) {
  const { word, lang, known, muted, trend, parts } = report;
  const scope = parts ? "word" : "listed_word";
  const forget = () => void askToForget({ scope, name: word }, `“${word}”`, FORGETTING_A_WORD);
  const likeness = report.vectors ? "close in meaning" : "spelled alike";
  const chips = (words: string[]) => words.map((other) => <li key={other}>{wordButton(other, lang, "")}</li>);
  const origin = parts ? "on which you read all its parts" : "it came from";
  const pages = report.pages.map((page) => <PageRow key={page.handle} {...page} />);
  return (
    <section id="word" class="card stack" aria-labelledby="word-title">
      <div class="row spread">
        <h2 id="word-title" tabIndex={-1} lang={lang}>
          {word}
        </h2>
        <p class="row">
          {known && (
            <button id="mute" onClick={() => mute(word, lang, !muted)}>
              {muted ? "Unmute" : "Mute"}
            </button>
          )}
          {known && (
            <button id="forget-word" class="danger" onClick={forget}>
              Forget word
            </button>
          )}
          <button id="close-word" class="quiet" onClick={closeWord}>
            Close
          </button>
        </p>
      </div>
      <p id="standing" class="muted">
        {standing(report)}
      </p>
      {trend && isChartable(trend) && (
        <div id="word-trend">
          <TrendChart {...trend} />
        </div>
      )}
      {titledList("parts", "Its parts", chips(parts ?? []), "chips")}
      {titledList(
        "neighbours",
        `Words you have read that are ${likeness}`,
        chips(report.neighbours),
        "chips",
      )}
      {titledList("pages", `${report.more_pages ? "The latest pages" : "Pages"} ${origin}`, pages)}
    </section>
  );
}
