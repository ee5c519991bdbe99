"""One-page PDF files whose drawing commands a test writes itself."""

from support.pdf_files import _file


def shown(text, x, y, font="R"):
    """Commands for 10-point text. R is Helvetica and M Courier; U has any character, each 5 points wide."""
    codes = text.encode("utf-16-be" if font == "U" else "cp1252").hex()
    return f"BT /{font} 10 Tf {x:.2f} {y:.2f} Td <{codes}> Tj ET\n"


def drawn_pdf(content, *, page="", forms=(), names=None):
    """A page 800 points square, with more entries in `page`.

    `forms` has the entries and the content of /X0, /X1 and so on. `names` has the text of codes of font U
    that do not stand for themselves.
    """
    names = names or {}
    ranges = " ".join(
        f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>" for high in (5, 6, 0x20, 0xFB, 0xFD, 0xFE)
    )
    named = " ".join(f"<{code:04x}> <{text.encode('utf-16-be').hex()}>" for code, text in names.items())
    simple = "<< /Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 800 800] /Resources 4 0 R /Contents 5 0 R {page} >>",
        f"<< /Font << /R {simple} /Helvetica >> /M {simple} /Courier >> /U << /Type /Font /Subtype /Type0"
        " /BaseFont /Any /Encoding /Identity-H /ToUnicode 6 0 R /DescendantFonts [<< /Type /Font"
        " /Subtype /CIDFontType2 /BaseFont /Any /DW 500 /W [1611 1618 0] /FontDescriptor << /FontName /Any"
        " /Flags 4 /Ascent 880 /Descent -120 /FontBBox [0 -120 500 880] >> >>] >> >> /XObject <<"
        + "".join(f" /X{index} {7 + index} 0 R" for index in range(len(forms)))
        + " >> >>",
        _stream("", content),
        _stream(
            "",
            f"begincmap 7 beginbfrange <0020> <00ff> <0020> {ranges} endbfrange"
            f" {len(names)} beginbfchar {named} endbfchar endcmap",
        ),
        *(_stream(f"/Subtype /Form /Resources 4 0 R {entries}", inner) for entries, inner in forms),
    ]
    return _file([each.encode() for each in objects])


def _stream(entries, content):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"
