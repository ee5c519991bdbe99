/** What a page and the background know of a comment frame. */
import type { Comment } from "../wire/page";

export interface FrameReading {
  comments: Comment[];
  /** The ids of the comments that show now. The others have been paged away or collapsed. */
  shown: string[];
}

/**
 * A key by which the page and the background identify a frame, since Chromium tells no script an iframe's id.
 * The background injects this function as source text, so it must be self-contained.
 */
export function frameKey(view: Window = window): string {
  const { origin, search, href } = view.location;
  return view.frameElement ? `${href}#${view.performance.timeOrigin}` : `${origin}/${search}`;
}

/** The key of another origin's frame, seen from outside. The path is left out: redirects change it. */
export function foreignFrameKey({ origin, search }: URL): string {
  return `${origin}/${search}`;
}

/** CSS pixels from the corner of a frame's own window. */
export type FrameBox = Pick<DOMRect, "x" | "y" | "width" | "height">;
