/** The box for pasted reviews or notes. */
import { useLayoutEffect, useRef } from "preact/hooks";

import { byId } from "../../ui/dom";
import { MAX_PASTED_CHARS } from "../../wire/limits";
import type { Props } from "../model";

const TOO_LONG = `That is over ${MAX_PASTED_CHARS.toLocaleString("en")} characters. Paste a part of it.`;

/** What was typed and not yet sent, by tab, so that a look at another tab loses nothing. */
const drafts = new Map<number, { visit: string; text: string }>();
chrome.tabs.onRemoved.addListener((tab) => drafts.delete(tab));

export function openFeedback(): void {
  byId<HTMLDetailsElement>("feedback").open = true;
  byId("feedback-text").focus();
}

export function Feedback({ model: { tab, visit, wishes, act } }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (drafts.get(tab)?.visit !== visit) drafts.delete(tab);
    if (field.current) field.current.value = drafts.get(tab)?.text ?? wishes.feedback;
    if (drafts.has(tab)) byId<HTMLDetailsElement>("feedback").open = true;
  }, [wishes.feedback]);

  const type = (box: HTMLTextAreaElement) => {
    drafts.set(tab, { visit, text: box.value });
    const isTooLong = box.value.length > MAX_PASTED_CHARS;
    box.setCustomValidity(isTooLong ? TOO_LONG : "");
  };
  const give = (feedback: string) => {
    drafts.delete(tab);
    act({ type: "wish", wishes: { feedback } });
    byId<HTMLDetailsElement>("feedback").open = false;
    byId("feedback-title").focus();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!field.current) return;
    type(field.current); // a restored draft has not been checked yet
    if (field.current.reportValidity()) give(field.current.value.trim().toWellFormed());
  };
  return (
    <details id="feedback">
      <summary id="feedback-title">
        {wishes.feedback ? "Change the pasted feedback" : "Paste feedback"}
      </summary>
      <form class="stack" onSubmit={submit}>
        <label for="feedback-text" class="muted">
          Reviews, a talk page or notes. It counts as one commenter, and is not saved.
        </label>
        <textarea
          id="feedback-text"
          ref={field}
          rows={5}
          dir="auto"
          spellcheck={false}
          autocomplete="off"
          required
          onInput={(event) => type(event.currentTarget)}
        />
        <p class="row">
          <button class="primary">Find what it is about</button>
          {wishes.feedback && (
            <button id="feedback-remove" class="quiet" type="button" onClick={() => give("")}>
              Remove
            </button>
          )}
        </p>
      </form>
    </details>
  );
}
