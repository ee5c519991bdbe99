/** Which of a page's frames may hold its comments. No script is put into the others. */
import { foreignFrameKey, frameKey } from "../../messages/frames";

const SERVICE = /^(?:disqus\.com\/embed\/comments|giscus\.app|utteranc\.es)\//;
const NAMED_FOR_COMMENTS = /comment(?!ar[yi])|coral|remark42/i;
const COMMENT_MARKUP = '[class*="comment" i], [id*="comment" i], [data-testid*="comment" i]';

/**
 * The key of a frame that may hold comments. Undefined for any other frame, and for one that has not loaded.
 */
export function commentFrameKey(frame: HTMLIFrameElement): string | undefined {
  const address = URL.parse(frame.src);
  const names = [frame.id, frame.name, frame.title, frame.className, frame.parentElement?.id];
  const inside = frame.contentDocument;
  const mayHoldComments =
    SERVICE.test(`${address?.hostname}${address?.pathname}`) ||
    NAMED_FOR_COMMENTS.test([...names, address?.pathname].join(" ")) ||
    inside?.querySelector(COMMENT_MARKUP);
  if (!mayHoldComments || !frame.checkVisibility()) return undefined;
  if (!inside?.defaultView) return address ? foreignFrameKey(address) : undefined;
  // Until it loads, even a cross-origin frame holds a same-origin about:blank document.
  const isWaiting = inside.URL === "about:blank" && (frame.srcdoc || address?.protocol.startsWith("http"));
  return isWaiting ? undefined : frameKey(inside.defaultView);
}
