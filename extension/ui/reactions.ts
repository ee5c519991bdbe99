/** A comment behind a spot, as both the card in the page and the panel show it. Its text stays text. */
import type { Spot, Reaction, Source } from "../wire/salience";
import { element } from "./dom";

const LINE = /^(>[> ]*)?(.*\S.*)$/gm;

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A key for one commenter. The same name on two sites is two people, and so are two unsigned comments. */
export function commenterOf({ source, author, comment }: Reaction): string {
  return JSON.stringify(author ? [source, author] : [source, "", comment]);
}

/** How many people reacted to these spots. Each counts once, and all pasted feedback counts as one. */
export function countCommenters(spots: readonly Spot[], sources: readonly Source[]): number {
  const person = (reaction: Reaction) =>
    sources[reaction.source]?.kind === "pasted" ? "" : commenterOf(reaction);
  const listed = new Set(spots.flatMap(({ reactions }) => reactions.map(person)));
  return spots.length === 1
    ? (spots[0]?.readers ?? 0)
    : Math.max(listed.size, ...spots.map(({ readers }) => readers));
}

/** A source's name for display. A thread's is a link to it. */
export function sourceLabel({ kind, site = "A thread", url = "" }: Source): Node | string {
  if (kind !== "thread") return kind === "page" ? "This page" : "Pasted feedback";
  if (!/^https?:/.test(url)) return site;
  return Object.assign(element("a", "", site), { href: url, target: "_blank", rel: "noreferrer" });
}

/** `goTo` is the button that leads to the comment, if it is in the page. */
export function reactionItem(
  reaction: Reaction,
  sources: readonly Source[],
  goTo?: HTMLElement,
): HTMLElement {
  const source = sources[reaction.source];
  const author = reaction.author || (source?.kind === "pasted" ? "" : "Unsigned");
  const byline = element(
    "div",
    "byline",
    ...(author ? [element("bdi", "author", author)] : []),
    ...(source && source.kind !== "page" ? [element("span", "source", sourceLabel(source))] : []),
    reaction.quoted
      ? element("span", "kind quoted", "Quoted")
      : element("span", "kind", "Probably discussed"),
  );
  if (goTo) byline.append(goTo);
  const item = element("li", "reaction", byline, ...paragraphsOf(reaction));
  if (!reaction.whole) return item;
  const opener = element("summary", "", "The whole comment");
  item.append(element("details", "whole", opener, ...paragraphsOf({ text: reaction.whole, shared: [] })));
  return item;
}

export function goToButton({ author }: Reaction): HTMLButtonElement {
  const button = element("button", "go-to quiet", "Go to comment");
  button.ariaLabel = author ? `Go to comment by ${author}` : null;
  return button;
}

export function paragraphsOf({ text, shared }: Pick<Reaction, "text" | "shared">): HTMLElement[] {
  return [...text.matchAll(LINE)].map(({ 0: line, 1: quoteMark = "", index }) => {
    const paragraph = quoteMark ? element("blockquote", "said") : element("p", "said");
    const lineEnd = index + line.length;
    let done = index + quoteMark.length;
    for (const [first = 0, last = 0] of shared) {
      const [start, end] = [Math.max(first, done), Math.min(last, lineEnd)];
      if (start >= end) continue;
      paragraph.append(text.slice(done, start), element("mark", "", text.slice(start, end)));
      done = end;
    }
    paragraph.append(text.slice(done, lineEnd));
    paragraph.dir = "auto";
    return paragraph;
  });
}
