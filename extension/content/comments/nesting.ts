/** Who answers whom. */
import { type Box, encloses } from "../model/outline";
import type { Post } from "./post";

const LEVEL_ATTRIBUTES = ["aria-level", "data-depth", "data-level", "data-indent", "depth", "indent"];
const LEVEL_CLASS = /(?:depth|level|indent)[_-]?(\d+)(?:$|\s)/i;
/** In CSS pixels. A smaller difference in margin comes from a border or a highlight, not from a reply. */
const INDENT_STEP = 10;

export function statedLevel({ element, name }: Box): number | undefined {
  const holder = [
    element,
    element.querySelector(
      LEVEL_ATTRIBUTES.slice(1)
        .map((each) => `[${each}]`)
        .join(),
    ),
  ];
  const values = holder.flatMap((each) =>
    LEVEL_ATTRIBUTES.flatMap((attribute) => each?.getAttribute(attribute) ?? []),
  );
  const level =
    values[0] ?? LEVEL_CLASS.exec(`${name} ${element.querySelector('[class*="indent"]')?.className}`)?.[1];
  return level ? Number(level) : undefined;
}

/** Sets reply levels in a flat list, from the first measure that varies and puts the first post at the top level. */
export function indentPosts(posts: readonly Post[]): void {
  if (posts.some((post, index) => index > 0 && encloses((posts[index - 1] as Post).item, post.item))) return;
  for (const measure of [statedLevel, margin]) {
    const levels = posts.map(({ item }) => measure(item) ?? 0);
    const [top = 0] = levels;
    if (levels.some((level) => level < top) || levels.every((level) => level === top)) continue;
    posts.forEach((post, index) => (post.indent = levels[index]));
    return;
  }
}

function margin({ element }: Box): number {
  const { left, right } = element.getBoundingClientRect();
  const { direction, paddingInlineStart } = getComputedStyle(element);
  return Math.round(((direction === "rtl" ? -right : left) + parseFloat(paddingInlineStart)) / INDENT_STEP);
}

export function findParents(posts: readonly Post[]): Map<Post, Post | undefined> {
  const answers = (reply: Post, post: Post) =>
    encloses(post.item, reply.item) || (reply.indent ?? 0) > (post.indent ?? Infinity);
  const parents = new Map<Post, Post | undefined>();
  let previous: Post | undefined;
  for (const post of posts) {
    while (previous && !answers(post, previous)) previous = parents.get(previous);
    parents.set(post, previous);
    previous = post;
  }
  return parents;
}
