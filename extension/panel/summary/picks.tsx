/** The outline of the picks, and the list of those that the user removed. */
import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { picksOf, type Section } from "../../messages/outline";
import { pageOf } from "../../messages/tab";
import { type ReadySummary, shownSections } from "../../messages/view";
import { Icon } from "../../ui/icons";
import type { Excerpt } from "../../wire/summary";
import type { Props } from "../model";
import { useKeptFocus } from "../use-kept-focus";
import { Block } from "./block";
import { blocksOf, depthsOf, pageTurns, type SetBlock } from "./blocks";
import { LineView, type Listing, type Rate, type ToggleKept } from "./line";
import { readable } from "./wording";

type ListProps = Props & { ready: ReadySummary; rate: Rate; toggleKept: ToggleKept };

export function Picks({ model, ready, rate, toggleKept }: ListProps) {
  const { unit } = ready;
  const sections = shownSections(ready.sections, model.wishes, model.passedOver);
  const { current } = model.wishes;
  const list = useKeptFocus();
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const [picks, lines] = [picksOf(sections), sections.flatMap(({ lines }) => lines)];
  const depthOf = depthsOf(lines);
  const listing: Listing = {
    model,
    rate,
    marksFocus: picks.some((pick) => !pick.in_focus),
    tabStop: picks.find(({ start }) => start === current) ?? picks[0],
    pages: pageTurns(lines, (offset) => pageOf(model.page, offset)),
    passedOver: new Map(model.passedOver.map(({ start, state }) => [start, state])),
    toggleKept: model.page?.unrecorded === "private" ? undefined : toggleKept,
  };
  return (
    <ol
      id="picks"
      ref={list}
      data-unit={unit}
      aria-label="Picks. The arrow keys move between them."
      onKeyDown={moveByKey}
    >
      {sections.map((section) => (
        <Fragment key={section.key}>
          {blocksOf(section.lines, unit).map((block, at) => (
            <BlockView key={block.lines[0].start} {...{ block, listing }} depth={depthOf(block.lines[0])}>
              {at === 0 && section.key && section.folded > 0 && <Fold {...{ model, section }} />}
            </BlockView>
          ))}
          {!section.key && section.folded > 0 && (
            <li>
              <Fold {...{ model, section }} />
            </li>
          )}
        </Fragment>
      ))}
    </ol>
  );
}

/**
 * Moves between picks with the arrow keys, and to fold buttons too, since a section may show only its
 * heading.
 */
function moveByKey(event: KeyboardEvent): void {
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".pick, .fold")];
  const from = (event.target as Element).closest(".line, .fold");
  const at = stops.findIndex((stop) => from?.contains(stop));
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: stops.length - 1 }[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  stops[to]?.focus();
  if (stops[to]?.matches(".pick")) stops[to].click();
}

interface BlockProps {
  block: SetBlock;
  listing: Listing;
  depth: number;
  /** Stands beside a heading. */
  children: ComponentChildren;
}

function BlockView({ block, listing, depth, children }: BlockProps) {
  const content = block.lines.map((line) => <LineView key={line.start} line={line} listing={listing} />);
  if (block.kind === "heading") {
    return (
      <li class="block heading" dir="auto" data-depth={Math.min(depth, 2)}>
        <h2>{content}</h2>
        {children}
      </li>
    );
  }
  return <Block block={block}>{content}</Block>;
}

function Fold({
  model: { wishes, act },
  section: { key, folded, isUnfolded, lines },
}: Props & { section: Section }) {
  const toggle = () => {
    const others = wishes.unfolded.filter((each) => each !== key);
    act({ type: "wish", wishes: { unfolded: isUnfolded ? others : [...others, key] } });
  };
  const shared = { class: "fold quiet", "aria-expanded": isUnfolded, onClick: toggle };
  const arrow = <Icon name={isUnfolded ? "up" : "down"} />;
  if (!key) {
    return (
      <button id="more" {...shared}>
        {isUnfolded ? "Less" : lines.length > 0 ? "More" : "Opening"}
        {arrow}
      </button>
    );
  }
  const label = `${folded} more under ${readable(lines[0]?.text ?? "")}`;
  return (
    <button {...shared} tabIndex={-1} aria-label={label} title={isUnfolded ? "Fold" : `Show ${folded} more`}>
      {folded}
      {arrow}
    </button>
  );
}

export function RemovedPicks({ removed, rate }: { removed: Excerpt[]; rate: Rate }) {
  const list = useKeptFocus();
  if (removed.length === 0) return null;
  return (
    <details id="removed">
      <summary>Removed ({removed.length})</summary>
      <ol ref={list}>
        {removed.map((pick) => (
          <li key={pick.text}>
            <p id={`removed-${pick.start}`} class="context" dir="auto">
              {readable(pick.text)}
            </p>
            <button class="quiet" aria-describedby={`removed-${pick.start}`} onClick={() => rate(pick, 0)}>
              Bring back
            </button>
          </li>
        ))}
      </ol>
    </details>
  );
}
