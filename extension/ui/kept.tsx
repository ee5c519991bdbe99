/** A kept passage with its note, for the panel and the library. Its styles are in kept.css. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { toFault } from "../messages/fault";
import { askHost } from "../messages/host-client";
import type { Kept } from "../wire/library";
import { MAX_KEPT_CHARS } from "../wire/limits";
import { Sentence } from "./sentence";

/** The longest that the host accepts for an edit of this note. Merged notes may exceed the usual limit. */
const roomFor = (note: string) => Math.max(1, Math.ceil(note.length / MAX_KEPT_CHARS)) * MAX_KEPT_CHARS;

interface Props {
  passage: Kept;
  remove: (passage: Kept) => void;
  /** Stands beside the buttons. */
  detail?: ComponentChildren;
  /** Draws the note, for a page that marks words in it. */
  showNote?: (note: string) => ComponentChildren;
  children: ComponentChildren;
}

export function KeptItem({ passage, remove, detail, showNote, children }: Props) {
  const [isWriting, setWriting] = useState(false);
  const [note, setNote] = useState(passage.note);
  const opener = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => setNote(passage.note), [passage.note]);
  const id = `kept-${passage.uuid}`;
  const finish = (saved: string) => {
    opener.current?.focus();
    setNote(saved);
    setWriting(false);
  };
  return (
    <li class="kept">
      <div id={id}>{children}</div>
      {isWriting ? (
        <NoteForm uuid={passage.uuid} note={note} finish={finish} />
      ) : (
        note && (
          <p class="note" dir="auto">
            {showNote?.(note) ?? note}
          </p>
        )
      )}
      <p class="kept-actions">
        <span class="muted">{detail}</span>
        <button ref={opener} class="quiet" aria-describedby={id} onClick={() => setWriting(true)}>
          {note ? "Edit note" : "Add note"}
        </button>
        <button class="quiet" aria-describedby={id} onClick={() => remove(passage)}>
          Remove
        </button>
      </p>
    </li>
  );
}

/**
 * The note editor. What is typed is also saved if it unmounts, as on a switch of tabs, unless it was
 * cancelled.
 */
export function NoteForm({
  uuid,
  note,
  finish,
}: {
  uuid: string;
  note: string;
  finish: (note: string) => void;
}) {
  const field = useRef<HTMLTextAreaElement>(null);
  const unsaved = useRef<string>(undefined);
  const [fault, setFault] = useState<string>();
  // Another window may change the note while this form is open. The host then keeps both texts.
  const [seen] = useState(note);
  const store = (typed: string) => askHost({ type: "edit_kept", uuid, note: typed, seen });
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(seen.length, seen.length);
    field.current?.scrollTo({ top: field.current.scrollHeight });
    field.current?.form?.scrollIntoView({ block: "nearest" });
    const storeUnsaved = () =>
      void (unsaved.current !== undefined && store(unsaved.current).catch(console.warn));
    addEventListener("pagehide", storeUnsaved);
    return () => {
      removeEventListener("pagehide", storeUnsaved);
      storeUnsaved();
    };
  }, []);
  const close = (saved: string) => {
    unsaved.current = undefined;
    finish(saved);
  };
  const save = (event: Event) => {
    event.preventDefault();
    const typed = unsaved.current ?? seen;
    store(typed).then(
      () => close(note === seen ? typed : note),
      (error) => setFault(toFault(error).message),
    );
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) save(event);
    if (event.key === "Escape") close(note);
  };
  return (
    <form class="note-form" onSubmit={save}>
      <textarea
        ref={field}
        dir="auto"
        rows={3}
        aria-label="Note. Enter saves it, and Shift+Enter starts a new line."
        maxLength={roomFor(seen)}
        defaultValue={seen}
        onInput={({ currentTarget }) => (unsaved.current = currentTarget.value.trim().toWellFormed())}
        onKeyDown={onKeyDown}
      />
      {fault && (
        <p class="notice danger" role="alert">
          <Sentence text={fault} />
        </p>
      )}
      <button class="primary">Save</button>
      <button type="button" class="quiet" onClick={() => close(note)}>
        Cancel
      </button>
    </form>
  );
}

/** Removes passages, and offers to undo the removals, the latest first. */
export function useRemoval() {
  const [removed, setRemoved] = useState<string[]>([]);
  const [fault, setFault] = useState<string>();
  const change = (type: "remove_kept" | "restore_kept", uuid: string) => {
    setFault(undefined);
    askHost({ type, uuid }).then(
      () =>
        setRemoved((all) => [
          ...all.filter((each) => each !== uuid),
          ...(type === "remove_kept" ? [uuid] : []),
        ]),
      (error) => setFault(toFault(error).message),
    );
  };
  const close = () => {
    setRemoved([]);
    setFault(undefined);
  };
  const last = removed.at(-1);
  const told = removed.length > 1 ? `${removed.length} passages were removed.` : "The passage was removed.";
  const undoBar = (
    <div class="kept-undo" role="status">
      {(fault ?? last) && <p>{fault ? <Sentence text={fault} /> : told}</p>}
      {last && (
        <button class="quiet" onClick={() => change("restore_kept", last)}>
          Undo
        </button>
      )}
      {(fault ?? last) && (
        <button class="quiet" onClick={close}>
          Close
        </button>
      )}
    </div>
  );
  return { remove: ({ uuid }: Kept) => change("remove_kept", uuid), undoBar };
}
