/** The spots, strongest first, each with the comments behind it: everyone's, or one commenter's alone. */
import { useLayoutEffect, useState } from "preact/hooks";

import type { Discussion } from "../../messages/tab";
import { counted, goToButton, reactionItem, commenterOf } from "../../ui/reactions";
import type { Spot, Reaction } from "../../wire/salience";
import { Choice } from "../parts";
import { readable } from "../summary/wording";
import { useKeptFocus } from "../use-kept-focus";
import { usePointed } from "../use-pointed";
import { type FoundProps, wayToComment } from "./found";
import { Nodes } from "./nodes";

export function Spots({ model, found }: FoundProps) {
  const [chosen, choose] = useState("");
  const list = useKeptFocus();
  const names = commenterNames(found);
  const commenter = names.has(chosen) ? chosen : "";
  const options = { "": "Everyone", ...Object.fromEntries(names) };
  const { heldBack } = found;
  return (
    <section id="reacted-to" aria-labelledby="reacted-to-title">
      <h2 id="reacted-to-title">What people reacted to</h2>
      {heldBack > 0 && (
        <p id="held-back" class="muted small">
          So that no one commenter fills the page, {counted(heldBack, "spot")} here{" "}
          {heldBack === 1 ? "has" : "have"} no mark.
        </p>
      )}
      {names.size > 1 && (
        <Choice<string> id="commenter" options={options} value={commenter} set={choose}>
          From
        </Choice>
      )}
      <ol id="spots" ref={list} aria-label="Strongest first">
        {found.spots.map((spot) => (
          <SpotItem key={commenter + spot.text} {...{ model, found, spot, commenter }} />
        ))}
      </ol>
    </section>
  );
}

/** The commenters' display names in alphabetical order, keyed by `commenterOf`. */
function commenterNames({ spots, sources }: Discussion): Map<string, string> {
  const names = spots
    .flatMap(({ reactions }) => reactions.filter(({ author }) => author))
    .map((reaction): [string, string] => {
      const site = sources[reaction.source]?.site;
      return [commenterOf(reaction), site ? `${reaction.author} (${site})` : reaction.author];
    });
  return new Map(names.sort(([, one], [, other]) => one.localeCompare(other)));
}

function SpotItem({ model, found, spot, commenter }: FoundProps & { spot: Spot; commenter: string }) {
  const [isOpen, setOpen] = useState(commenter !== "");
  const { ref, turn } = usePointed<HTMLLIElement>(model.wishes, "outside", spot.start);
  useLayoutEffect(() => void (turn && setOpen(true)), [turn]);
  const reactions = spot.reactions.filter((each) => !commenter || commenterOf(each) === commenter);
  if (reactions.length === 0) return null;
  const { revision, sources } = found;
  const reveal = () => model.act({ type: "reveal", revision, span: [spot.start, spot.end], mark: true });
  const wayTo = (reaction: Reaction) => wayToComment({ model, found }, reaction, spot);
  const toItem = (reaction: Reaction) => {
    const go = wayTo(reaction);
    if (!go) return reactionItem(reaction, sources);
    const goTo = goToButton(reaction);
    goTo.onclick = go;
    return reactionItem(reaction, sources, goTo);
  };
  const text = readable(spot.text);
  return (
    <li ref={ref} class={spot.marked ? "entry marked" : "entry"}>
      <button class="passage" dir="auto" onClick={reveal}>
        {text}
      </button>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <strong>
            {commenter ? counted(reactions.length, "comment") : counted(spot.readers, "commenter")}
          </strong>
          {` · ${describeKinds(reactions)}`}
        </summary>
        {isOpen && (
          <Nodes
            tag="ul"
            data={[revision, reactions, sources, reactions.map((each) => !wayTo(each))]}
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
