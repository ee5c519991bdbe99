"""One short paper, in the markup of five publishers and tools."""

import re

# ‹x› is an inline formula, «x» a displayed one, and ⁿ a citation mark or a footnote.
_PARAGRAPHS = [
    "Yeast raises dough by turning sugar into gas, and warmth sets the pace of that work.ⁿ "
    "Okafor et al. (2019) timed the rise at ‹T = 24.5› degrees, as Fig. 2 shows for three kinds of flour. "
    "Lindqvist et al. Showed Otherwise is a title that we leave aside here, with thanks to its authors.",
    "In our model, which has a single free constant, the volume of the loaf grows as «V = V_0 e^{k t},» "
    "where ‹k› depends on the strain of yeast and on the salt in the dough. "
    "The time that it takes to double is therefore «t = 0.69 / k.» "
    "Bakers can read this time from a table, without measuring anything but the temperature.",
    "We baked ninety loaves, weighed each of them twice, and found that the error never passed ‹n!›. "
    "‹k› was largest for rye, which agrees with earlier work on sour doughs.ⁿ "
    "Salt slowed every strain, although a pinch of sugar made up for most of the loss.",
]
_CITED = [
    "Okafor, N., Lee, J. and Brandt, U. (2019). Yeast and the rise of dough. J. Cereal Sci. 12, 33–41.",
    "Lindqvist A, Moreau P. Salt slows every strain of yeast in dough. Food Res. 2021;4(2):7-19.",
]
_CAPTION = "Figure 2: The volume of the dough grows with the warmth of the yeast in each loaf."
_NOTE = "A footnote says that the yeast and the flour for the dough were a gift."
_FORMULA = re.compile(r"‹.*?›|«.*?»|\ufffc|\$\$.*?\$\$|\$.*?\$|\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)


def outline(sentence):
    """The words alone, with F for each formula."""
    return " ".join(re.findall(r"[A-Za-z]+|\d+", _FORMULA.sub(" F ", re.sub(r"\[\^1\]", "", sentence))))


SENTENCES = [
    outline(sentence)
    for paragraph in _PARAGRAPHS
    for sentence in re.split(r"(?<=ⁿ) |(?<=\.») |(?<!et al\.)(?<=\.) (?=[A-Z‹])", paragraph)
]


def prose_of(document):
    """The sentences that a summary may pick."""
    kinds = [document.blocks[block].kind for block in document.sentence_blocks]
    return [
        outline(document.sentence_text(index))
        for index, kind in enumerate(kinds)
        if kind in ("paragraph", "item", "quote")
    ]


def _body(paragraph, inline, displayed, mark):
    def written(text):
        text = re.sub("‹(.*?)›", lambda tex: inline(tex[1]), text)
        return paragraph.format(re.sub(" «(.*?)» ", lambda tex: displayed(tex[1]), text).replace("ⁿ", mark))

    return "".join(map(written, _PARAGRAPHS))


def _page(body, style=""):
    return (
        f"<!doctype html><html lang=en><meta charset=utf-8><title>How dough rises</title>"
        f"<style>{style}</style><body><article><h1>How dough rises</h1>{body}</article>"
    )


def _listed(template):
    return "".join(template.format(entry) for entry in _CITED)


def _mathml(tex, attributes=""):
    annotation = f'<annotation encoding="application/x-tex">{tex}</annotation>'
    return f"<math {attributes}><semantics><mrow><mi>{tex}</mi></mrow>{annotation}</semantics></math>"


def _wikipedia_math(tex):
    source = f"{{\\displaystyle {tex}}}"
    return (
        '<span class="mwe-math-element"><span class="mwe-math-mathml-a11y" style="display: none">'
        + _mathml(source, f'alttext="{source}"')
        + f'</span><img class="mwe-math-fallback-image-inline" aria-hidden="true" alt="{source}"></span>'
    )


def _katex(tex):
    return (
        f'<span class="katex"><span class="katex-mathml">{_mathml(tex)}</span>'
        f'<span class="katex-html" aria-hidden="true"><span class="mord">{tex}</span></span></span>'
    )


def _mathjax(tex, attributes=""):
    return (
        f'<mjx-container class="MathJax" jax="CHTML" {attributes}><mjx-math><mjx-c></mjx-c>'
        f"</mjx-math><mjx-assistive-mml><math><mi>{tex}</mi></math></mjx-assistive-mml></mjx-container>"
    )


HTML_PAPERS = {
    "LaTeXML": _page(
        '<section class="ltx_section"><h2 class="ltx_title">1 Introduction</h2>'
        + _body(
            '<div class="ltx_para"><p class="ltx_p">{}</p></div>',
            lambda tex: _mathml(tex, f'class="ltx_Math" alttext="{tex}"'),
            lambda tex: (
                '</p><table class="ltx_equation ltx_eqn_table"><tr><td class="ltx_eqn_cell">'
                + _mathml(tex, f'class="ltx_Math" display="block" alttext="{tex}"')
                + '</td><td class="ltx_eqn_eqno"><span class="ltx_tag">(1)</span></td></table>'
                '<p class="ltx_p">'
            ),
            '<span class="ltx_note ltx_role_footnote"><sup class="ltx_note_mark">1</sup>'
            f'<span class="ltx_note_outer"><span class="ltx_note_content">{_NOTE}</span></span></span>',
        )
        + f'<figure class="ltx_figure"><figcaption class="ltx_caption">{_CAPTION}</figcaption></figure>'
        + '</section><section class="ltx_bibliography"><h2>References</h2><ul class="ltx_biblist">'
        + _listed('<li class="ltx_bibitem"><span class="ltx_bibblock">{}</span></li>')
        + "</ul></section>"
    ),
    "PubMed Central": _page(
        _body(
            "<p>{}</p>",
            lambda tex: f'<span class="inline-formula"><math><mi>{tex}</mi></math></span>',
            lambda tex: (
                f'</p><table class="disp-formula p"><tr><td class="formula"><math display="block">'
                f'<mi>{tex}</mi></math></td><td class="label">(1)</td></tr></table><p>'
            ),
            '<sup><a href="#R1">1</a>, <a href="#R12">12</a>, '
            '<a href="#R14">14</a>–<a href="#R17">17</a></sup>',
        )
        + f'<div class="fig"><div class="caption"><p>{_CAPTION}</p></div></div>'
        + f'<section class="fn-group"><div class="fn p"><p>{_NOTE}</p></div></section>'
        + f'<section class="ref-list"><ul>{_listed("<li><cite>{}</cite></li>")}</ul></section>'
    ),
    "Wikipedia": _page(
        f'<figure typeof="mw:File/Thumb"><figcaption>{_CAPTION}</figcaption></figure>'
        + _body(
            "<p>{}</p>",
            _wikipedia_math,
            lambda tex: f"</p><dl><dd>{_wikipedia_math(tex)}</dd></dl><p>",
            '<sup class="reference"><a href="#cite_note-1">[1]</a></sup><sup class="noprint Inline-Template">'
            '[<i><a href="/wiki/Wikipedia:Citation_needed">citation needed</a></i>]</sup>',
        )
        + '<div class="mw-heading"><h2>Notes</h2>'
        + '<span class="mw-editsection">[<a href="/edit">edit</a>]</span></div>'
        + f'<div class="reflist"><ol class="references"><li>{_NOTE}</li></ol></div>'
        + f'<div class="mw-heading"><h2>Sources</h2></div><ul>{_listed("<li><cite>{}</cite></li>")}</ul>'
    ),
    "MathJax, with references under a line in bold": _page(
        _body(
            "<p>{}</p>",
            _mathjax,
            lambda tex: _mathjax(tex, 'display="true"'),
            '<a href="#fn1"><sup>1</sup></a>',
        )
        + f"<p><b>References</b></p>{_listed('<p>{}</p>')}"
        + f'<section role="doc-endnotes"><ol><li><p>{_NOTE}</p></li></ol></section>',
        "mjx-container[display] { display: block }",
    ),
    "MathJax before it has run": _page(
        _body("<p>{}</p>", lambda tex: rf"\({tex}\)", lambda tex: rf"</p><p>\[{tex}\]</p><p>", "")
    ),
    "KaTeX, with references under no heading": _page(
        _body(
            "<p>{}</p>",
            _katex,
            lambda tex: f'</p><p><span class="katex-display">{_katex(tex)}</span></p><p>',
            "",
        )
        + "<pre><code>volume = start * exp(rate * hours). Print it.</code></pre>"
        + f"<hr><ol>{_listed('<li>{}</li>')}</ol>",
        ".katex-display { display: block }",
    ),
}
MARKDOWN_PAPER = (
    "# How dough rises\n\n"
    + _body("{}\n\n", lambda tex: f"${tex}$", lambda tex: f"\n\n$$\n{tex}\n$$\n\n", "[^1]")
    + f"[^1]: {_NOTE}\n\n## References\n\n"
    + _listed("1. {}\n")
)
