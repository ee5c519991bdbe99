/** What the library holds from other articles that bears on this page. */
import { readableSite } from "../../sites/site-names";
import { readableAddress } from "../../ui/addresses";
import { SourceLink } from "../../ui/source-link";
import type { RelatedItem } from "../../wire/related";
import type { Props } from "../model";
import { readable } from "../summary/wording";
import { Drawer, Place } from "./drawer";
import { describeDay } from "./wording";

export function RelatedDrawer({ model }: Props) {
  if (!model.related?.items.length) return null;
  const { items, revision } = model.related;
  const title = items.some(({ kind }) => kind === "passage")
    ? "You kept this before"
    : "You read this before";
  const places = items.filter((item) => item === items.find(({ start }) => start === item.start));
  return (
    <Drawer model={model} name="related" title={title} count={items.length}>
      {places.map(({ start, end, here }) => (
        <li key={start}>
          <Place model={model} revision={revision} stretch={{ start, end, text: here }} label="Here" />
          {items.map((item) => item.start === start && <Elsewhere item={item} />)}
        </li>
      ))}
    </Drawer>
  );
}

function Elsewhere({ item }: { item: RelatedItem }) {
  const { kind, text, note, time, link, url, site, title, page } = item;
  const details = [title && site && readableSite(site), page && `p. ${page}`, describeDay(time, Date.now())];
  return (
    <div class={`elsewhere ${kind}`}>
      <blockquote dir="auto">{readable(text)}</blockquote>
      {note && (
        <p class="own-note" dir="auto">
          <span class="visually-hidden">Your note: </span>
          {note}
        </p>
      )}
      <p class="origin">
        {kind === "passage" ? "You kept this from " : "You read this in "}
        <SourceLink to={link} isPdf={item.is_pdf} passage={{ text }}>
          <bdi>{title || readableAddress(url) || "a text with no address"}</bdi>
        </SourceLink>
        {details.filter(Boolean).map((detail) => (
          <>
            {" · "}
            <bdi>{detail}</bdi>
          </>
        ))}
      </p>
    </div>
  );
}
