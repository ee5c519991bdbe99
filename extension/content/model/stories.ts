/** A page that holds several whole articles, as after an endless scroll: which one the user is at. */
import { boundsOf } from "./frame";
import { type Box, closest, encloses, type Outline, type Piece } from "./outline";

/** Characters outside links, below which a box is a header or a teaser. */
const SHORTEST_STORY = 300;
/** The share of a headline's words that a title or an address must have. */
const LEAST_MATCH = 0.6;
const STORY_NAMES = ["post", "story", "article"];
const PART_NAME = /section|chapter|cell|block|slide/i;

interface Story {
  headline: Box;
  root: Box;
}

/** A choice among stories, and what the page said of itself at the time. */
export interface Choice {
  headline: Element;
  path: string;
  title: string;
  /** The title was left as it was when the address changed. */
  isTitleStale: boolean;
  /** Other articles were left out. */
  hasRivals: boolean;
}

/** `pieces` less the other articles. Pass the returned choice as `before` when the page is next parsed. */
export function chooseStory(
  outline: Outline,
  pieces: Piece[],
  before?: Choice,
): { pieces: Piece[]; choice?: Choice; isOther?: (box: Box) => boolean } {
  const all = findStories(outline, new Set(pieces));
  const page = all[0]?.root.element.ownerDocument;
  if (!page?.defaultView) return { pieces };
  const [path, { title }] = [page.location.pathname + page.location.search, page];
  const hasMoved = before !== undefined && before.path !== path;
  const isTitleStale = before?.title === title && (hasMoved || before.isTitleStale);
  const chosen =
    (all.length === 1 ? all[0] : undefined) ??
    all.find((story) => linksTo(story, path)) ??
    bestMatch(all, decoded(page.location.pathname)) ??
    (isTitleStale ? undefined : bestMatch(all, title)) ??
    all.find(({ headline }) => !hasMoved && headline.element === before?.headline) ??
    onScreen(all.filter(({ headline }) => hasMoved || headline.element.localName === "h1"));
  if (!chosen) return { pieces };
  const others = all.filter((story) => story !== chosen && arePeers(story, chosen));
  const choice = {
    headline: chosen.headline.element,
    path,
    title,
    isTitleStale,
    hasRivals: others.length > 0,
  };
  if (others.length === 0) return { pieces, choice };
  const isOther = (box: Box) =>
    others.some(
      ({ root }) => encloses(root, box) && !(encloses(root, chosen.root) && encloses(chosen.root, box)),
    );
  return { pieces: pieces.filter(({ box }) => !isOther(box)), choice, isOther };
}

/** For each h1 or h2, the nearest enclosing box with enough prose, provided that no earlier headline is in it. */
function findStories({ boxes, pieces }: Outline, allowed: ReadonlySet<Piece>): Story[] {
  const stories: Story[] = [];
  let previous: Box | undefined;
  for (const headline of boxes) {
    if (!/^h[12]$/.test(headline.element.localName) || !allowed.has(pieces[headline.first] as Piece))
      continue;
    const opens = (box: Box | null) => !!box?.parent && !(previous && encloses(box, previous));
    const nearest = closest(headline, ({ chars, linkChars }) => chars - linkChars >= SHORTEST_STORY);
    const article = closest(nearest, isArticle);
    const root = opens(article) ? article : nearest;
    if (root && opens(root)) stories.push({ headline, root });
    previous = headline;
  }
  // Drop a wrapper around the other stories: its headline is the site's name.
  const wraps = ({ root }: Story, next?: Story) => !isArticle(root) && !!next && encloses(root, next.root);
  return stories.filter((story, index) => !wraps(story, stories[index + 1]));
}

function isArticle({ element }: Box): boolean {
  return element.matches('article, [role="article"], [itemtype$="Article"], [itemtype$="Posting"], .hentry');
}

/** Whether they are articles side by side, and not one article's sections or a live report's entries. */
function arePeers(one: Story, other: Story): boolean {
  const areTop = [one, other].every(({ headline }) => headline.element.localName === "h1");
  if (encloses(one.root, other.root) || encloses(other.root, one.root)) {
    return (
      areTop && isArticle(one.root) && isArticle(other.root) && haveSameClass(one.headline, other.headline)
    );
  }
  if (isArticle(one.root) && isArticle(other.root)) return true;
  // A sibling with the same class but another heading level continues the same article.
  const isApart =
    one.headline.element.localName === other.headline.element.localName ||
    one.root.parent !== other.root.parent;
  const isCalled = (name: string) => [one, other].every(({ root }) => root.element.classList.contains(name));
  if (isApart && STORY_NAMES.some(isCalled)) return true;
  const isPart = ({ root }: Story) => PART_NAME.test(`${root.element.localName} ${root.name}`);
  return areTop && !isPart(one) && !isPart(other) && haveSameClass(one.root, other.root);
}

function haveSameClass({ element: one }: Box, { element: other }: Box): boolean {
  return [...one.classList].some((name) => other.classList.contains(name));
}

/** Whether the story's own address is `path`, by its headline's link or an attribute such as `data-url`. */
function linksTo({ headline: { element }, root }: Story, path: string): boolean {
  const link = element.querySelector("a") ?? element.closest("a");
  const data = [root, root.parent].flatMap((box) =>
    [...(box?.element.attributes ?? [])].filter(({ name }) => /^data-.*(?:url|href|link|path)$/.test(name)),
  );
  return [link?.getAttribute("href"), ...data.map(({ value }) => value)].some((address) => {
    const url = address && !address.startsWith("#") ? URL.parse(address, element.baseURI) : null;
    return url !== null && url.pathname + url.search === path;
  });
}

/** The story with most of its headline's words in the text, unless another does as well. */
function bestMatch(stories: readonly Story[], text: string): Story | undefined {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const known = new Set(wordsOf(text));
  const [best, next] = stories
    .map((story) => {
      const words = wordsOf(story.headline.element.textContent);
      const shared = words.filter((word) => known.has(word)).length;
      return { story, shared: shared >= LEAST_MATCH * words.length ? shared : 0 };
    })
    .sort((one, other) => other.shared - one.shared);
  return best && best.shared > (next?.shared ?? 0) ? best.story : undefined;
}

/** The one that fills most of the window. At the top of a page, the first. */
function onScreen(stories: readonly Story[]): Story | undefined {
  const shown = ({ root }: Story) => {
    const { top, bottom } = boundsOf(root.element);
    return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  };
  if (stories[0] && boundsOf(stories[0].headline.element).top >= 0) return stories[0];
  return stories.toSorted((one, other) => shown(other) - shown(one))[0];
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
