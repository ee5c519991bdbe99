/** The passages, strongest first, each with the comments behind it: everyone's, or one commenter's alone. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Discussion } from "../../messages/tab";
import { counted, goToButton, reactionItem, readerOf } from "../../ui/reactions";
import type { Passage, Reaction } from "../../wire/salience";
import type { Props } from "../model";
import { Choice } from "../parts";
import { readable } from "../summary/wording";
import { useKeptFocus } from "../use-kept-focus";
import { usePointed } from "../use-pointed";

type FoundProps = Props & { found: Discussion & { revision: string } };

export function Passages({ model, found }: FoundProps) {
  const [chosen, choose] = useState("");
  const list = useKeptFocus();
  const names = commenterNames(found);
  const commenter = names.has(chosen) ? chosen : "";
  const options = { "": "Everyone", ...Object.fromEntries(names) };
  return (
    <>
      {names.size > 1 && (
        <Choice<string> id="commenter" options={options} value={commenter} set={choose}>
          From
        </Choice>
      )}
      <ol id="passages" ref={list} aria-label="Passages that people reacted to, strongest first">
        {found.passages.map((passage) => (
          <PassageItem key={commenter + passage.text} {...{ model, found, passage, commenter }} />
        ))}
      </ol>
    </>
  );
}

/** By `readerOf`, in alphabetical order. */
function commenterNames({ passages, sources }: Discussion): Map<string, string> {
  const names = passages
    .flatMap(({ reactions }) => reactions.filter(({ author }) => author))
    .map((reaction): [string, string] => {
      const site = sources[reaction.source]?.site;
      return [readerOf(reaction), site ? `${reaction.author} (${site})` : reaction.author];
    });
  return new Map(names.sort(([, one], [, other]) => one.localeCompare(other)));
}

function PassageItem({
  model,
  found,
  passage,
  commenter,
}: FoundProps & { passage: Passage; commenter: string }) {
  const [isOpen, setOpen] = useState(commenter !== "");
  const { ref, turn } = usePointed<HTMLLIElement>(model.wishes, "outside", passage.start);
  useLayoutEffect(() => void (turn && setOpen(true)), [turn]);
  const reactions = passage.reactions.filter((each) => !commenter || readerOf(each) === commenter);
  if (reactions.length === 0) return null;
  const { revision, sources } = found;
  const reveal = (comment?: string) =>
    model.act({ type: "reveal", revision, span: [passage.start, passage.end], mark: true, comment });
  const isShown = ({ source, comment }: Reaction) =>
    sources[source]?.kind === "page" && model.page?.shownComments?.includes(comment) !== false;
  const toItem = (reaction: Reaction) => {
    if (!isShown(reaction)) return reactionItem(reaction, sources);
    const goTo = goToButton(reaction);
    goTo.onclick = () => reveal(reaction.comment);
    return reactionItem(reaction, sources, goTo);
  };
  const text = readable(passage.text);
  return (
    <li ref={ref} class={passage.marked ? "entry marked" : "entry"}>
      <button class="passage" dir="auto" onClick={() => reveal()}>
        {text}
      </button>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <strong>
            {commenter ? counted(reactions.length, "comment") : counted(passage.readers, "reader")}
          </strong>
          {` · ${describeKinds(reactions)}`}
        </summary>
        {isOpen && (
          <NodeList
            data={[revision, reactions, sources, reactions.map(isShown)]}
            build={() => reactions.map(toItem)}
          />
        )}
      </details>
    </li>
  );
}

function describeKinds(reactions: Reaction[]): string {
  if (reactions.every(({ quoted }) => quoted)) return "quoted";
  return reactions.some(({ quoted }) => quoted) ? "quoted and probably discussed" : "probably discussed";
}

/** Holds plain DOM from the builders that the page's card uses too. It is rebuilt when `data` changes. */
export function NodeList({ data, build }: { data: unknown; build: () => HTMLElement[] }) {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.replaceChildren(...build()), [JSON.stringify(data)]);
  return <ul ref={list} />;
}
