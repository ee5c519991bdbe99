/** The answer to the user's question, above the summary. */
import { useLayoutEffect, useRef } from "preact/hooks";

import { pageOf } from "../../messages/tab";
import type { AnswerState } from "../../messages/view";
import { IconButton } from "../../ui/icons";
import { LibraryAnswerCard, libraryHeading } from "../../ui/library-answer";
import { Sentence } from "../../ui/sentence";
import type { Answered, Candidate } from "../../wire/answers";
import { MAX_QUERY_CHARS } from "../../wire/limits";
import type { Model, Props } from "../model";
import { Block, Words } from "../summary/block";
import { blocksOf } from "../summary/blocks";
import type { ToggleKept } from "../summary/line";
import { toMarkdown } from "../summary/markdown";
import { readable } from "../summary/wording";
import { useCopy } from "../use-copy";
import { focusBox } from "./box";
import { linesUnderHeading, partsOf, stretchToKeep } from "./candidate";
import { languageHint, placeOf, titleOf, verdictOf } from "./wording";

const TOO_LONG = `That is too long. A question or topic can have up to ${MAX_QUERY_CHARS} characters.`;
const WORKING = "Looking through the page…";

type AnswerProps = Props & { toggleKept: ToggleKept };

export function AnswerView({ model, toggleKept }: AnswerProps) {
  const { answer, wishes, act } = model;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (answer.status !== "none") box.current?.closest(".scroller")?.scrollTo({ top: 0 });
  }, [wishes.query, wishes.candidate]);
  // Keep the last answer's height while the next one loads, so that the summary does not jump.
  const minHeight = answer.status === "working" ? box.current?.offsetHeight : undefined;
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    focusBox();
    act({ type: "ask", text: "" });
  };
  return (
    <div id="answer" ref={box} data-status={answer.status} style={{ minHeight }} onKeyDown={onKeyDown}>
      <p id="answer-spoken" class="visually-hidden" role="status">
        {spoken(answer, wishes.candidate ?? 0)}
      </p>
      {answer.status === "working" && (
        <p id="answer-working" class="muted" aria-hidden="true">
          {WORKING}
        </p>
      )}
      {answer.status === "too-long" && <p class="notice warning">{TOO_LONG}</p>}
      {answer.status === "failed" && (
        <p id="answer-fault" class="notice danger">
          No answer. <Sentence text={answer.fault.message} />{" "}
          <button onClick={() => focusBox() && act({ type: "ask", text: wishes.query })}>Try again</button>
        </p>
      )}
      {answer.status === "ready" && <Reply {...{ model, toggleKept }} reply={answer.reply} />}
    </div>
  );
}

/** What a screen reader announces. */
function spoken(answer: AnswerState, index: number): string {
  if (answer.status === "failed") return `No answer. ${answer.fault.message}`;
  if (answer.status !== "ready") return { none: "", working: WORKING, "too-long": TOO_LONG }[answer.status];
  const { reply } = answer;
  const candidate = reply.candidates[index];
  const said = candidate && [
    `${titleOf(reply)}, ${placeOf(reply, index)}:`,
    ...linesUnderHeading(candidate).map(({ text }) => readable(text)),
  ];
  const kept = reply.library && `${libraryHeading({ answer: reply.library, isElsewhere: true })}.`;
  return [verdictOf(reply), languageHint(reply), kept, ...(said ?? [])].filter(Boolean).join(" ");
}

function Reply({ model, toggleKept, reply }: AnswerProps & { reply: Answered }) {
  const index = model.wishes.candidate ?? 0;
  const candidate = reply.candidates[index];
  return (
    <>
      {!reply.found && (
        <p id="no-answer">
          <b>{verdictOf(reply)}</b> {languageHint(reply)}
        </p>
      )}
      {reply.library && <LibraryAnswerCard answer={reply.library} isElsewhere />}
      {candidate && (
        <section id="candidate" class={reply.found ? "found" : ""} aria-labelledby="candidate-title">
          <div class="tools">
            <h2 id="candidate-title">{titleOf(reply)}</h2>
            {reply.candidates.length > 1 && <Steps {...{ model, reply, index }} />}
            <Actions {...{ model, toggleKept, candidate }} />
          </div>
          <CandidateText {...{ model, candidate, index }} />
        </section>
      )}
      {reply.warning && (
        <p id="answer-warning" class="notice warning">
          <Sentence text={reply.warning} />
        </p>
      )}
    </>
  );
}

const goTo =
  ({ act }: Model, index: number) =>
  () =>
    act({ type: "go-to-candidate", index });

function Steps({ model, reply, index }: Props & { reply: Answered; index: number }) {
  return (
    <>
      <IconButton icon="left" label="Previous answer" onClick={goTo(model, index - 1)} />
      <span id="candidate-place">{placeOf(reply, index)}</span>
      <IconButton icon="right" label="Next answer" onClick={goTo(model, index + 1)} />
    </>
  );
}

function Actions({ model, toggleKept, candidate }: AnswerProps & { candidate: Candidate }) {
  const { page, title, address } = model;
  const { copy, outcome } = useCopy();
  const stretch = stretchToKeep(candidate);
  const kept = model.kept?.passages.find(({ span }) => span?.join() === stretch?.span.join());
  const markdown = () => {
    const sections = [{ key: "", lines: linesUnderHeading(candidate), folded: 0, isUnfolded: false }];
    return toMarkdown(title, address, { sections, unit: "sentence", summary: {} }, (at) => pageOf(page, at));
  };
  return (
    <span class="ends">
      {outcome}
      {stretch && page?.unrecorded !== "private" && (
        <IconButton
          icon="bookmark"
          label="Keep this answer"
          aria-pressed={Boolean(kept)}
          onClick={() => toggleKept(stretch.quote, kept)}
        />
      )}
      <IconButton icon="copy" label="Copy this answer" onClick={() => copy(markdown())} />
    </span>
  );
}

function CandidateText({ model, candidate, index }: Props & { candidate: Candidate; index: number }) {
  const { heading, body } = partsOf(candidate);
  const best = candidate.lines[candidate.best];
  const page = best && pageOf(model.page, best.start);
  // A drag selects words to copy, and must not scroll the page.
  const onClick = () => getSelection()?.isCollapsed !== false && goTo(model, index)();
  return (
    <>
      <button id="candidate-heading" dir="auto" title="Show in the page" onClick={goTo(model, index)}>
        {readable(heading) || <span class="muted">Show in the page</span>}
        {page && <span class="muted"> · p.&nbsp;{page}</span>}
      </button>
      <ol id="candidate-lines" onClick={onClick}>
        {blocksOf(body, "sentence").map((block) => (
          <Block key={block.lines[0].start} block={block}>
            {block.lines.map((line) => (
              <span
                key={line.start}
                class={`line${body.length > 1 && line.start === best?.start ? " best" : ""}`}
              >
                {line.joint && <span class="joint">{line.joint}</span>}
                <span class="context">
                  <Words line={line} />
                </span>
              </span>
            ))}
          </Block>
        ))}
      </ol>
    </>
  );
}
