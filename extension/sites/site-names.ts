/** Converts between sites as users type and read them, and as the settings store them. */
import punycode from "punycode.js";

/** In characters: the longest host name, and as much again for a path. */
const MAX_SITE = 512;
/** Takes a star's place while the address is parsed, since browsers refuse or escape one in a host. */
const STAR = "0star0";
/**
 * Matches one entry of a typed list. A comma in a pasted address's path is part of it, unless a site follows.
 */
const ENTRY =
  /https?:\/\/[^\s,;/]+\/(?:(?![,;](?:https?:|\s|$|[\p{L}*][\p{L}\d.*-]{0,253}\.\p{L}))\S)*|[^\s,;，；、]+/giu;

/**
 * Normalises a typed site, or returns undefined if it is none. A pasted address loses its path: whoever
 * pastes their bank's login page means the whole bank.
 */
export function parseSite(typed: string): string | undefined {
  const [, scheme = "", rest = ""] = /^([a-z*]+:\/\/)?(.*)$/is.exec(typed) ?? [];
  if (!/^(https?:|\*:|$)/i.test(scheme)) return undefined;
  const named = rest.replace(/[?#].*/s, "");
  const address = URL.parse(`http://${named.replace(/^\*?\./, "").replaceAll("*", STAR)}`);
  if (!address || address.hostname.split(".").some((name) => /^xn--/.test(name) && name.includes(STAR))) {
    return undefined;
  }
  const host = address.hostname
    .replace(/\.$/, "")
    .replace(/^www\.(?=.+\.)/, "")
    .replaceAll(STAR, "*");
  const isHost = /^(\[.+\]|[\w*-]+(\.[\w*-]+)*)$/.test(host) && /\w/.test(host);
  // A bare word, such as a bank's name, would look blocked and block nothing.
  const isWord = !scheme && !/^[^/]*[.。*[]|^localhost\b/i.test(named);
  const isPasted = scheme !== "" && !`${scheme}${address.pathname}`.match(`\\*|${STAR}`);
  const path = isPasted ? "" : address.pathname.toLowerCase().replaceAll(STAR, "*");
  const site = host + path.replace(/(\/\**)+$/, "");
  return isHost && !isWord && site.length <= MAX_SITE ? site : undefined;
}

/** Parses a typed list into its distinct sites, and the entries that are not sites. */
export function parseSites(typed: string): { sites: string[]; refused: string[] } {
  const [sites, refused] = [new Set<string>(), [] as string[]];
  for (const [entry] of typed.matchAll(ENTRY)) {
    const site = parseSite(entry.replace(/^["'“‘<(]|["'”’>)]$/g, ""));
    if (site) sites.add(site);
    else refused.push(entry);
  }
  return { sites: [...sites], refused };
}

/** The site for display, with Punycode and percent escapes decoded. */
export function readableSite(site: string): string {
  try {
    return site.replace(/^[^/]+/, punycode.toUnicode).replace(/\/.*/, decodeURI);
  } catch {
    return site; // malformed Punycode or escapes
  }
}
