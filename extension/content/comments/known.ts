/** Finds comments by the platform table. */
import { type Box, closest, type Outline } from "../model/outline";
import type { Platform } from "./platforms";
import type { Finding, Post } from "./post";

export function findOnPlatform(outline: Outline, platform: Platform): Finding | null {
  const select = (root: ParentNode, selector: string): Box[] =>
    [...root.querySelectorAll(selector)].flatMap((element) => outline.boxOf.get(element) ?? []);
  const items = new Set(select(document, platform.item));
  if (items.size === 0) return null;

  /** Each item's first match that is not inside one of its replies. */
  const firstOfEach = (selector: string) => {
    const matches = new Map<Box | null, Box>();
    for (const match of select(document, selector).reverse()) {
      matches.set(
        closest(match, (box) => items.has(box)),
        match,
      );
    }
    return matches;
  };
  const bodies = firstOfEach(platform.body);
  const authors = firstOfEach(platform.author);

  const posts = [...items].flatMap((item): Post[] => {
    const body = bodies.get(item);
    if (!body) return [];
    const omitted = platform.omit ? select(body.element, platform.omit) : [];
    return [{ item, body, omitted, author: authors.get(item), indent: indentOf(item.element, platform) }];
  });
  if (posts.length === 0) return null;
  if (platform.opening === "first") return { opening: posts[0]?.body, comments: posts.slice(1) };
  // Where several match, the later is the post's text and the earlier only its title.
  return {
    opening: platform.opening ? select(document, platform.opening).at(-1) : undefined,
    comments: posts,
    subject: subjectOf(platform),
  };
}

function subjectOf({ subject }: Platform): string | undefined {
  const link = subject ? document.querySelector(subject) : null;
  const address = link?.getAttribute("content-href") ?? link?.getAttribute("href");
  const url = address ? URL.parse(address, location.href) : null;
  // A text post links to itself.
  return url && /^https?:$/.test(url.protocol) && url.host !== location.host ? url.href : undefined;
}

function indentOf(item: Element, { indent }: Platform): number | undefined {
  if (!indent) return undefined;
  const level = item.getAttribute(indent) ?? item.querySelector(`[${indent}]`)?.getAttribute(indent);
  return level ? Number(level) : undefined;
}
