/** The Summary tab. */
import { toFault } from "../../messages/fault";
import { pageOf } from "../../messages/tab";
import type { Answer, Summary } from "../../wire/summary";
import { AnswerView } from "../answer/answer";
import { QueryBox } from "../answer/box";
import { listedSummary, type Props } from "../model";
import { IconButton } from "../../ui/icons";
import { useRemoval } from "../../ui/kept";
import { Sentence } from "../../ui/sentence";
import { Recall } from "../recall/recall";
import { SituationCard } from "../situation-card";
import { summarySituation } from "../situations";
import { useCopy } from "../use-copy";
import { usePassing } from "../use-passing";
import { Controls } from "./controls";
import { KeptList } from "./kept";
import type { Rate, ToggleKept } from "./line";
import { toMarkdown } from "./markdown";
import { Picks, RemovedPicks } from "./picks";
import { readable } from "./wording";

const UNDO_MS = 20_000;

export function SummaryView({ model }: Props) {
  const ready = listedSummary(model);
  const situation = summarySituation(model);
  const { summary, settings, page } = model;
  const hasText = settings.enabled && page && (page.pdf?.status ?? "ready") === "ready";
  const sized = ready ?? (summary.status === "ready" && settings.ratio !== null ? summary : undefined);
  const removed = (model.summary.status === "ready" && model.summary.summary.removed) || [];
  const [dismissed, setDismissed] = usePassing<Parameters<Rate>[0]>(UNDO_MS);
  const [fault, setFault] = usePassing<string>(UNDO_MS);
  const rate: Rate = (pick, rating) => {
    setFault(undefined);
    setDismissed(undefined);
    model.rate({ text: pick.text, start: pick.start }, rating).then(
      () => rating < 0 && setDismissed(pick),
      (error) => setFault(toFault(error).message),
    );
  };
  const { remove, undoBar } = useRemoval();
  const toggleKept: ToggleKept = ({ text, start, through }, kept) => {
    setFault(undefined);
    if (kept) remove(kept);
    else model.keep({ text, start, through }).catch((error) => setFault(toFault(error).message));
  };
  const undo = () => {
    document.querySelector<HTMLElement>(".pick[tabindex='0']")?.focus({ preventScroll: true });
    if (dismissed) rate(dismissed, dismissed.liked ? 1 : 0);
  };
  return (
    <>
      {hasText && <QueryBox model={model} />}
      <div id="scroller" class="scroller" tabIndex={-1}>
        <AnswerView model={model} toggleKept={toggleKept} />
        {/* A length that leaves no picks must not take its own slider away. */}
        {sized && <Controls model={model} ready={sized} />}
        {situation && <SituationCard id="situation" situation={situation} model={model} />}
        {ready && (
          <>
            <FocusNotice model={model} summary={ready.summary} />
            <Picks model={model} ready={ready} rate={rate} toggleKept={toggleKept} />
            <Answers answers={ready.summary.answers ?? []} />
          </>
        )}
        <KeptList model={model} remove={remove} />
        <div class="afterword">
          <RemovedPicks removed={removed} rate={rate} />
          {/* The panel's foot already tells of a fault in the profile. */}
          {ready?.summary.warning && ready.summary.warning !== model.host.profileFault && (
            <p id="summary-warning" class="notice warning">
              <Sentence text={ready.summary.warning} />
            </p>
          )}
        </div>
      </div>
      {hasText && <Recall model={model} />}
      {fault && (
        <p id="rating-fault" class="notice danger" role="alert">
          <Sentence text={fault} />
        </p>
      )}
      {undoBar}
      <div id="undo-bar">
        <p id="dismissed" class="one-line" role="status">
          {dismissed && `Removed “${readable(dismissed.text)}”`}
        </p>
        {dismissed && (
          <button id="undo" class="quiet" onClick={undo}>
            Undo
          </button>
        )}
      </div>
    </>
  );
}

function FocusNotice({ model: { wishes, settings }, summary }: Props & { summary: Summary }) {
  const isPaper = settings.summaryMethod === "paper";
  return (
    <div role="status">
      {wishes.focus && (isPaper || summary.focus_found === false) && (
        <p id="focus-missed" class="notice">
          {isPaper ? "The paper’s method takes questions, but no topic such as" : "Nothing here is about"} “
          <bdi>{wishes.focus}</bdi>”. These are the usual picks.
        </p>
      )}
    </div>
  );
}

function Answers({ answers }: { answers: Answer[] }) {
  if (answers.length === 0) return null;
  return (
    <section id="answers" aria-labelledby="answers-title">
      <h2 id="answers-title">Best answers</h2>
      <ol>
        {answers.map(({ comment, author, text }) => (
          <li key={comment} class="entry">
            <p class="answer" dir="auto">
              {readable(text)}
            </p>
            <p class="why">{author}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function CopyButton({ model }: Props) {
  const { copy, outcome } = useCopy("copied");
  const ready = listedSummary(model);
  if (!ready) return null;
  const markdown = () => toMarkdown(model.title, model.address, ready, (at) => pageOf(model.page, at));
  return (
    <>
      {outcome}
      <IconButton id="copy" icon="copy" label="Copy as Markdown" onClick={() => copy(markdown())} />
    </>
  );
}
