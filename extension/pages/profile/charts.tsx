/** The page's charts. Each drawing has a label, and its figures are in a table too. */
import type { VNode } from "preact";

import type { Series, Step, Trend } from "../../wire/profile";
import { percent } from "./wording";

const MOST_AXIS_LABELS = 6;
const COLUMN_WIDTH = 0.86; // as a share of the width that each period has

const length = (share: number) => `${share * 100}%`;

/** A chart needs two periods to compare. */
export const isChartable = ({ starts, series }: Trend) => starts.length > 1 && series.length > 0;

export function Bar({ strength, label }: { strength: number; label: string }) {
  return (
    <svg role="img" aria-label={label}>
      <rect class="track" width="100%" height="100%" rx="3" />
      <rect class="level" width={length(strength)} height="100%" rx="3" />
    </svg>
  );
}

function periodName(start: string, step: Step): string {
  const day = new Date(`${start}T12:00`);
  if (step === "year") return String(day.getFullYear());
  if (step === "quarter") return `Q${day.getMonth() / 3 + 1} ${day.getFullYear()}`;
  const detail = step === "month" ? { year: "numeric" as const } : { day: "numeric" as const };
  return day.toLocaleDateString(undefined, { month: "short", ...detail });
}

function Columns({ word, levels, names }: Series & { names: string[] }) {
  const peak = Math.max(...levels);
  const label = peak
    ? `${word}: highest ${names[levels.indexOf(peak)]}, at ${percent(peak)}; latest ${percent(levels.at(-1) ?? 0)}`
    : `${word}: not an interest in any period`;
  const width = length(COLUMN_WIDTH / levels.length);
  return (
    <svg role="img" aria-label={label}>
      {levels.map((level, index) => {
        const x = length((index + (1 - COLUMN_WIDTH) / 2) / levels.length);
        return (
          <g>
            <title>{`${names[index]}: ${percent(level)}`}</title>
            <rect class="track" x={x} width={width} height="100%" rx="2" />
            <rect class="level" x={x} width={width} y={length(1 - level)} height={length(level)} rx="2" />
          </g>
        );
      })}
    </svg>
  );
}

/** A row of columns for each word, after its `label`. */
export function TrendChart({ step, starts, series, label }: Trend & { label?: (word: string) => VNode }) {
  const names = starts.map((start) => periodName(start, step));
  const every = Math.ceil(names.length / MOST_AXIS_LABELS);
  const ticks = names.map((name, index) => <span>{(names.length - 1 - index) % every ? "" : name}</span>);
  const titles = [step === "week" ? "week from" : step, ...series.map(({ word }) => word)];
  const head = titles.map((title) => <th scope="col">{title}</th>);
  const cells = (index: number) => series.map(({ levels }) => <td>{percent(levels[index] ?? 0)}</td>);
  return (
    <>
      <div class={label ? "chart" : "chart single"}>
        {series.flatMap((each) => [label?.(each.word), <Columns {...each} names={names} />])}
        <div class="axis" aria-hidden="true">
          {ticks}
        </div>
      </div>
      <details class="small">
        <summary>Show as a table</summary>
        <div tabIndex={0}>
          <table>
            <thead>
              <tr>{head}</tr>
            </thead>
            <tbody>
              {names.map((name, index) => (
                <tr>
                  <th scope="row">{name}</th>
                  {cells(index)}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </details>
    </>
  );
}
