/** Narrowing the list by site and date. */
import type { ListLibrary } from "../../wire/library";
import { MAX_SITE_CHARS } from "../../wire/limits";

/** As in the fields: the days are YYYY-MM-DD, and anything may be empty. */
export interface Narrowing {
  site: string;
  from: string;
  to: string;
}

export const WHOLE: Narrowing = { site: "", from: "", to: "" };

export const isNarrow = ({ site, from, to }: Narrowing) => Boolean(site.trim() || from || to);

/** Local midnight, so many days later. Undefined for no day. */
function midnight(day: string, later: number): number | undefined {
  const date = new Date(`${day}T00:00`);
  const time = date.setDate(date.getDate() + later);
  return day && Number.isFinite(time) ? Math.max(0, time) : undefined;
}

/** A pasted address counts as its site, and a name in another script as the form that is stored. */
function storedSite(typed: string): string {
  const needsParsing = /[^\w.-]/.test(typed);
  const parsed = needsParsing ? URL.parse(typed.includes("://") ? typed : `https://${typed}`) : null;
  return (parsed?.hostname ?? typed)
    .replace(/^www\./, "")
    .slice(0, MAX_SITE_CHARS)
    .toWellFormed();
}

/** Both days are included. */
export function boundsOf({ site, from, to }: Narrowing): Pick<ListLibrary, "site" | "since" | "until"> {
  return { site: storedSite(site.trim()), since: midnight(from, 0), until: midnight(to, 1) };
}
