/** The one closed shadow root for all that Dwellmark shows in a page. It exists only while a part is shown. */
import { currentSelection, onWindow } from "../model/frame";
import { COMMENT_STYLE } from "./comment-style";
import { OVERLAY_STYLE } from "./style";

/** Events that are stopped at the shadow root, so that the page does not take them for clicks on itself. */
const CONTAINED_EVENTS = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"];

/** A click on one of these controls is left to the page. */
const INTERACTIVE = "a[href], button, summary, label, input, select, textarea, [role=button], [role=link]";

const hosts = new WeakSet<Node>();

/** Whether the node is our shadow host, for telling our own mutations from the page's. */
export function isOverlay(node: Node): boolean {
  return hosts.has(node);
}

/** Adds a listener that ignores untrusted events, since a page can dispatch any event. */
export function onTrusted<Type extends keyof GlobalEventHandlersEventMap>(
  target: EventTarget,
  type: Type,
  listener: (event: GlobalEventHandlersEventMap[Type]) => void,
  options?: AddEventListenerOptions,
): void {
  const guarded = (event: Event) => event.isTrusted && listener(event as GlobalEventHandlersEventMap[Type]);
  if (target === window) onWindow(type, guarded, options);
  else target.addEventListener(type, guarded, options);
}

/** A single click that selects nothing, and lands on no control of the page's or ours. */
export function isClickOnText(event: MouseEvent): boolean {
  if (event.detail !== 1 || currentSelection()?.isCollapsed === false) return false;
  return !event
    .composedPath()
    .some((each) => isOverlay(each as Node) || (each as Partial<Element>).matches?.(INTERACTIVE));
}

export class Overlay {
  private readonly parts = new Set<HTMLElement>();
  private root: ShadowRoot | undefined;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.parts.forEach((part) => this.hide(part)));
  }

  /** Shows the part in the top layer, where no stacking, clipping or transform of the page's reaches it. */
  show(part: HTMLElement): void {
    if (this.signal.aborted) return;
    this.root ??= createRoot();
    // Outside the body, which is all that is read and nearly all that frameworks own.
    if (!this.root.host.isConnected) document.documentElement.append(this.root.host);
    this.parts.add(part);
    part.popover = "manual";
    if (!part.isConnected) this.root.append(part);
    part.togglePopover(true);
  }

  /** Shows the part under all others. The top layer stacks in order of showing, so those are shown again. */
  showBeneath(part: HTMLElement): void {
    const others = [...this.parts].filter((other) => other.isConnected);
    this.show(part);
    for (const other of others) for (const isShown of [false, true]) other.togglePopover(isShown);
  }

  hide(part: HTMLElement): void {
    part.remove();
    this.parts.delete(part);
    if (this.parts.size === 0) this.root?.host.remove();
  }

  /** Whether an event caught outside the shadow root came from inside it. */
  owns(event: Event): boolean {
    return event.target === this.root?.host;
  }
}

function createRoot(): ShadowRoot {
  const host = document.createElement("div");
  hosts.add(host);
  const root = host.attachShadow({ mode: "closed" });
  // The page's Content Security Policy does not apply to a content script's style element.
  root.append(Object.assign(document.createElement("style"), { textContent: OVERLAY_STYLE + COMMENT_STYLE }));
  for (const type of CONTAINED_EVENTS) root.addEventListener(type, (event) => event.stopPropagation());
  return root;
}
