/** The passages that the user has kept of this page. */
import { pageOf } from "../../messages/tab";
import type { PlacedKept } from "../../messages/view";
import { KeptItem } from "../../ui/kept";
import type { Kept } from "../../wire/library";
import type { Props } from "../model";
import { usePointed } from "../use-pointed";
import { readable } from "./wording";

export function KeptList({ model, remove }: Props & { remove: (passage: Kept) => void }) {
  const { kept, page } = model;
  if (!kept?.passages.length) return null;
  const detailOf = ({ span }: PlacedKept) => {
    const number = span && pageOf(page, span[0]);
    return span ? number && `Page ${number}` : "Not found on this page now";
  };
  return (
    <section id="kept" aria-labelledby="kept-title">
      <h2 id="kept-title">Kept ({kept.passages.length})</h2>
      {page?.unrecorded && (
        <p id="kept-stored" class="muted">
          These are stored in your library, although the page is not recorded.
        </p>
      )}
      <ol>
        {kept.passages.map((passage) => (
          <KeptItem key={passage.uuid} {...{ passage, remove }} detail={detailOf(passage)}>
            <KeptText model={model} passage={passage} revision={kept.revision} />
          </KeptItem>
        ))}
      </ol>
    </section>
  );
}

function KeptText({
  model,
  passage: { span, text },
  revision,
}: Props & { passage: PlacedKept; revision: string }) {
  const { ref, turn } = usePointed<HTMLButtonElement>(model.wishes, "kept", span?.[0]);
  if (!span)
    return (
      <p class="passage" dir="auto">
        {readable(text)}
      </p>
    );
  const reveal = () => model.act({ type: "reveal", revision, span, mark: true });
  return (
    <button
      ref={ref}
      class="passage"
      dir="auto"
      aria-current={turn !== undefined || undefined}
      onClick={reveal}
    >
      {readable(text)}
    </button>
  );
}
