/** The entry of the script for any frame of an article. It looks for sensitive fields, and reads nothing else. */
import { Background } from "../background";
import { isSignInField, shownFields } from "../model/sensitive";
import { findShadowRoots } from "../model/shadow-roots";
import { runWhole } from "../scheduling/slices";
import { Timer } from "../scheduling/timer";

const CHECK_MS = 500;

/** The isolated world's global, through which the background calls this script in each frame. */
const world = globalThis as { dwellmarkShowsField?: () => boolean };

const life = new AbortController();
const { signal } = life;
const background = new Background(() => life.abort());
const changes = new MutationObserver(() => suspect());
let wasShown = false;
let shadowRoots: ShadowRoot[] = [];

/**
 * Fields known to be out of view. Only an IntersectionObserver can tell that inside a frame, so a field
 * counts as shown until the observer reports.
 */
const outOfView = new WeakSet<Element>();
const view = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) outOfView.delete(target);
    else outOfView.add(target);
  }
  check.restart(0);
});

function showsField(): boolean {
  if (innerHeight <= 2) return false; // its page has hidden the frame
  shadowRoots = runWhole(findShadowRoots(document));
  const fields = shownFields(shadowRoots);
  for (const field of fields) view.observe(field);
  return fields.some((field) => !(outOfView.has(field) && isSignInField(field)));
}

const check = new Timer(() => {
  // Do nothing in a hidden tab. The check runs again when the tab is shown.
  if (document.hidden) return;
  if (wasShown !== (wasShown = showsField())) background.tell({ type: "frame-changed" });
  watch();
}, signal);

/** Throttles checks: stops observing until the next one, so an animated advert costs two calls a second. */
function suspect(): void {
  changes.disconnect();
  check.ensure(CHECK_MS);
}

function watch(): void {
  const attributeFilter = ["class", "style", "hidden", "type"];
  for (const root of [document, ...shadowRoots])
    changes.observe(root, { subtree: true, childList: true, attributeFilter });
}

if (!world.dwellmarkShowsField) {
  world.dwellmarkShowsField = () => {
    wasShown = showsField();
    watch();
    return wasShown;
  };
  addEventListener("resize", suspect, { signal });
  document.addEventListener("visibilitychange", suspect, { signal });
}
