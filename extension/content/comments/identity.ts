/** Comment ids and commenters' names. */
import { MAX_AUTHOR_CHARS } from "../../wire/limits";
import { fingerprint } from "../source";
import { PLACEHOLDER_NAME } from "./words";

/** Empty for a name that the site gives to everyone who leaves none. */
export function tidyName(name = ""): string {
  const tidy = name.trim().replace(/\s+/g, " ").slice(0, MAX_AUTHOR_CHARS).toWellFormed();
  return PLACEHOLDER_NAME.test(tidy) ? "" : tidy;
}

/** Returns a maker of ids that hash author and text, so they survive reordering. Duplicates are numbered. */
export function commentNamer(): (author: string, text: string) => string {
  const uses = new Map<string, number>();
  return (author, text) => {
    const id = fingerprint(`${author}\n${text}`);
    const twins = uses.get(id) ?? 0;
    uses.set(id, twins + 1);
    return twins === 0 ? id : `${id}-${twins}`;
  };
}
