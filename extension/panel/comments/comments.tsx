/** The Comments tab: the comments worth reading, the spots that people reacted to, and their sources. */
import { spotDisplayAt } from "../../settings/settings";
import { counted, sourceLabel } from "../../ui/reactions";
import type { Spot, Source } from "../../wire/salience";
import type { Props } from "../model";
import { SituationCard } from "../situation-card";
import { Feedback } from "./feedback";
import { Nodes } from "./nodes";
import { Spots } from "./spots";
import { commentsSituation, moreComments } from "./situation";
import { WorthReadingList } from "./worth-reading";

/** The situations in which the host did look for comments, so that sources and the feedback box are shown. */
const FINDINGS = ["no-comments", "nothing-specific", "more-comments"];

export function CommentsView({ model }: Props) {
  const { discussion, wishes } = model;
  const situation = commentsSituation(model);
  const found =
    discussion.status === "ready" && (!situation || FINDINGS.includes(situation.name))
      ? discussion
      : undefined;
  const { sources = [], spots = [] } = found ?? {};
  const more = found && moreComments(model);
  const comments = sources.reduce((sum, source) => sum + source.comments, 0);
  return (
    <>
      <div class="bar">
        <p id="comments-size" class="muted" role="status">
          {spots.length > 0 && `${counted(spots.length, "spot")} · `}
          {!situation && counted(comments, "comment")}
        </p>
        <AskButton model={model} spots={spots} />
      </div>
      <div id="comments-scroller" class="scroller" tabIndex={-1}>
        {situation && <SituationCard id="comments-situation" situation={situation} model={model} />}
        {more && !situation && (
          <p id="more-comments" class="muted small">
            {more.title}. {more.text}{" "}
            <button onClick={() => more.action?.run(model)}>{more.action?.label}</button>
          </p>
        )}
        {found && !situation && (
          <>
            <WorthReadingList model={model} found={found} />
            {spots.length > 0 ? (
              <Spots model={model} found={found} />
            ) : (
              <p id="nothing-marked" class="afterword muted">
                No sentence drew enough of a reaction to be listed or marked.
              </p>
            )}
          </>
        )}
        {sources.length > 0 && (
          <section id="sources" class="afterword muted">
            <h2>Sources</h2>
            <Nodes tag="ul" data={sources} build={() => sources.map(sourceItem)} />
          </section>
        )}
      </div>
      {(found || wishes.feedback) && <Feedback model={model} />}
    </>
  );
}

function sourceItem(source: Source): HTMLElement {
  const item = document.createElement("li");
  item.append(
    sourceLabel(source),
    `: ${counted(source.comments, source.kind === "pasted" ? "paragraph" : "comment")}`,
  );
  return item;
}

/** The button that highlights or clears the spots. It shows only when pressing it would change something. */
function AskButton({ model, spots }: Props & { spots: Spot[] }) {
  const { address, page, settings, wishes, act } = model;
  const display = spotDisplayAt(address, settings);
  const isHeldBack = (spot: Spot) => display === "request" || (display !== "off" && !spot.public);
  const showsMore = !settings.panelOnly && spots.some((spot) => spot.marked && isHeldBack(spot));
  const letsGo = wishes.spots && page?.unrecorded && !page.painted;
  if (!page || !(showsMore || letsGo)) return null;
  const toggle = () => act({ type: "wish", wishes: { spots: !wishes.spots } });
  return (
    <button id="ask-spots" class={wishes.spots ? "" : "primary"} onClick={toggle}>
      {wishes.spots ? "Clear" : "Highlight"}
    </button>
  );
}
