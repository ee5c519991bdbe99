/** The signs of a private page that lie in its address and headers, and the settings that overrule any sign. */
import type { PrivateSign } from "../messages/unrecorded";
import type { Settings } from "../settings/settings";
import { isAllowed, namesPage } from "./blocklist";
import { parseSite } from "./site-names";

/** As the URL parser writes them: localhost, 127.0.0.0/8, the unspecified addresses, and their IPv6 forms. */
const LOOPBACK =
  /^((.+\.)?localhost\.?|127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1?\]|\[::ffff:(7f[\da-f]{2}:[\da-f]+|0:0)\])$/;

export interface ResponseHeaders {
  cacheControl: string | null;
  robots: string | null;
}

/**
 * The signs in a URL itself. There is no DNS look-up: a name that resolves to this computer is an ordinary
 * site.
 */
export function signsOfAddress(url: string): PrivateSign[] {
  const { protocol, hostname = "" } = URL.parse(url) ?? {};
  if (protocol === "file:") return ["local-file"];
  return LOOPBACK.test(hostname) ? ["loopback"] : [];
}

/**
 * The signs in a PDF's response headers. Not for web pages, since many public ones are sent as `private` too.
 */
export function signsOfHeaders({ cacheControl, robots }: ResponseHeaders): PrivateSign[] {
  // `private="Set-Cookie"` restricts only that header.
  if (/(^|,)\s*(private|no-store)\s*(,|$)/i.test(cacheControl ?? "")) return ["private-pdf"];
  return saysNoindex(robots ?? "") ? ["noindex"] : [];
}

/** Whether a robots meta tag or X-Robots-Tag header forbids indexing. "none" means "noindex, nofollow". */
export function saysNoindex(rules: string): boolean {
  return /\bnoindex\b|(^|,)\s*none\s*(,|$)/i.test(rules);
}

/** Whether the user has chosen always to record, at this address, despite this sign. */
export function isOverruled(sign: PrivateSign, url: string, settings: Settings): boolean {
  switch (sign) {
    case "local-file":
      return settings.recordFiles;
    case "loopback":
      return settings.recordLoopback || isAllowed(url, settings);
    case "locked-pdf":
      return settings.recordLockedPdfs;
    case "sensitive-field":
      return settings.fieldSites.some((site) => namesPage(site, url));
    case "private-pdf":
    case "signed-in":
    case "noindex":
      return isAllowed(url, settings) || (url.startsWith("file:") && settings.recordFiles);
  }
}

/** The change that makes `isOverruled` true. Undefined where that takes a site and the address has none. */
export function overruling(
  sign: PrivateSign,
  url: string,
  settings: Settings,
): Partial<Settings> | undefined {
  if (sign === "local-file") return { recordFiles: true };
  if (sign === "loopback") return { recordLoopback: true };
  if (sign === "locked-pdf") return { recordLockedPdfs: true };
  const site = url.startsWith("http") ? parseSite(new URL(url).origin) : undefined;
  const list = sign === "sensitive-field" ? "fieldSites" : "allowedSites";
  return site === undefined ? undefined : { [list]: [...new Set([...settings[list], site])] };
}
