/** The cards that show the profile as a whole. */
import { Card } from "../../ui/page";
import { counted } from "../../ui/reactions";
import type { Overview } from "../../wire/profile";
import { isChartable, TrendChart } from "./charts";
import { mute, setFading } from "./state";
import { wordButton } from "./word";

const HALF_LIVES = new Map([
  [30, "after 1 month"],
  [90, "after 3 months"],
  [180, "after 6 months"],
  [365, "after 1 year"],
  [730, "after 2 years"],
  [0, "never"],
]);

export function OverTime({ lang, trend }: Overview) {
  if (!isChartable(trend)) return null;
  return (
    <Card id="trend" title="Over time">
      <p class="muted small">
        A column for each {trend.step}. A full one is that {trend.step}’s strongest interest.
      </p>
      <div>
        <TrendChart {...trend} label={(word) => wordButton(word, lang)} />
      </div>
    </Card>
  );
}

export function MutedWords({ lang, muted }: Overview) {
  if (!muted.length) return null;
  return (
    <Card id="muted" title="Muted words">
      <p class="muted small">A muted word stays in your profile and moves no summary.</p>
      <ul class="chips">
        {muted.map((word) => (
          <li key={word}>
            <button onClick={() => mute(word, lang, false)}>Unmute {word}</button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Fading({ days }: { days: number }) {
  const choices = new Map(HALF_LIVES).set(days, HALF_LIVES.get(days) ?? `after ${counted(days, "day")}`);
  return (
    <Card id="fading" title="Fading">
      <label class="row">
        Old reading fades to half its weight
        <select
          id="half-life"
          value={days}
          onChange={(event) => setFading(Number(event.currentTarget.value))}
        >
          {[...choices].map(([value, text]) => (
            <option value={value}>{text}</option>
          ))}
        </select>
      </label>
      <p class="muted small">Fading deletes nothing, so you can change it back at any time.</p>
    </Card>
  );
}
