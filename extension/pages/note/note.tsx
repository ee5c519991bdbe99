/**
 * A small window for the note on a passage that was just kept. A web page could read a note typed inside it.
 */
import { signal } from "@preact/signals";
import { render } from "preact";

import { follow } from "../../messages/send";
import { byId } from "../../ui/dom";
import { NoteForm } from "../../ui/kept";
import type { Kept } from "../../wire/library";

const query = new URLSearchParams(location.search);
const passage = signal<Kept>();

function Note() {
  if (!passage.value)
    return (
      <p class="muted">
        If the passage does not appear, its page has gone. You can still add a note in{" "}
        <a href="library.html" target="_blank">
          your library
        </a>
        .
      </p>
    );
  const { uuid, text, note } = passage.value;
  return (
    <>
      <blockquote dir="auto" tabIndex={0}>
        {text}
      </blockquote>
      <NoteForm uuid={uuid} note={note} finish={() => close()} />
    </>
  );
}

const looking = new AbortController();
follow(
  `view:${Number(query.get("tab"))}`,
  ({ kept }) => {
    passage.value ??= kept?.passages.find(({ uuid }) => uuid === query.get("uuid"));
    if (passage.value) looking.abort();
  },
  looking.signal,
);
render(<Note />, byId("note"));
