/** What Dwellmark remembers of this page: a line for each thing that there is to say, under the summary. */
import type { Span } from "../../wire/page";
import type { Props } from "../model";
import { Drawer, Place } from "./drawer";
import { RelatedDrawer } from "./related";
import { describeEarlier } from "./wording";

export function Recall({ model }: Props) {
  return (
    <section id="recall" aria-label="Your reading">
      <Earlier model={model} />
      <PassedOver model={model} />
      <Changed model={model} />
      <RelatedDrawer model={model} />
    </section>
  );
}

function Earlier({ model: { memory, act } }: Props) {
  if (!memory?.earlier) return null;
  const { revision, earlier } = memory;
  const words = describeEarlier(earlier, Date.now());
  if (!earlier.place) {
    return (
      <p id="earlier" class="recall-line muted">
        {words}
      </p>
    );
  }
  const span: Span = [earlier.place.start, earlier.place.end];
  return (
    <button
      id="continue"
      class="recall-line"
      title="Go to where you stopped"
      onClick={() => act({ type: "reveal", revision, span, mark: true })}
    >
      <span>{words}</span> <span class="verb">Continue</span>
    </button>
  );
}

function PassedOver({ model: { passedOver, wishes, act } }: Props) {
  if (passedOver.length === 0) return null;
  const { onlyPassedOver } = wishes;
  return (
    <button
      id="passed-over"
      class="recall-line"
      title={onlyPassedOver ? undefined : "List only the key points in parts that you skipped or skimmed"}
      onClick={() => act({ type: "wish", wishes: { onlyPassedOver: !onlyPassedOver } })}
    >
      <span>You passed over</span> <span class="count">{passedOver.length}</span>{" "}
      <span class="verb">{onlyPassedOver ? "Show all" : "Show these"}</span>
    </button>
  );
}

function Changed({ model }: Props) {
  const { memory } = model;
  if (!memory?.new_passages.length) return null;
  return (
    <Drawer model={model} name="changed" title="Changed since you read it" count={memory.new_passages.length}>
      {memory.new_passages.map((stretch) => (
        <li key={stretch.start}>
          <Place model={model} revision={memory.revision} stretch={stretch} label="New" />
        </li>
      ))}
    </Drawer>
  );
}
