/** Long pages that were lately left half read. */
import { readableAddress } from "../../ui/addresses";
import { SourceLink } from "../../ui/source-link";
import type { UnfinishedPage } from "../../wire/memory";

function Row({ page }: { page: UnfinishedPage }) {
  const minutes = Math.max(1, Math.round(page.seconds_left / 60));
  return (
    <li>
      <bdi class="name">
        <SourceLink to={page.url ?? ""} isPdf={page.is_pdf ?? false}>
          {page.title || readableAddress(page.address)}
        </SourceLink>
      </bdi>
      <span class="muted small">
        {Math.round(page.share_read * 100)}% read · {minutes} min left ·{" "}
        <time>
          {new Date(page.last_read).toLocaleDateString(undefined, { day: "numeric", month: "short" })}
        </time>
      </span>
    </li>
  );
}

export function LeftHalfRead({ pages }: { pages: UnfinishedPage[] }) {
  if (!pages.length) return null;
  return (
    <section id="unfinished" class="stack">
      <h2 class="period">Left half read</h2>
      <ul class="card stack">
        {pages.map((page) => (
          <Row page={page} />
        ))}
      </ul>
    </section>
  );
}
