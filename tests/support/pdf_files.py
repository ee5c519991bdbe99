"""Small PDF files, written by hand, with each line at a chosen place."""

import hashlib

_FONTS = {"R": b"Helvetica", "B": b"Helvetica-Bold", "I": b"Helvetica-Oblique", "M": b"Courier"}
_TURNS = [b"1 0 0 1 0 0", b"0 1 -1 0 800 0", b"-1 0 0 -1 800 800", b"0 -1 1 0 0 800"]
_PICTURE = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID ee> EI Q\n"
_PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")


def make_pdf(pages, scanned=()):
    """Each page is a list of (x, y, size, text), in points from the bottom left.

    A picture fills those whose numbers, from 1, are in `scanned`.
    """
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%s] >>"
        % (len(pages), b" ".join(b"%d 0 R" % (4 + 2 * i) for i in range(len(pages)))),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for number, page in enumerate(pages, 1):
        content = _PICTURE * (number in scanned) + b"\n".join(
            b"BT /F1 %d Tf %d %d Td <%s> Tj ET" % (size, x, y, text.encode("cp1252").hex().encode())
            for x, y, size, text in page
        )
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R"
            b" /Resources << /Font << /F1 3 0 R >> >> >>" % (len(objects) + 2)
        )
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(content), content))
    return _file(objects)


def make_ocr_pdf(pages, slope=0.0, font=b"GlyphLessFont"):
    """Like `make_pdf`, as Tesseract lays text over a scan whose lines rise by `slope`.

    Each character was printed 5 points wide, whatever size is guessed. A word's box holds its space too.
    """
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%s] >>"
        % (len(pages), b" ".join(b"%d 0 R" % (4 + 2 * i) for i in range(len(pages)))),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /%s /FirstChar 32 /LastChar 126 /Widths [%s] >>"
        % (font, b"500 " * 95),
    ]
    for page in pages:
        content = _PICTURE
        for left, y, size, text in page:
            x = left
            for word in text.split():
                stretch = 100 * 10 / size * len(word) / (len(word) + 1)
                place = (1, slope, -slope, 1, x - slope * y, y + slope * x)
                content += b"BT 3 Tr %f %f %f %f %f %f Tm" % place
                content += b" /F1 %d Tf %f Tz (%s ) Tj ET\n" % (size, stretch, word.encode())
                x += 5 * len(word) + 4
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R"
            b" /Resources << /Font << /F1 3 0 R >> >> >>" % (len(objects) + 2)
        )
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(content), content))
    return _file(objects)


def make_styled_pdf(pages, *, title="", turns=0, password=None, catalog=b""):
    """Like `make_pdf`, on pages 800 points square, with the text turned anticlockwise by quarter turns.

    A line's text may be a list of (style, text) runs. A style is R, B, I or M (typewriter); ^ for raised;
    U for any character up to U+FFFF, each one size wide; V for the same, running downwards; or ? for a font
    that names no characters. `catalog` holds more entries for the file's catalog.
    """
    owner, key = b"o" * 32, None
    if password is not None:  # the standard security handler, revision 2
        key = hashlib.md5((password.encode() + _PADDING)[:32] + owner + b"\xfc\xff\xff\xff" + b"id").digest()[
            :5
        ]

    def stream(content):
        if key:
            content = _rc4(hashlib.md5(key + (len(objects) + 1).to_bytes(5, "little")).digest()[:10], content)
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(content), content))

    wide = (
        b"<< /Type /Font /Subtype /Type0 /BaseFont /Wide /Encoding /Identity-%s /DescendantFonts [<<"
        b" /Type /Font /Subtype /CIDFontType2 /BaseFont /Wide /DW 1000 /FontDescriptor << /FontName /Wide"
        b" /Flags 4 /Ascent 880 /Descent -120 /FontBBox [0 -120 1000 880] >> >>] >>"
    )
    simple = b"/%s << /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>"
    fonts = b" ".join(simple % (style.encode(), name) for style, name in _FONTS.items())
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s>>" % catalog,
        b"<< /Type /Pages /Count %d /Kids [%s] >>"
        % (len(pages), b" ".join(b"%d 0 R" % (6 + 2 * i) for i in range(len(pages)))),
        b"<< /Font << %s /U %s /V %s /X %s >> >>"
        % (fonts, wide % b"H /ToUnicode 5 0 R", wide % b"V /ToUnicode 5 0 R", wide % b"H"),
        b"<< /Title <%s> >>" % title.encode("utf-16").hex().encode(),
    ]
    ranges = b" ".join(b"<%02x00> <%02xff> <%02x00>" % (high, high, high) for high in range(256))
    stream(b"begincmap 256 beginbfrange %s endbfrange endcmap" % ranges)
    for page in pages:
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 800 800] /Rotate %d /Contents %d 0 R"
            b" /Resources 3 0 R >>" % (90 * turns, len(objects) + 2)
        )
        stream(_TURNS[turns] + b" cm\n" + b"\n".join(_drawn(*line) for line in page))
    if not key:
        return _file(objects, b"/Info 4 0 R ")
    lock = b"/ID [(id) (id)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U <%s> >> "
    return _file(objects, lock % (owner, _rc4(key, _PADDING).hex().encode()))


def _drawn(x, y, size, text):
    content = b"BT %.2f %.2f Td" % (x, y)
    for style, run in [("R", text)] if isinstance(text, str) else text:
        font = {"^": "R", "?": "X"}.get(style, style).encode()
        scale, rise = (0.65, 0.4) if style == "^" else (1, 0)
        codes = run.encode("utf-16-be" if style in "UV?" else "cp1252").hex().encode()
        content += b" /%s %.2f Tf %.2f Ts <%s> Tj" % (font, scale * size, rise * size, codes)
    return content + b" ET"


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    result, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        result.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(result)


def _file(objects, entries=b""):
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d %s/Root 1 0 R >>\n" % (len(objects) + 1, entries)
    trailer += b"startxref\n%d\n%%%%EOF" % len(data)
    return data + table + trailer
