/** Finds comments by the platform table. */
import { type Box, closest, type Outline } from "../model/outline";
import { indentPosts, statedLevel } from "./nesting";
import type { Platform } from "./platforms";
import type { Finding, Post } from "./post";
import { joinParts } from "./split-body";

export function findOnPlatform({ boxOf, shadowRoots }: Outline, platform: Platform): Finding | null {
  const select = (selector: string | undefined, roots: ParentNode[] = [document, ...shadowRoots]) =>
    selector ? roots.flatMap((root) => [...root.querySelectorAll(selector)]) : [];
  const shown = (elements: Element[]) => elements.flatMap((element) => boxOf.get(element) ?? []);
  const items = new Set(shown(select(platform.item)));
  const links = select(platform.subject, [document]);
  // A thread may have no comments yet. A page with several links is a list of threads.
  const { numbering } = platform;
  const isNumbered = select(numbering?.any, [document]).length > 0;
  if (items.size === 0 && links.length !== 1 && !isNumbered) return null;

  /** Each item's first match that is not inside one of its replies. A name on a button has no box. */
  const firstOfEach = (selector: string | undefined) => {
    const matches = new Map<Box | null, Element>();
    for (const match of select(selector).reverse()) {
      let around: Element | null = match;
      while (around && !boxOf.has(around)) around = around.parentElement;
      const item = closest((around && boxOf.get(around)) ?? null, (box) => items.has(box));
      if (boxOf.has(match) || (!boxOf.has(matches.get(item) ?? match) && match.textContent.trim()))
        matches.set(item, match);
    }
    return matches;
  };
  const [bodies, authors, marks] = [platform.body, platform.author, platform.byAuthor].map(firstOfEach);
  const postOf = (item: Box, ...parts: Box[]): Post => {
    const { body, omitted } = joinParts(parts);
    const elements = parts.map(({ element }) => element);
    return { item, body, omitted: [...omitted, ...shown(select(platform.omit, elements))] };
  };

  const posts = [...items].flatMap((item): Post[] => {
    const element = bodies?.get(item);
    const body = element && boxOf.get(element);
    if (!body) return [];
    const author = authors?.get(item)?.textContent;
    const indent = platform.isFlat ? statedLevel(item) : undefined;
    const siblings = body === item ? [body] : (body.parent?.children ?? [body]);
    const parts = siblings.filter((box) => box.element.matches(platform.body));
    return [{ ...postOf(item, ...parts), author, byAuthor: marks?.has(item), indent }];
  });
  if (platform.isIndented) indentPosts(posts);
  if (numbering && isNumbered) {
    const isFirst = ({ body }: Post) => body.element.closest(numbering.first) !== null;
    const opening = posts.find(isFirst);
    const [title] = shown(select(numbering.title, [document]));
    const comments = posts.filter((post) => post !== opening);
    return { opening: opening ?? (title && postOf(title, title)), comments, lacksOpening: !opening };
  }
  if (platform.opening === "first") return posts[0] ? { opening: posts[0], comments: posts.slice(1) } : null;
  // The selector matches the title and then the post's text, if there is any. Prefer the text.
  const text = shown(select(platform.opening)).at(-1);
  if (posts.length === 0 && !text) return null;
  const author = select(platform.opener)[0]?.textContent;
  return {
    opening: text && { ...postOf(text, text), author },
    comments: posts,
    subject: subjectOf(links[0]),
    commentsPage: commentsPageOf(select(platform.more, [document])[0]),
  };
}

function commentsPageOf(link: Element | undefined): string | undefined {
  const url = link && URL.parse(link.getAttribute("href") ?? "", location.href);
  return url?.origin === location.origin && url.pathname !== location.pathname ? url.href : undefined;
}

function subjectOf(link: Element | undefined): string | undefined {
  const address = link?.getAttribute("content-href") ?? link?.getAttribute("href");
  const url = address ? URL.parse(address, location.href) : null;
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  // A text post links to itself, and a picture post to the site's own store.
  return url.host === location.host || /(?:^|\.)(?:reddit\.com|redd\.it)$/.test(url.hostname)
    ? undefined
    : url.href;
}
