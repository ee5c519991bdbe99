/** Finds every shadow root, also closed ones and those in parts of the page whose text is not read. */
import type { Work } from "../scheduling/slices";

/** Besides custom elements, the DOM standard lets a page attach a shadow root only to these. */
const HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
const ELEMENTS_PER_SLICE = 200;

export function openOrClosedRoot(element: Element): ShadowRoot | null {
  if (element.shadowRoot || !HOSTS.test(element.localName)) return element.shadowRoot;
  const inGecko = (element as { openOrClosedShadowRoot?: ShadowRoot | null }).openOrClosedShadowRoot;
  if (inGecko !== undefined) return inGecko;
  // Chromium's call throws for SVG and MathML elements.
  const isHtml = element.namespaceURI === "http://www.w3.org/1999/xhtml";
  return isHtml ? (chrome.dom.openOrClosedShadowRoot(element as HTMLElement) ?? null) : null;
}

export function* findShadowRoots(page: Document): Work<ShadowRoot[]> {
  const found: ShadowRoot[] = [];
  let count = 0;
  for (let root: ParentNode | undefined = page, next = 0; root; root = found[next++]) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = openOrClosedRoot(element);
      if (shadow) found.push(shadow);
      if (++count % ELEMENTS_PER_SLICE === 0) yield;
    }
  }
  return found;
}
