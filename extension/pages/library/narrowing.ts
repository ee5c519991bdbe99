/** Narrowing the list by site and date. */
import type { ListLibrary } from "../../wire/library";
import { MAX_SITE_CHARS } from "../../wire/limits";

/** The filter fields' values. Days are YYYY-MM-DD, and any field may be empty. */
export interface Narrowing {
  site: string;
  from: string;
  to: string;
}

export const WHOLE: Narrowing = { site: "", from: "", to: "" };

export const isNarrow = ({ site, from, to }: Narrowing) => Boolean(site.trim() || from || to);

/**
 * Local midnight, `later` days after `day`, in milliseconds since 1970. Undefined if `day` is empty or
 * invalid.
 */
function midnight(day: string, later: number): number | undefined {
  const date = new Date(`${day}T00:00`);
  const time = date.setDate(date.getDate() + later);
  return day && Number.isFinite(time) ? Math.max(0, time) : undefined;
}

/**
 * Converts a typed site to its stored form: a pasted address to its host name, and other scripts to Punycode.
 */
function storedSite(typed: string): string {
  const needsParsing = /[^\w.-]/.test(typed);
  const parsed = needsParsing ? URL.parse(typed.includes("://") ? typed : `https://${typed}`) : null;
  return (parsed?.hostname ?? typed)
    .replace(/^www\./, "")
    .slice(0, MAX_SITE_CHARS)
    .toWellFormed();
}

/** The filter as fields of a request. Both end days are included. */
export function boundsOf({ site, from, to }: Narrowing): Pick<ListLibrary, "site" | "since" | "until"> {
  return { site: storedSite(site.trim()), since: midnight(from, 0), until: midnight(to, 1) };
}
