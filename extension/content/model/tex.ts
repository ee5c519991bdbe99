/** A drawn formula's TeX: the page's own where it has it, and otherwise made from its MathML. */

/** A formula's source or text, when its last sign is a full stop. */
export const FULL_STOP = /(?<!\.|\\right)\.(?=(?:[\s}\u200b]|\\[,;! ]|\\end\{\w+\*?\})*$)/;
/** Wikipedia wraps each formula in this. */
const STYLE_WRAPPER = /^\{\\(?:display|text)style (.*)\}$/;
const DISPLAYED =
  '[display="block"], [display="true"], .katex-display, .MathJax_Display, .MathJax_SVG_Display';
/** In characters. The host recognises a longer formula only between double dollar signs. */
const LONGEST_INLINE = 300;
const ACCENTS: Partial<Record<string, string>> = {
  "^": "hat",
  ˆ: "hat",
  "~": "tilde",
  "˜": "tilde",
  "¯": "bar",
  "‾": "bar",
  "―": "overline",
  "→": "vec",
  "˙": "dot",
};

/** Between dollar signs, less a closing full stop, which the text has already. Nothing if the page has no source. */
export function texOf(formula: Element, dropsFullStop: boolean): string | undefined {
  if ((formula as HTMLElement).isContentEditable) return undefined;
  const source = sourceOf(formula).replace(/\s+/g, " ").trim().replace(STYLE_WRAPPER, "$1");
  const tex = (dropsFullStop ? source.replace(FULL_STOP, "") : source).trim();
  const isDisplayed = within(formula, DISPLAYED).length > 0 || tex.length > LONGEST_INLINE;
  return tex ? (isDisplayed ? `$$${tex}$$` : `$${tex}$`) : undefined;
}

function within(element: Element, selector: string): Element[] {
  return element.matches(selector) ? [element] : [...element.querySelectorAll(selector)];
}

function sourceOf(formula: Element): string {
  // MathJax 2 keeps the source in a script after what it draws.
  const script = (formula.closest(".MJXc-display") ?? formula).nextElementSibling;
  if (script?.matches('script[type^="math/tex"]')) return script.textContent;
  const maths = within(formula, "math");
  const ownOf = (math: Element) =>
    math.querySelector('annotation[encoding*="tex" i]')?.textContent ?? math.getAttribute("alttext");
  const stated = within(formula, "[data-latex]")[0]?.getAttribute("data-latex");
  if (stated) return stated;
  if (maths.length > 0) return maths.map((math) => ownOf(math) ?? fromMathml(math)).join(" ");
  return within(formula, "img[alt]")[0]?.getAttribute("alt") ?? "";
}

function fromMathml(element: Element): string {
  const parts = [...element.children].map(fromMathml);
  const [first = "", second = "", third = ""] = parts;
  const base = first.length > 1 ? `{${first}}` : first;
  switch (element.localName) {
    case "annotation":
    case "annotation-xml":
    case "mphantom":
      return "";
    case "mfrac":
      return /^0(?:[a-z]+)?$/.test(element.getAttribute("linethickness") ?? "")
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${second}]{${first}}`;
    case "mover":
      return ACCENTS[second] ? `\\${ACCENTS[second]}{${first}}` : `\\overset{${second}}{${first}}`;
    case "msup":
      return `${base}^{${second}}`;
    case "msub":
    case "munder":
      return `${base}_{${second}}`;
    case "msubsup":
    case "munderover":
      return `${base}_{${second}}^{${third}}`;
    case "mfenced":
      return `${element.getAttribute("open") ?? "("}${parts.join(",")}${element.getAttribute("close") ?? ")"}`;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mtext":
      return `\\text{${escaped(element.textContent)}}`;
    default:
      return parts.length > 0 ? parts.join("") : escaped(element.textContent.trim());
  }
}

/** Escapes TeX's special characters, and drops MathML's invisible operators, such as "times" and "applied to". */
function escaped(text: string): string {
  return text.replace(/[\u2061-\u2064]/g, "").replace(/[{}$%#&_]/g, "\\$&");
}
