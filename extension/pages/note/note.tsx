/** A small window for the note on a passage that was just kept. A page would hear whatever is typed in it. */
import { render } from "preact";

import { follow } from "../../messages/send";
import { byId } from "../../ui/dom";
import { NoteForm } from "../../ui/kept";

const query = new URLSearchParams(location.search);
const looking = new AbortController();

follow(
  `view:${Number(query.get("tab"))}`,
  ({ kept }) => {
    const passage = kept?.passages.find(({ uuid }) => uuid === query.get("uuid"));
    if (!passage) return;
    looking.abort();
    byId("note").replaceChildren();
    render(
      <>
        <blockquote dir="auto" tabIndex={0}>
          {passage.text}
        </blockquote>
        <NoteForm uuid={passage.uuid} note={passage.note} finish={() => close()} />
      </>,
      byId("note"),
    );
  },
  looking.signal,
);
