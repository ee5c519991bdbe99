/** The content script's entry: runs the web page as a source. */
import { HtmlSource } from "./sources/html/source";
import { start } from "./start";

/** Time-out for the first animation frame, which never comes if the tab is hidden meanwhile. */
const LONGEST_FRAME_WAIT_MS = 500;

/**
 * The isolated world's global, hidden from the page. A second injection of this script finds the first here.
 */
const world = globalThis as { dwellmark?: AbortController };

function parsed(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    if (document.readyState !== "loading") resolve(undefined);
    else document.addEventListener("DOMContentLoaded", resolve, { signal, once: true });
  });
}

/** Lets the page draw itself first. Measuring it any sooner would hold up its first frame. */
function drawn(): Promise<unknown> {
  return new Promise((resolve) => {
    if (document.visibilityState !== "visible") return resolve(undefined);
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_WAIT_MS);
  });
}

// An early press injects this script, and the browser may then inject it again. Keep the first copy, which is
// handling that press.
const isRunning = world.dwellmark?.signal.aborted === false;
// Images, SVG and XML files get content scripts too.
if (!isRunning && /html|^text\/(?:plain|(?:x-)?markdown)$/.test(document.contentType)) {
  const life = (world.dwellmark = new AbortController());
  const source = parsed(life.signal)
    .then(drawn)
    .then(() => new HtmlSource());
  void start(source, life);
}
