import type { FaultCode } from "../messages/fault";
import type { Props } from "./model";
import { Sentence } from "../ui/sentence";
import type { Situation } from "./situations";

const CURED_BY_PAIRING: string[] = ["host_missing", "not_serving", "unpaired"] satisfies FaultCode[];

/** A card that says why there is no list, and what the user can do about it. */
export function SituationCard({ id, situation, model }: Props & { id: string; situation: Situation }) {
  const { name, title, text, action } = situation;
  return (
    <section id={id} class="situation stack" data-name={name} aria-labelledby={`${id}-title`}>
      <div class="page-picture" aria-hidden="true">
        {Array.from({ length: 5 }, () => (
          <i />
        ))}
      </div>
      <div class="stack" role="status">
        <h2 id={`${id}-title`}>{title}</h2>
        <p id={`${id}-text`} class="muted">
          <Sentence text={text} />
        </p>
      </div>
      {action && (
        <button id={`${id}-action`} class="primary" onClick={() => action.run(model)}>
          {action.label}
        </button>
      )}
      {CURED_BY_PAIRING.includes(name) && (
        <a href="pair.html" target="_blank">
          Pair with a code, for Snap or Flatpak
        </a>
      )}
    </section>
  );
}
