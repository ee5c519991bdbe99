"""The formulas, citation marks and notes of an HTML paper, dealt with while their class names are there."""

import regex
from lxml import etree, html

_FORMULA_CLASS = regex.compile(
    r"(?:^|\s)(?:katex(?:-display)?|MathJax(?:_\w+)?|mwe-math-element|ltx_(?:Math|equation(?:group)?)"
    r"|(?:disp|inline)-formula|numblk)(?:\s|$)"
)
_ASIDE_CLASS = regex.compile(r"(?:^|\s)(?:ltx_note|sidenote|marginnote|mw-editsection)(?:\s|$)")
_APPARATUS_NAME = regex.compile(
    r"(?i)(?:^|\s)(?!has|with|no)(?:\S*[_-])?"
    r"(?:references|reflist|ref-list|bibliography|fn-group|csl-entry|(?:foot|end)notes?|(?:thumb)?caption(?:-text)?)"
    r"(?:\s|$)"
)
_CITATION_MARK = regex.compile(r"[\d\s,;–*†-]+|\[.{1,30}\]")
_TEX_STYLE = regex.compile(r"\{\\(?:display|text)style (.*)\}")
_BLOCKS = ("div", "table", "section", "ol", "ul", "p", "aside")


def spell_out_formulas(tree: html.HtmlElement) -> None:
    """Each becomes TeX between dollar signs. Pages hold up to three versions of one formula."""
    formulas = [element for element in tree.iter(etree.Element) if _is_formula(element)]
    held = set(formulas)
    for element in [each for each in formulas if held.isdisjoint(each.iterancestors())]:
        source, is_block = _source_of(element), element.tag in _BLOCKS
        space = " " if element.get("display") in ("true", "block") else ""
        element.clear(keep_tail=True)
        element.tag = "p" if is_block else "span"
        if source:
            element.text = f"$${source}$$" if is_block or len(source) > 300 else f"{space}${source}${space}"


def _is_formula(element: html.HtmlElement) -> bool:
    return (
        element.tag in ("math", "mjx-container")
        or (element.tag == "script" and element.get("type", "").startswith("math/tex"))
        or bool(_FORMULA_CLASS.search(element.get("class", "")))
    )


def _source_of(formula: html.HtmlElement) -> str:
    if formula.tag != "mjx-container" and "MathJax" in formula.get("class", ""):
        return ""  # MathJax 2 keeps the source in a script beside what it draws
    sources = [
        math.get("alttext") or math.findtext(".//annotation") or math.text_content()
        for math in formula.iter("math")
    ]
    source = " ".join(" ".join(sources or [formula.text_content()]).replace("$", "").split())
    return (styled[1].strip() if (styled := _TEX_STYLE.fullmatch(source)) else source) or "…"


def drop_apparatus(tree: html.HtmlElement) -> None:
    """Removes citation marks, and what is named as a note, a caption or a list of references."""
    for element in [each for each in tree.iter("sup", "span", *_BLOCKS) if _is_apparatus(each)]:
        element.drop_tree()


def _is_apparatus(element: html.HtmlElement) -> bool:
    if element.tag == "sup":
        is_linked = bool(element.xpath(".//a | parent::a"))
        return is_linked and bool(_CITATION_MARK.fullmatch(element.text_content().strip()))
    if element.tag == "span":
        return bool(_ASIDE_CLASS.search(element.get("class", "")))
    name = " ".join(element.get(attribute, "") for attribute in ("class", "id", "role"))
    return bool(_APPARATUS_NAME.search(name)) and not element.xpath(".//h1 | .//article")
