/** A page of the profile, by its title if one is stored, and otherwise by its address. */
import { readableAddress } from "../../ui/addresses";
import type { ListedPage } from "../../wire/profile";

/** An ellipsis stands for a forgotten word, so such an address leads nowhere. */
const LINKABLE = /^https?:\/\/[^…]+$/;

export const pageName = ({ title, address }: ListedPage) =>
  title ?? (readableAddress(address) || "a text with no address");

export function PageLink(page: ListedPage) {
  if (!LINKABLE.test(page.address)) return <span>{pageName(page)}</span>;
  return (
    <a href={page.address} target="_blank" rel="noreferrer">
      {pageName(page)}
    </a>
  );
}
