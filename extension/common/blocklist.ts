/** Matching errs towards blocking: a page wrongly blocked is still summarised, only not learned from. */
import { BLOCKED_FOLDERS, BLOCKED_NAME_PARTS, BLOCKED_SITES, BLOCKED_SUBDOMAINS } from "./blocked-sites";
import type { Settings } from "./settings";

const BUILT_IN_SITES = Object.values(BLOCKED_SITES).flat();

function covers(site: string, host: string, path: string): boolean {
  const [domain, ...folders] = site.toLowerCase().split("/");
  return `.${host}`.endsWith(`.${domain}`) && `${path}/`.startsWith(["", ...folders, ""].join("/"));
}

/** Whether nothing may be recorded at this address. One that cannot be parsed is blocked. */
export function isBlocked(url: string, settings: Pick<Settings, "blockedSites">): boolean {
  const address = URL.parse(url);
  if (!address) return true;
  const host = address.hostname.replace(/\.$/, "");
  const path = address.pathname.toLowerCase();
  const names = host.split(".");
  return (
    [...BUILT_IN_SITES, ...settings.blockedSites].some((site) => covers(site, host, path)) ||
    BLOCKED_SUBDOMAINS.includes(names[0]?.replace(/\d+$/, "") ?? "") ||
    BLOCKED_NAME_PARTS.some((pattern) => names.some((name) => pattern.test(name))) ||
    BLOCKED_FOLDERS.includes(path.split("/")[1] ?? "")
  );
}
