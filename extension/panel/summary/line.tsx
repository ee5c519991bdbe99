/** One line of the outline, with what is said about it and the buttons that rate or keep it. */
import type { Quote, Rating } from "../../messages/tab";
import { IconButton } from "../../ui/icons";
import { wordReason } from "../../ui/reasons";
import type { Kept } from "../../wire/library";
import type { PassedOver } from "../../wire/memory";
import type { Excerpt, Pick } from "../../wire/summary";
import type { Model } from "../model";
import { Words } from "./block";
import type { SetLine } from "./blocks";

export type Rate = (pick: Excerpt & { liked?: boolean }, rating: Rating) => void;

/** `kept` is the pick as a kept passage, if it is one. */
export type ToggleKept = (quote: Quote, kept?: Kept) => void;

/** What all the lines of a list share. */
export interface Listing {
  model: Model;
  /** Only some picks bear on the focus, so it is worth saying which. */
  marksFocus: boolean;
  /** The only pick in the tab order (roving tabindex), so that Tab gets past a long summary in one step. */
  tabStop?: Pick;
  /** In a PDF: the page numbers to show, by the start of their lines. */
  pages: Map<number, number>;
  /** How each passed-over pick was passed over, by the pick's start. */
  passedOver: Map<number, PassedOver["state"]>;
  rate: Rate;
  /** Absent where nothing can be kept. */
  toggleKept?: ToggleKept;
}

export function LineView({ line, listing }: { line: SetLine; listing: Listing }) {
  const { pick, text, start } = line;
  const { model } = listing;
  const goTo = () => model.act({ type: "go-to-pick", pick: { text, start } });
  const words = <Words line={line} />;
  const joint = line.joint && <span class="joint">{line.joint}</span>;
  if (!pick) {
    return (
      <span class="line">
        {joint}
        <span class="context" onClick={goTo}>
          {words}
        </span>
      </span>
    );
  }
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    goTo();
  };
  const kept = model.kept?.passages.find(({ span }) => span?.[0] === start && span[1] === line.end);
  const [id, page] = [`pick-${start}`, listing.pages.get(start)];
  const passedOver = listing.passedOver.get(start);
  const tabIndex = pick === listing.tabStop ? 0 : -1;
  // Our own labels set `dir`, so that the block's `dir="auto"` goes by the author's words alone.
  return (
    <span class={`line${pick.main ? " main" : ""}${line.isExtra ? " extra" : ""}`} data-start={start}>
      {joint}
      {pick.main && (
        <b class="label" dir="ltr">
          Main point
        </b>
      )}
      <span
        id={id}
        class="pick"
        role="button"
        tabIndex={tabIndex}
        aria-current={start === model.wishes.current || undefined}
        aria-describedby={`${id}-why`}
        onClick={goTo}
        onKeyDown={onKeyDown}
      >
        {words}
      </span>
      <Actions {...{ pick, kept, tabIndex, listing }} />
      <span id={`${id}-why`} class="why" dir="ltr">
        {page && <span class="page-number">p. {page} </span>}
        {passedOver && <b class="passed-over">{passedOver === "skipped" ? "Skipped " : "Skimmed "}</b>}
        {kept && <b>Kept </b>}
        {listing.marksFocus && pick.in_focus && <b>On your focus </b>}
        {(pick.personal || pick.liked) && <PersonalReason pick={pick} />}
      </span>
    </span>
  );
}

interface ActionProps {
  pick: Pick;
  kept?: Kept;
  tabIndex: number;
  listing: Listing;
}

function Actions({ pick, kept, tabIndex, listing: { rate, toggleKept } }: ActionProps) {
  const action = { tabIndex, "aria-describedby": `pick-${pick.start}` };
  return (
    <span class="actions">
      <IconButton
        {...action}
        kind="more"
        icon="thumb"
        label="More like this"
        aria-pressed={pick.liked}
        onClick={() => rate(pick, pick.liked ? 0 : 1)}
      />
      <IconButton
        {...action}
        kind="less"
        icon="thumb"
        label="Less like this"
        onClick={() => rate(pick, -1)}
      />
      {toggleKept && (
        <IconButton
          {...action}
          icon="bookmark"
          label="Keep"
          aria-pressed={Boolean(kept)}
          onClick={() => toggleKept(pick, kept)}
        />
      )}
    </span>
  );
}

/**
 * Why a pick is personal. Generic reasons, such as "Central to the article", fit any pick and are not shown.
 */
function PersonalReason({ pick: { reason } }: { pick: Pick }) {
  const { before, word, after } = wordReason({ reason });
  return (
    <span class="personal">
      <b>For you </b>
      <span class="reason">
        {before}
        {word && (
          <em>
            <bdi>{word}</bdi>
          </em>
        )}
        {after}
      </span>
    </span>
  );
}
