"""Blocks as a PDF, which needs neither LaTeX nor a window."""

import io
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from attractorlab.core.derivation.blocks import Block, Equation, Heading, Paragraph, Tabulation, WrittenMatrix
from attractorlab.core.progress import checkpoint
from attractorlab.core.typesetting.html import marked_up
from attractorlab.core.typesetting.text import plain_line

_FONT = "DejaVuSerif"
_SIZE, _LEADING, _INDENT, _MARGIN = 9.5, 14.5, 12, 54
_WIDTH, _HEIGHT = (side - 2 * _MARGIN - 12 for side in A4)
_BODY = ParagraphStyle("body", fontName=_FONT, fontSize=_SIZE, leading=_LEADING, spaceBefore=5)
_LEAD = ParagraphStyle("lead", _BODY, fontName=f"{_FONT}-Bold", spaceBefore=9, keepWithNext=True)
_OPENING = ParagraphStyle("opening", _BODY, keepWithNext=True)
"""A line by itself introduces what follows it."""
_LED = ParagraphStyle("led", _BODY, leftIndent=_INDENT, spaceBefore=1)
_TITLE, _SECTION = (
    ParagraphStyle("heading", _LEAD, fontSize=size, leading=1.3 * size, spaceBefore=size) for size in (16, 12.5)
)


@cache
def _characters() -> frozenset[int]:
    """Load the font, which comes with Matplotlib, and list what it can draw."""
    spec = find_spec("matplotlib")
    assert spec is not None
    folder = Path(str(spec.origin)).parent / "mpl-data" / "fonts" / "ttf"
    fonts = [TTFont(_FONT + face, folder / f"{_FONT}{face}.ttf") for face in ("", "-Bold", "-Italic", "-BoldItalic")]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(_FONT, *(font.fontName for font in fonts))
    return frozenset(fonts[0].face.charToGlyph)


def as_pdf(blocks: Iterable[Block], title: str) -> bytes:
    """On A4 paper, with numbered pages."""
    _characters()
    file = io.BytesIO()
    margins: dict[str, Any] = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = platypus.SimpleDocTemplate(file, pagesize=A4, title=title, author="", creator="Attractor Lab", **margins)
    story = [flowable for block in blocks for flowable in _flowables(block)]
    document.build(story, onFirstPage=_number_page, onLaterPages=_number_page)
    return file.getvalue()


def _number_page(canvas: Any, document: Any) -> None:
    checkpoint()
    canvas.setFont(_FONT, 8)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(document.page))


def _drawable(line: str) -> str:
    """A character that the font lacks is written as its code, so that two names never look the same."""
    return "".join(each if ord(each) in _characters() or each in "ᵀ⁺" else f"[U+{ord(each):04X}]" for each in line)


def _text(lines: Iterable[str], style: ParagraphStyle = _BODY) -> platypus.Paragraph:
    text = "<br/>".join(marked_up(_drawable(line)) for line in lines)
    return platypus.Paragraph(
        text.replace("<sub>", '<sub rise="2" size="7">').replace("<sup>", '<sup rise="4" size="7">'), style
    )


def _width(text: str) -> float:
    return float(pdfmetrics.stringWidth(text, _FONT, _SIZE))


def _flowables(block: Block) -> Iterator[platypus.Flowable]:
    if isinstance(block, Heading):
        yield _text([block.line], _TITLE if block.is_title else _SECTION)
    elif isinstance(block, Paragraph):
        if block.lead:
            yield _text([block.lead], _LEAD)
        if block.lead or block.indented:
            yield from (_text([line], _LED) for line in block.lines)
        else:
            yield _text(block.lines, _OPENING if len(block.lines) == 1 else _BODY)
    elif isinstance(block, Equation):
        yield _Equation(block)
    else:
        yield _table(block)


def _table(table: Tabulation) -> platypus.Table:
    rows = [table.header, *table.rows]
    widths = [max(_width(_drawable(plain_line(cell))) for cell in column) + 16 for column in zip(*rows, strict=True)]
    while sum(widths) > _WIDTH:  # the widest columns wrap first
        widths = [min(width, 0.97 * max(widths)) for width in widths]
    rules: list[Any] = [("LINEBELOW", (0, 0), (-1, 0), 0.4, "gray"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    rules += [(side, (0, 0), (-1, -1), 1) for side in ("TOPPADDING", "BOTTOMPADDING")]
    cells = [[_text([cell]) for cell in row] for row in rows]
    return platypus.Table(cells, widths, style=rules, hAlign="LEFT", repeatRows=1, spaceBefore=5, spaceAfter=4)


class _Equation(platypus.Flowable):  # type: ignore[misc]
    """Its parts stand side by side, centred on one line. It shrinks if it is wider than the page."""

    def __init__(self, equation: Equation) -> None:
        super().__init__()
        self._parts: list[tuple[platypus.Paragraph | WrittenMatrix, float]] = []
        for part in equation.parts:
            words = part.factor if isinstance(part, WrittenMatrix) else part
            if words:
                text = _text([words])
                text.wrap(100 * _WIDTH, _HEIGHT)
                self._parts.append((text, max(text.getActualLineWidths0())))
            if isinstance(part, WrittenMatrix):
                pitch = max(_width(cell) for row in part.cells for cell in row) + 7
                self._parts.append((part, len(part.cells[0]) * pitch + 7))
        rows = max(len(part.cells) if isinstance(part, WrittenMatrix) else 1 for part, _ in self._parts)
        self._scale = min(1.0, (_WIDTH - _INDENT) / sum(width + 4 for _, width in self._parts))
        self.width, self.height = _WIDTH, self._scale * rows * _LEADING + 10

    def draw(self) -> None:
        canvas, left = self.canv, 0.0
        canvas.translate(_INDENT, self.height / 2 - 2)
        canvas.scale(self._scale, self._scale)
        for part, width in self._parts:
            if isinstance(part, WrittenMatrix):
                self._draw_matrix(part, left, width)
            else:
                part.drawOn(canvas, left, -_LEADING / 2 - 1.5)
            left += width + 4

    def _draw_matrix(self, matrix: WrittenMatrix, left: float, width: float) -> None:
        canvas, top, pitch = self.canv, len(matrix.cells) * _LEADING / 2, (width - 7) / len(matrix.cells[0])
        canvas.setFont(_FONT, _SIZE)
        for down, row in enumerate(matrix.cells, 1):
            for across, cell in enumerate(row, 1):
                canvas.drawRightString(left + across * pitch, top - down * _LEADING + 3.5, cell)
        canvas.setLineWidth(0.6)
        for edge, hook in ((left, 3), (left + width, -3)):
            canvas.lines([(edge, top, edge, -top), (edge, top, edge + hook, top), (edge, -top, edge + hook, -top)])
