/** Whether the profile helps: how often the key points would have held what the user kept. */
import { Card } from "../../ui/page";
import { counted } from "../../ui/reactions";
import type { Trials } from "../../wire/library";
import { Bar } from "./charts";
import { percent } from "./wording";

function Rate({ name, held, count }: { name: string; held: number; count: number }) {
  return (
    <li>
      <span>{name}</span>
      <Bar strength={held / count} label={`${held} of ${count}`} />
      <strong>{percent(held / count)}</strong>
    </li>
  );
}

export function IsItWorking({ count, needed, with_profile, without_profile }: Trials) {
  if (count < needed) return null;
  return (
    <Card id="trials" title="Is it working for me?">
      <p>Of the last {counted(count, "passage")} that you kept unprompted, the key points would have held:</p>
      <ul id="rates">
        <Rate name="With your profile" held={with_profile} count={count} />
        <Rate name="Without it" held={without_profile} count={count} />
      </ul>
      <p class="muted small">
        A passage counts if you keep it on a recorded page before you have seen a summary of it. A gap of a
        few passages can be chance.
      </p>
    </Card>
  );
}
