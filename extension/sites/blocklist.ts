/**
 * Decides which addresses are blocked. It errs towards blocking: a page that is wrongly blocked is still
 * summarised, only not learned from.
 */
import { BLOCKED_FOLDERS, BLOCKED_NAME_PARTS, BLOCKED_SITES, BLOCKED_SUBDOMAINS } from "./private-sites";
import { PUBLIC_FOLDERS, PUBLIC_HOSTS, PUBLIC_SITES } from "./private-sites";
import { isIntranet } from "./intranet";
import type { Settings } from "../settings/settings";

/** The settings that say which sites are recorded. */
export const SITE_RULES = ["blockedSites", "allowedSites", "chosenSitesOnly", "chosenSites"] as const;
export type SiteRules = Pick<Settings, (typeof SITE_RULES)[number]>;

/** What keeps an address from being recorded. */
export type Block = "own" | "built-in" | "intranet" | "not-chosen" | "extension";

interface Place {
  host: string;
  /** Ends in a slash. */
  path: string;
}

const BUILT_IN_SITES = Object.values(BLOCKED_SITES).flat();

function placeOf(url: string): Place | undefined {
  const address = URL.parse(url);
  if (!address) return undefined;
  return { host: address.hostname.replace(/\.$/, ""), path: `${address.pathname.toLowerCase()}/` };
}

const withoutWww = (host: string) => host.replace(/^www\./, "");

/**
 * Glob matching, where a star stands for any characters. A regular expression could backtrack for too long.
 */
function fits(pattern: string, text: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

function covers(site: string, { host, path }: Place): boolean {
  const [domain, ...folders] = site.toLowerCase().split("/");
  return fits(`*.${domain}`, `.${host}`) && fits(["", ...folders, "*"].join("/"), path);
}

function isBuiltIn(place: Place): boolean {
  const names = withoutWww(place.host).split(".");
  const isPublicHost =
    PUBLIC_HOSTS.includes(withoutWww(place.host)) ||
    PUBLIC_FOLDERS.some((folder) => place.path.startsWith(`/${folder}/`));
  const hasPrivateName = BLOCKED_NAME_PARTS.some((pattern) => names.some((name) => fits(pattern, name)));
  return (
    BUILT_IN_SITES.some((site) => covers(site, place)) ||
    (BLOCKED_SUBDOMAINS.includes(names[0]?.replace(/\d+$/, "") ?? "") && !isPublicHost) ||
    (hasPrivateName && !PUBLIC_SITES.some((site) => covers(site, place))) ||
    BLOCKED_FOLDERS.includes(place.path.split("/")[1] ?? "")
  );
}

/**
 * Whether the built-in list blocks this site itself. Only such an entry can lift a built-in block, so
 * allowing "facebook.com" never opens its messages.
 */
function isListed(site: string): boolean {
  const place = placeOf(`https://${site}`);
  return place !== undefined && isBuiltIn(place);
}

/**
 * Whether `site` covers the URL, subdomains excluded: allowing a bank's articles must not allow its accounts.
 */
export function namesPage(site: string, url: string): boolean {
  const place = placeOf(url);
  return place !== undefined && site.split("/")[0] === withoutWww(place.host) && covers(site, place);
}

/** Whether the user has said that this site is recorded although it looks private. */
export function isAllowed(url: string, { allowedSites }: SiteRules): boolean {
  return allowedSites.some((site) => namesPage(site, url));
}

/** Those of the sites that include this address. */
export function sitesCovering(url: string, sites: readonly string[]): string[] {
  const place = placeOf(url);
  return place ? sites.filter((site) => covers(site, place)) : [];
}

/** Why this address is blocked, or undefined if it is not. An address that cannot be parsed is blocked. */
export function blockOf(url: string, rules: SiteRules): Block | undefined {
  const place = placeOf(url);
  if (!place) return "built-in";
  // The welcome page's example can be summarised, but says nothing about the user's interests.
  if (/^\w+-extension:/.test(url)) return "extension";
  if (rules.blockedSites.some((site) => covers(site, place))) return "own";
  const lifts = (site: string) => namesPage(site, url) && isListed(site);
  if (isBuiltIn(place) && !rules.allowedSites.some(lifts)) return "built-in";
  if (/^https?:/.test(url) && isIntranet(place.host) && !isAllowed(url, rules)) return "intranet";
  if (rules.chosenSitesOnly && !rules.chosenSites.some((site) => covers(site, place))) return "not-chosen";
  return undefined;
}

/** The changes to the rules that have `site` recorded, if it is an intranet, was not chosen, or both. */
export function recordingSite(site: string, url: string, rules: SiteRules): Partial<SiteRules> {
  const needsAllowing = blockOf(url, rules) === "intranet";
  const isUnchosen = rules.chosenSitesOnly && sitesCovering(url, rules.chosenSites).length === 0;
  return {
    ...(needsAllowing && { allowedSites: [...rules.allowedSites, site] }),
    ...(isUnchosen && { chosenSites: [...rules.chosenSites, site] }),
  };
}

/** Whether nothing may be recorded at this address. */
export function isBlocked(url: string, rules: SiteRules): boolean {
  return blockOf(url, rules) !== undefined;
}
