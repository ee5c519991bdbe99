/** Forgetting, for every page that offers it. */
import { signal } from "@preact/signals";

import type { Excerpt, Forget, Forgotten, HoldingPassage, KeptCount, Target } from "../wire/profile";
import { confirmAction, type Loss } from "./confirm";
import { counted } from "./reactions";
import { askHost } from "../messages/host-client";

// a long time-out, since a common word must be removed from every stored reading
export const FORGETTING_MS = 600_000;

export const FORGETTING_A_SITE = "Everything learned from this site and its subdomains is removed.";
export const FORGETTING_A_WORD =
  "It is removed from everything you have read, and from titles and addresses. Key points that hold it go too. Reading it again brings it back; to keep it out of summaries, mute it instead.";

/** What the user has agreed to lose. */
export type Agreed = Pick<Forget, "target" | "only_passages">;

export const preview = (target: Target) => askHost<KeptCount>({ type: "count_kept", target }, FORGETTING_MS);

const quoted = (words: string[]) => new Intl.ListFormat("en").format(words.map((word) => `“${word}”`));

const takes = (passages: number) =>
  passages
    ? `You will lose ${counted(passages, "kept passage")}, with any notes.`
    : "You will lose no kept passages.";

function placeLoss({ passages, pages, names = [] }: KeptCount): Loss {
  const site = names.length ? ` of ${new Intl.ListFormat("en").format(names)}` : "";
  const reading = pages ? `Your reading of ${counted(pages, "page")}${site} will be forgotten. ` : "";
  return { sentence: reading + takes(passages) };
}

const marked = ({ before, word, after }: Excerpt) =>
  word ? [before, <strong>{word}</strong>, after] : after;

function PassageChoice({ uuid, title, text, note }: HoldingPassage) {
  return (
    <li>
      <label>
        <input type="checkbox" defaultChecked value={uuid} />
        <span>
          <span>{marked(text)}</span>
          {(note.word || note.after) && <span class="small">Your note: {marked(note)}</span>}
          <span class="muted small">{title}</span>
        </span>
      </label>
    </li>
  );
}

/** Describes what forgetting a word removes, and keeps `agreed` in step with the ticked passages. */
function wordLoss(count: KeptCount, agreed: Agreed): Loss {
  const { passages, summarized, forms = [], names = [], holding = [] } = count;
  agreed.only_passages = holding.map(({ uuid }) => uuid);
  const remarks = [
    forms.length && `It is forgotten as ${quoted(forms)}.`,
    names.length && `This also forgets ${quoted(names)} on their own.`,
    summarized && `It is in the title or key points of ${counted(summarized, "article")}.`,
    passages > holding.length &&
      `${counted(passages - holding.length, "older passage")} with it will stay. In a terminal, “dwellmark forget” lists them all.`,
  ];
  const sentence = signal(takes(holding.length));
  const choose = (list: HTMLElement) => {
    agreed.only_passages = [...list.querySelectorAll<HTMLInputElement>(":checked")].map((box) => box.value);
    sentence.value = takes(agreed.only_passages.length);
  };
  const choices = (
    <>
      <p id="confirm-forms">{remarks.filter(Boolean).join(" ")}</p>
      {holding.length > 0 && (
        <fieldset id="confirm-passages">
          <legend class="muted">Untick a passage to spare it, with its note.</legend>
          <ul onChange={({ currentTarget }) => choose(currentTarget)}>
            {holding.map((passage) => (
              <PassageChoice {...passage} />
            ))}
          </ul>
        </fieldset>
      )}
    </>
  );
  return { sentence, choices };
}

/** Asks the user to confirm forgetting, showing what will be lost. Resolves to undefined if they decline. */
export async function confirmForgetting(
  target: Target,
  name: string,
  detail: string,
): Promise<Agreed | undefined> {
  const isWord = target.scope === "word" || target.scope === "listed_word";
  // Forgetting a word removes only those passages that the user has been shown.
  const agreed: Agreed = isWord ? { target, only_passages: [] } : { target };
  const loss = preview(target).then(
    (count) => (isWord ? wordLoss(count, agreed) : placeLoss(count)),
    // If the preview fails, still allow forgetting, which reports the cause if it fails too.
    () => ({
      sentence: isWord
        ? "Kept passages could not be searched, so they all stay."
        : "This may take kept passages, which could not be counted.",
    }),
  );
  const isAgreed = await confirmAction(`Forget ${name}?`, `${detail} This cannot be undone.`, "Forget", loss);
  return isAgreed ? agreed : undefined;
}

/**
 * Has the host forget. Resolves to a sentence that says whether anything went, so that a misspelt name is
 * noticed.
 */
export async function forget(agreed: Agreed, name: string): Promise<string> {
  const gone = await askHost<Forgotten>({ type: "forget", ...agreed }, FORGETTING_MS);
  const { readings, pages, words, passages = 0, summarized = 0 } = gone;
  if (passages) return `Forgot ${name}, with ${counted(passages, "kept passage")}.`;
  return readings + pages + words + summarized > 0
    ? `Forgot ${name}.`
    : `Your profile held no reading to forget for ${name}.`;
}
