/**
 * An article in a frame of the page's own origin, which the page's script can reach. The frame has its own
 * events, selection and coordinates; this module translates them to the top window's.
 */

/** The share of the window's width, and of its height, below which a frame is a widget or an advert. */
const SMALLEST_SHARE = { width: 0.3, height: 0.3 };

interface Listening {
  type: string;
  listener: (event: Event) => void;
  options: AddEventListenerOptions | undefined;
}

const listenings = new Set<Listening>();
let followed: Document | undefined;
let followedView: Window | null | undefined;

/** The document of the largest frame that could hold the article. Another origin's frame gives none. */
export function mainFrame(shadowRoots: readonly ShadowRoot[]): Document | undefined {
  const frames = [document, ...shadowRoots]
    .flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>("iframe, frame")])
    .filter(
      (frame) =>
        frame.contentDocument?.body &&
        frame.clientWidth >= SMALLEST_SHARE.width * innerWidth &&
        frame.clientHeight >= SMALLEST_SHARE.height * innerHeight &&
        frame.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
    );
  const area = (frame: Element) => frame.clientWidth * frame.clientHeight;
  return frames.sort((one, other) => area(other) - area(one))[0]?.contentDocument ?? undefined;
}

/** Says which frame holds the article, if any, and moves the listeners there. */
export function followFrame(frame: Document | undefined): void {
  if (frame === followed) return;
  for (const each of listenings) unlisten(each);
  [followed, followedView] = [frame, frame?.defaultView];
  for (const { type, listener, options } of listenings)
    followedView?.addEventListener(type, listener, options);
}

function unlisten({ type, listener, options }: Listening): void {
  try {
    followedView?.removeEventListener(type, listener, options);
  } catch {
    // The frame has gone to another origin, and its listeners with the old document.
  }
}

/** Listens on the window and in the article's frame, until the options' signal fires. */
export function onWindow(
  type: string,
  action: (event: Event) => void,
  options?: AddEventListenerOptions,
): void {
  if (options?.signal?.aborted) return;
  addEventListener(type, action, options);
  const listening = { type, options, listener: (event: Event) => action(inWindow(event)) };
  listenings.add(listening);
  options?.signal?.addEventListener("abort", () => listenings.delete(listening), { once: true });
  followed?.defaultView?.addEventListener(type, listening.listener, options);
}

/** The frame's event, with its point in the window's coordinates. */
function inWindow(event: Event): Event {
  if (!followed || !("clientX" in event)) return event;
  const { x, y } = originOf(followed);
  const shifts: Partial<Record<string | symbol, number>> = { x, y, clientX: x, clientY: y };
  return new Proxy(event, {
    get(target, name) {
      const value: unknown = Reflect.get(target, name);
      if (typeof value === "function") return value.bind(target) as unknown;
      return typeof value === "number" ? value + (shifts[name] ?? 0) : value;
    },
  });
}

/** The selection in the article's frame while that has one, and otherwise the page's. */
export function currentSelection(): Selection | null {
  const framed = followed?.getSelection();
  return framed && !framed.isCollapsed ? framed : getSelection();
}

/** The frame that shows the node. Null in the page itself. */
export function frameOf(node: Node): Element | null {
  const page = node.ownerDocument ?? (node as Document);
  return page === document ? null : (page.defaultView?.frameElement ?? null);
}

/** The top left corner of the node's document, in the top window's coordinates. */
export function originOf(node: Node): { x: number; y: number } {
  const frame = frameOf(node);
  if (!frame) return { x: 0, y: 0 };
  const [{ x, y }, { paddingLeft, paddingTop }] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  return {
    x: x + frame.clientLeft + parseFloat(paddingLeft),
    y: y + frame.clientTop + parseFloat(paddingTop),
  };
}

/** `getBoundingClientRect`, in the window's coordinates. */
export function boundsOf(target: Element | Range): DOMRect {
  const bounds = target.getBoundingClientRect();
  return moved([bounds], "startContainer" in target ? target.startContainer : target)[0] ?? bounds;
}

/** `getClientRects`, in the window's coordinates. */
export function rectsOf(range: Range): DOMRect[] {
  return moved([...range.getClientRects()], range.startContainer);
}

function moved(rects: DOMRect[], node: Node): DOMRect[] {
  if (!frameOf(node)) return rects;
  const { x, y } = originOf(node);
  return rects.map((rect) => new DOMRect(rect.x + x, rect.y + y, rect.width, rect.height));
}
