/** The fields that narrow the list. */
import { MAX_SITE_CHARS } from "../../wire/limits";
import { type Narrowing, WHOLE } from "./narrowing";
import { seek, sought } from "./state";

export function NarrowingFields() {
  const { narrowing } = sought.value;
  const field = (name: keyof Narrowing) => ({
    id: name,
    value: narrowing[name],
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      seek({ narrowing: { ...narrowing, [name]: currentTarget.value } }),
  });
  return (
    <div id="narrowing" class="row small" role="group" aria-label="Narrow the list">
      <label>
        Site
        <input
          type="text"
          maxLength={MAX_SITE_CHARS}
          autocomplete="off"
          spellcheck={false}
          {...field("site")}
        />
      </label>
      <label>
        From
        <input type="date" {...field("from")} />
      </label>
      <label>
        To
        <input type="date" {...field("to")} />
      </label>
      <button class="quiet" onClick={() => seek({ narrowing: WHOLE })}>
        Clear
      </button>
    </div>
  );
}
