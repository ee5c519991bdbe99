/** Finds every shadow root, also closed ones and those in parts of the page whose text is not read. */
import type { Work } from "../scheduling/slices";

/** Besides custom elements, the DOM standard lets a page attach a shadow root only to these. */
const HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);
const ELEMENTS_PER_SLICE = 200;

/** Looked up once: reaching it through `chrome.dom` costs more than the call. Firefox has a property instead. */
const askChromium = (globalThis as { chrome?: Partial<typeof chrome> }).chrome?.dom?.openOrClosedShadowRoot;

export function openOrClosedRoot(element: Element): ShadowRoot | null {
  const tag = element.localName;
  if (!HOSTS.has(tag) && !tag.includes("-")) return null;
  if (!askChromium) {
    const inGecko = (element as { openOrClosedShadowRoot?: ShadowRoot | null }).openOrClosedShadowRoot;
    return inGecko ?? element.shadowRoot;
  }
  // Chromium's call throws for SVG and MathML elements.
  const isHtml = element.namespaceURI === "http://www.w3.org/1999/xhtml";
  return isHtml ? (askChromium(element as HTMLElement) ?? null) : null;
}

export function* findShadowRoots(page: Document): Work<ShadowRoot[]> {
  const found: ShadowRoot[] = [];
  let count = 0;
  for (let root: ParentNode | undefined = page, next = 0; root; root = found[next++]) {
    const elements = root.querySelectorAll("*");
    for (let index = 0, element; (element = elements[index]); index++) {
      const shadow = openOrClosedRoot(element);
      if (shadow) found.push(shadow);
      if (++count % ELEMENTS_PER_SLICE === 0) yield;
    }
  }
  return found;
}
