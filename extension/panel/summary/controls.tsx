/** The row above the list: its length, and what is painted. */
import { useState } from "preact/hooks";

import type { ReadySummary } from "../../messages/view";
import type { Props } from "../model";
import { Slider } from "../parts";
import { describeSize } from "./wording";

const LENGTHS = { min: 0.01, max: 1, step: 0.01 };

type ReadyProps = Props & { ready: ReadySummary };

function PaintButtons({ model, ready }: ReadyProps) {
  const { wishes, settings, page, act } = model;
  const canPaint = !settings.panelOnly && ready.summary.picks.length > 0;
  // On an unrecorded page, "Clear" shows even with no paint, since it also has the host release the page.
  const clears = Boolean(page?.painted || page?.unrecorded);
  return (
    <>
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
    </>
  );
}

/**
 * The length and paint controls. They are above the picks, so that the slider stays put while those change.
 */
export function Controls({ model, ready }: ReadyProps) {
  const { summary, unit } = ready;
  const { ratio } = model.settings;
  const [isOpened, setOpened] = useState(false);
  const showsSlider = isOpened || ratio !== null;
  const toggle = () => {
    if (ratio !== null) model.save({ ratio: null });
    setOpened(!showsSlider);
  };
  return (
    <div id="controls">
      <p id="summary-size" class="muted" role="status">
        {describeSize(summary, unit)
          .split(/(?<=· )/)
          .map((part) => (
            <span>{part}</span>
          ))}
      </p>
      <div class="buttons">
        <button id="set-length" class="quiet" onClick={toggle}>
          {showsSlider ? "Key points" : "Length"}
        </button>
        <PaintButtons model={model} ready={ready} />
      </div>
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
