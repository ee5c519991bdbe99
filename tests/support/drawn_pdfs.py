"""One-page PDF files whose drawing commands a test writes itself."""

from support.pdf_files import _file

# What font U has besides ASCII, from code 128.
_LETTERS = (
    "".join(map(chr, [*range(0x5D0, 0x5EB), *range(0x621, 0x653), *range(0x660, 0x66A)])) + "«»،ﻗﻠﻴﻼﻣﻦﺍﻟﺴﻡﻭﷲ"
)


def shown(text, x, y, font="R"):
    """Commands for 10-point text. R is Helvetica, M Courier; U has Arabic and Hebrew too, 5 points wide."""
    codes = bytes(128 + _LETTERS.index(each) if each in _LETTERS else ord(each) for each in text)
    return f"BT /{font} 10 Tf {x:.2f} {y:.2f} Td <{codes.hex()}> Tj ET\n"


def drawn_pdf(content, *, page="", forms=(), names=None):
    """A page 800 points square, with more entries in `page`.

    `forms` has the entries and the content of /X0, /X1 and so on. `names` has the text of font U's codes
    below 32.
    """
    names = (names or {}) | {code: chr(code) for code in range(32, 127)} | dict(enumerate(_LETTERS, 128))
    named = " ".join(f"<{code:02x}> <{text.encode('utf-16-be').hex()}>" for code, text in names.items())
    font = "<< /Type /Font /Subtype /Type1 /BaseFont"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 800 800] /Resources 4 0 R /Contents 5 0 R {page} >>",
        f"<< /Font << /R {font} /Helvetica >> /M {font} /Courier >> /U {font} /Helvetica /ToUnicode 6 0 R"
        f" /FirstChar 0 /LastChar 255 /Widths [{'500 ' * 256}]"
        f" /Encoding << /Differences [0 {'/x' * 32} /space {'/x' * 223}] >> >> >> /XObject <<"
        + "".join(f" /X{index} {7 + index} 0 R" for index in range(len(forms)))
        + " >> >>",
        _stream("", content),
        _stream("", f"begincmap {len(names)} beginbfchar {named} endbfchar endcmap"),
        *(_stream(f"/Subtype /Form /Resources 4 0 R {entries}", inner) for entries, inner in forms),
    ]
    return _file([each.encode() for each in objects])


def _stream(entries, content):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"
