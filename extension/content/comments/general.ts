/**
 * Finds comments on any site. First the regions that call themselves comments; then, in each, the posts: by
 * bodies that are named as such, or else by the shape that repeats.
 */
import { type Box, closest, encloses, type Outline, outermost } from "../model/outline";
import type { Work } from "../slices";
import type { Post } from "./post";

const REGION_NAME =
  /comment(?!ary|at)|kommentar|comentario|disqus|(?:^|[\s_-])(?:replies|responses)(?:$|\s)/i;
/** Boxes about comments that hold none of this page's. */
const DECOY_NAME = /(?:recent|latest|last|top|popular)[_-]?comments|widget_|sidebar/i;
const FORM_NAME = /respond(?:$|\s)|comments?[_-]?form(?:$|\s)|pingback|trackback/i;
const BODY_NAME =
  /(?:comment|kommentar|comentario|reply|message|comm?|cmt)\w{0,2}[_-]{0,2}(?:body|content|text|copy|message|entry|txt)(?:$|\s)/i;
const AUTHOR_NAME = /(?:^|[\s_-])(?:fn|nick(?:name)?|user(?:name)?|name|author|commenter|poster)(?:$|\s)/i;
const TRIMMING_NAME =
  /(?:^|[\s_-])(?:meta(?:data)?|author|avatar|vcard|byline|date|time(?:stamp)?|posted|actions?|reply|links|likes?|votes?|rating|footer|head(?:er)?|permalink|says|signature|username|submitted)(?:$|[\s_-])/i;
const TRIMMING_TAG = /^(?:header|footer|time|form|h[1-6])$/;
/** Class names that differ from one comment to the next. */
const VARYING_CLASS = /\d|odd|even|alt|first|last|parent|author|user|child/;
const LONGEST_AUTHOR = 80;
const LONGEST_TRIMMING = 200;
/** Comments follow what they answer: at least a paragraph of this many characters. */
const SHORTEST_LEAD = 80;

export function findRegions({ boxes, pieces }: Outline): Box[] {
  const [root] = boxes;
  const lead = pieces.find(({ block, chars }) => chars >= SHORTEST_LEAD && block.kind !== "heading")?.box;
  const title = boxes.find(({ element }) => element.localName === "h1");
  const holds = (box: Box, inner: Box | undefined) => inner !== undefined && encloses(box, inner);
  const isRegion = (box: Box) =>
    box.isBlock &&
    box.kind !== "code" &&
    !/^(?:p|h[1-6]|main)$/.test(box.element.localName) &&
    REGION_NAME.test(box.name) &&
    !holds(box, title) &&
    // An opinion column, or a post filed under "comment", is named so too.
    !(holds(box, lead) && !/(?:^|\s)comments?(?:[_-]?(?:area|list|section))?(?:$|\s)/i.test(box.name)) &&
    !/(?:^|\s)(?:hentry|type-post)(?:$|\s)/.test(box.name);
  return root ? outermost(root, isRegion) : [];
}

export function* findInRegions(regions: readonly Box[]): Work<Post[]> {
  const posts: Post[] = [];
  for (const region of regions) {
    if (closest(region, isDecoy)) continue;
    const boxes = descendants(region);
    yield;
    const named = postsByBody(region, boxes);
    for (const [item, body] of named.size > 0 ? named : postsByShape(boxes)) {
      posts.push({ item, body, omitted: outermost(body, isTrimming), author: findAuthor(item) });
      yield;
    }
  }
  return posts;
}

function isDecoy(box: Box): boolean {
  // Layout wrappers are often named after the sidebar that they make room for.
  return DECOY_NAME.test(box.name) && !box.element.querySelector("h1, article, main");
}

/** The box and all below it, in document order, less the form for new comments. */
function descendants(box: Box, found: Box[] = []): Box[] {
  if (FORM_NAME.test(box.name)) return found;
  found.push(box);
  for (const child of box.children) descendants(child, found);
  return found;
}

/** Each item with its body, where the page names the bodies. */
function postsByBody(region: Box, boxes: readonly Box[]): Map<Box, Box> {
  const named = boxes.filter((box) => BODY_NAME.test(box.name));
  const bodies = named.filter((box, index) => {
    const next = named[index + 1];
    // Of two nested names the inner is the text, unless it is a reply's, with the same markup.
    return !next || !encloses(box, next) || shapeOf(box) === shapeOf(next);
  });
  const posts = new Map<Box, Box>();
  for (const [index, body] of bodies.entries()) {
    const previous = bodies[index - 1];
    const isPeer = (other: Box) => other.depth <= body.depth;
    const peer = bodies.find((other, at) => at > index && isPeer(other));
    // The item grows to take in its replies, which lie deeper, and stops short of its neighbours.
    let item = body;
    for (let outer = item.parent; outer && item !== region; outer = outer.parent) {
      if ((previous && encloses(outer, previous)) || (peer && encloses(outer, peer))) break;
      if (/^[ou]l$/.test(outer.element.localName)) break;
      item = outer;
    }
    posts.set(item, body);
  }
  return posts;
}

/** The signed boxes of the shape that holds most text. Each is its own body. */
function postsByShape(boxes: readonly Box[]): Map<Box, Box> {
  const signed = boxes.filter((box) => box.isBlock && box.chars > box.linkChars && looksSigned(box));
  const groups = [...Map.groupBy(signed, shapeOf).values()].filter(
    (group) => group.length > 1 || group.some(({ name }) => /(?:^|\s)comment(?:-\d+)?(?:$|\s)/.test(name)),
  );
  const weight = (group: Box[]) => group.reduce((sum, box) => sum + Math.sqrt(box.chars - box.linkChars), 0);
  const [best = []] = groups.sort((one, other) => weight(other) - weight(one));
  return new Map(best.map((box) => [box, box]));
}

function looksSigned(box: Box): boolean {
  const trimmings = outermost(box, isTrimming);
  return trimmings.length > 0 && trimmings.reduce((sum, { chars }) => sum + chars, 0) < box.chars;
}

function shapeOf({ element }: Box): string {
  return `${element.localName}.${[...element.classList].find((name) => !VARYING_CLASS.test(name)) ?? ""}`;
}

/** The name, date and buttons around a comment's text. */
function isTrimming(box: Box): boolean {
  if (FORM_NAME.test(box.name)) return true;
  if (box.chars > LONGEST_TRIMMING || box.kind === "code" || box.element.localName === "li") return false;
  return TRIMMING_TAG.test(box.element.localName) || TRIMMING_NAME.test(box.name);
}

function findAuthor(item: Box): Box | undefined {
  const isName = (box: Box) =>
    box.chars <= LONGEST_AUTHOR && (AUTHOR_NAME.test(box.name) || box.element.localName === "cite");
  const firstName = (box: Box): Box | undefined => {
    for (const child of box.children) {
      const name = firstName(child) ?? (isName(child) ? child : undefined);
      if (name) return name;
    }
    return undefined;
  };
  const name = firstName(item);
  // "Ann says:" links the name alone.
  return name?.children.find((child) => child.inLink && child.first === name.first) ?? name;
}
