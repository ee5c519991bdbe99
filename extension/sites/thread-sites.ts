/** The sites whose threads mark up the articles that they link to. */
const SITES: Readonly<Record<string, readonly string[]>> = {
  "Hacker News": ["news.ycombinator.com"],
  Reddit: ["reddit.com", "www.reddit.com", "old.reddit.com", "new.reddit.com", "sh.reddit.com"],
  Lobsters: ["lobste.rs"],
};

export const THREAD_SITE_PATTERNS = [
  ...Object.values(SITES).flatMap((hosts) => hosts.map((host) => `*://${host}/*`)),
  "*://*/p/*/comment*",
];

/** The site's name as shown to the user. */
export function threadSite(url: string | undefined): string | undefined {
  const host = URL.parse(url ?? "")?.hostname ?? "";
  return Object.keys(SITES).find((name) => SITES[name]?.includes(host));
}

/** The post's address, if the URL is one of Substack's separate comment pages, which can be on any domain. */
export function postOfCommentsPage(url: string | undefined): string | undefined {
  return /^(https?:\/\/[^/?#]+\/p\/[^/?#]+)\/comment(?:s|\/\d+)\/?(?:$|[?#])/.exec(url ?? "")?.[1];
}
