"""Formulas in running text: TeX between its delimiters, or the one character that stands for a drawn one."""

import regex

PLACEHOLDER = "\ufffc"
# A single dollar sign opens only before a non-space and closes only after one, which leaves prices alone.
TEX = regex.compile(
    r"\$\$[^$]{1,2000}+\$\$"
    r"|\$(?<![A-Za-z\d\\$]\$)(?![\s,.;)])[^$\n]{1,300}+(?<![\s(])\$(?![A-Za-z\d])"
    r"|\\\((?:[^\\]|\\[^()]){1,1000}+\\\)"
    r"|\\\[(?=[^\]]{0,200}[\\=^_](?!\]))(?:[^\\]|\\[^\[\]]){1,2000}+\\\]"
)
_FULL_STOP = regex.compile(r"(?r)(?<!\.|\\right)\.(?:[\s}$]|\\[,;! )\]]|\\end\{\w+\*?\})*$")


def mask_formulas(text: str) -> str:
    """Replaces TeX with as many placeholders. A formula that ends its sentence keeps the full stop."""
    if "$" not in text and "\\" not in text:
        return text
    return TEX.sub(
        lambda tex: PLACEHOLDER * (len(tex[0]) - 1) + ("." if _FULL_STOP.search(tex[0]) else PLACEHOLDER),
        text,
    )
