/** Correcting an article's title. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { Sentence } from "../../ui/sentence";
import { MAX_TITLE_CHARS } from "../../wire/limits";

/** `uuid` is that of any of the article's passages. */
export function TitleForm({ uuid, title, close }: { uuid: string; title: string; close: () => void }) {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(title);
  const [fault, setFault] = useState<string>();
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const save = (event: Event) => {
    event.preventDefault();
    askHost({ type: "edit_title", uuid, title: typed.toWellFormed() }).then(close, (error) =>
      setFault(toFault(error).message),
    );
  };
  return (
    <form class="title-form row" onSubmit={save}>
      <input
        ref={field}
        type="text"
        dir="auto"
        aria-label="Title"
        placeholder="Leave it empty for the original title"
        maxLength={MAX_TITLE_CHARS}
        autocomplete="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && close()}
      />
      <button class="primary">Save</button>
      <button type="button" class="quiet" onClick={close}>
        Cancel
      </button>
      {fault && (
        <p class="notice danger" role="alert">
          <Sentence text={fault} />
        </p>
      )}
    </form>
  );
}
