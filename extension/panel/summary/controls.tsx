/** The row of controls above the list, and the list's length. */
import { useLayoutEffect, useState } from "preact/hooks";

import type { ReadySummary } from "../../messages/view";
import type { Props } from "../model";
import { Slider } from "../parts";
import { describeSize } from "./wording";

/** The protocol's limit. */
const MAX_FOCUS_CHARS = 500;
const LENGTHS = { min: 0.01, max: 1, step: 0.01 };

type ReadyProps = Props & { ready: ReadySummary };

export function Controls({ model, ready }: ReadyProps) {
  const { wishes, settings, page, act } = model;
  const canPaint = !settings.panelOnly && ready.summary.picks.length > 0;
  // With no paint to clear, the button is still how a page that is not recorded is let go.
  const clears = Boolean(page?.painted || page?.unrecorded);
  return (
    <div id="controls" class="bar">
      <FocusBox model={model} />
      {canPaint && (
        <button
          id="skim"
          role="switch"
          aria-checked={wishes.skim}
          title="Dim all but the picks and headings"
          onClick={() => act({ type: "wish", wishes: { skim: !wishes.skim } })}
        >
          Skim
        </button>
      )}
      {(canPaint || clears) && (
        <button id="paint" class={clears ? "" : "primary"} onClick={() => act({ type: "press" })}>
          {clears ? "Clear" : "Highlight"}
        </button>
      )}
    </div>
  );
}

function FocusBox({ model: { wishes, settings, act } }: Props) {
  const [draft, setDraft] = useState(wishes.focus);
  useLayoutEffect(
    () => setDraft((typed) => (typed.trim() === wishes.focus ? typed : wishes.focus)),
    [wishes.focus],
  );
  const apply = (text: string) => act({ type: "wish", wishes: { focus: text.trim().toWellFormed() } });
  const isPaper = settings.summaryMethod === "paper";
  return (
    <input
      id="focus"
      type="search"
      dir="auto"
      autocomplete="off"
      maxLength={MAX_FOCUS_CHARS}
      aria-label="Focus on a topic or question"
      placeholder={isPaper ? "No focus with this method" : "Focus or question"}
      disabled={isPaper}
      value={isPaper ? "" : draft}
      onInput={({ currentTarget: { value } }) => {
        setDraft(value);
        if (!value) apply("");
      }}
      onChange={({ currentTarget: { value } }) => apply(value)}
    />
  );
}

/** It stands above the picks, so that the slider stays put while they change. */
export function Length({ model, ready: { summary, unit } }: ReadyProps) {
  const { ratio } = model.settings;
  const [isOpened, setOpened] = useState(false);
  const showsSlider = isOpened || ratio !== null;
  const toggle = () => {
    if (ratio !== null) model.save({ ratio: null });
    setOpened(!showsSlider);
  };
  return (
    <div id="length">
      <p id="summary-size" class="muted" role="status">
        {describeSize(summary, unit)}
      </p>
      <button id="set-length" class="quiet" onClick={toggle}>
        {showsSlider ? "Key points" : "Length"}
      </button>
      {showsSlider && (
        <Slider
          model={model}
          range={LENGTHS}
          setting="ratio"
          label="Length"
          value={ratio ?? summary.seconds / Math.max(1, summary.article_seconds)}
        />
      )}
    </div>
  );
}
