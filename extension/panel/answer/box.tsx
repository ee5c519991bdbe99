/** The one box for questions and topics. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Props } from "../model";

export function QueryBox({ model: { wishes, isBoxWanted, act } }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState(wishes.query);
  const [isEmptyAsked, setEmptyAsked] = useState(false);
  useLayoutEffect(
    () => setDraft((typed) => (typed.trim() === wishes.query ? typed : wishes.query)),
    [wishes.query],
  );
  useLayoutEffect(() => {
    if (!isBoxWanted) return;
    focusBox();
    act({ type: "want-box", isWanted: false });
  }, [isBoxWanted]);

  const ask = (text: string) => act({ type: "ask", text: text.trim().toWellFormed() });
  const change = (text: string) => {
    setDraft(text);
    setEmptyAsked(false);
    if (!text) ask("");
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const text = box.current?.value ?? "";
    setEmptyAsked(!text.trim());
    ask(text);
  };
  return (
    <form id="asking" role="search" onSubmit={onSubmit}>
      <input
        id="query"
        ref={box}
        type="search"
        dir="auto"
        autocomplete="off"
        aria-label="Ask a question, or type a topic"
        aria-keyshortcuts="/"
        placeholder="Ask a question, or type a topic"
        value={draft}
        onInput={({ currentTarget }) => change(currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && change("")}
      />
      <p id="query-hint" class="muted" role="status">
        {isEmptyAsked && "Type a question about this page, or a topic for its summary."}
      </p>
    </form>
  );
}

/**
 * Focuses the box and selects its text, so that typing replaces the last question. False if it is not shown.
 */
export function focusBox(): boolean {
  const box = document.querySelector<HTMLInputElement>("#query");
  window.focus();
  box?.focus();
  box?.select();
  return box !== null;
}
