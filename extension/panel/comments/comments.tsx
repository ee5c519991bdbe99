/** The Comments tab: the comments worth reading, the passages that people reacted to, and their sources. */
import { passageDisplayAt } from "../../settings/settings";
import { counted, sourceLabel } from "../../ui/reactions";
import type { Passage, Source } from "../../wire/salience";
import type { Props } from "../model";
import { SituationCard } from "../situation-card";
import { Feedback } from "./feedback";
import { Nodes } from "./nodes";
import { Passages } from "./passages";
import { commentsSituation, moreComments } from "./situation";
import { WorthReadingList } from "./worth-reading";

/** The situations that are findings of the host, so that sources and feedback belong with them. */
const FINDINGS = ["no-comments", "nothing-specific", "more-comments"];

export function CommentsView({ model }: Props) {
  const { discussion, wishes } = model;
  const situation = commentsSituation(model);
  const found =
    discussion.status === "ready" && (!situation || FINDINGS.includes(situation.name))
      ? discussion
      : undefined;
  const { sources = [], passages = [] } = found ?? {};
  const more = found && moreComments(model);
  const comments = sources.reduce((sum, source) => sum + source.comments, 0);
  return (
    <>
      <div class="bar">
        <p id="comments-size" class="muted" role="status">
          {passages.length > 0 && `${counted(passages.length, "passage")} · `}
          {!situation && counted(comments, "comment")}
        </p>
        <AskButton model={model} passages={passages} />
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
            {passages.length > 0 ? (
              <Passages model={model} found={found} />
            ) : (
              <p id="nothing-marked" class="afterword muted">
                No passage drew enough of a reaction to be listed or marked.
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

/** It is there only when pressing it would change something. */
function AskButton({ model, passages }: Props & { passages: Passage[] }) {
  const { address, page, settings, wishes, act } = model;
  const display = passageDisplayAt(address, settings);
  const isHeldBack = (passage: Passage) => display === "request" || (display !== "off" && !passage.public);
  const showsMore = !settings.panelOnly && passages.some((passage) => passage.marked && isHeldBack(passage));
  const letsGo = wishes.passages && page?.unrecorded && !page.painted;
  if (!page || !(showsMore || letsGo)) return null;
  const toggle = () => act({ type: "wish", wishes: { passages: !wishes.passages } });
  return (
    <button id="ask-passages" class={wishes.passages ? "" : "primary"} onClick={toggle}>
      {wishes.passages ? "Clear" : "Highlight"}
    </button>
  );
}
