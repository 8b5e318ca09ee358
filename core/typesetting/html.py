"""Blocks as HTML, in the small part of it that browsers and Qt's rich text have in common."""

import html
import re
from collections.abc import Iterable

from attractorlab.core.derivation.blocks import Block, Equation, Heading, Paragraph, WrittenMatrix
from attractorlab.core.derivation.notation import pieces

VARIABLES = re.compile(r"(?<![A-Za-z])(?:[stxy]W[xy]?|SS)(?![a-z])|(?<![A-Za-z&])[A-Za-zθαη](?![A-Za-z])")
"""The letters of a formula that are not part of a word, such as net or tanh."""
_RAISED = {"ᵀ": "T", "⁺": "+", "⁻¹": "−1", "²": "2"}
_MOST_COLUMNS_IN_CELLS = 12
"""Qt takes long to lay out each number by itself, so a wider matrix is whole lines in a font of fixed width."""
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 17px/1.45 Cambria, "STIX Two Text", "Times New Roman", serif; }}
body {{ max-width: 52em; margin: 2em auto; padding: 0 1em; }}
sub, sup {{ line-height: 0; }}
table {{ break-inside: avoid; }}
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def style(ink: str, faint: str) -> str:
    """The rules that the blocks need, in these colours."""
    return f"""p {{ margin: 6px 0; }}
h2 {{ margin: 18px 0 4px 0; }}
table {{ border-collapse: collapse; margin: 4px 0 4px 14px; }}
td {{ vertical-align: middle; }}
.lead {{ margin: 12px 0 0 0; font-weight: bold; }}
.led {{ margin: 2px 0 4px 14px; }}
.symbols {{ white-space: pre; padding: 0 5px; }}
.matrix {{ margin: 0; }}
.matrix td {{ padding: 0 5px; white-space: pre; }}
.fixed {{ font-family: Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: small; }}
.left {{ border-left: 1px solid {ink}; }}
.right {{ border-right: 1px solid {ink}; }}
.above {{ border-top: 1px solid {ink}; }}
.below {{ border-bottom: 1px solid {ink}; }}
.matrix td.hook {{ padding: 0 2px; }}
.list td, .list th {{ padding: 2px 14px 2px 0; }}
.list th {{ border-bottom: 1px solid {faint}; font-weight: normal; }}
"""


def as_page(blocks: Iterable[Block], title: str) -> str:
    """A whole document, which needs no other file."""
    return _PAGE.format(title=html.escape(title), style=style("black", "gray"), body=as_html(blocks))


def as_fragment(blocks: Iterable[Block]) -> str:
    """For a notebook, with a style that touches nothing else on its page."""
    rules = "tr { background: none !important; }" + style("currentColor", "gray")
    return f'<div class="worked"><style>.worked {{ {rules} }}</style>{as_html(blocks)}</div>'


def as_html(blocks: Iterable[Block]) -> str:
    """The body alone."""
    return "\n".join(map(_block, blocks))


def marked_up(line: str) -> str:
    """Variables are italic, and indices are lowered or raised. All else stays text."""
    return "".join(_formula(text) if is_formula else html.escape(text) for is_formula, text in pieces(line))


def _formula(text: str) -> str:
    text = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", VARIABLES.sub(r"<i>\g<0></i>", html.escape(text)))
    return re.sub("|".join(_RAISED), lambda found: f"<sup>{_RAISED[found[0]]}</sup>", text)


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h1>{marked_up(block.line)}</h1>" if block.is_title else f"<h2>{marked_up(block.line)}</h2>"
    if isinstance(block, Paragraph):
        lines = "<br>\n".join(map(marked_up, block.lines))
        lead = f'<p class="lead">{marked_up(block.lead)}</p>\n' if block.lead else ""
        return f'{lead}<p class="led">{lines}</p>' if lead or block.indented else f"<p>{lines}</p>"
    if isinstance(block, Equation):
        cells = [
            _matrix(part) if isinstance(part, WrittenMatrix) else f'<td class="symbols">{marked_up(part)}</td>'
            for part in block.parts
        ]
        return f"<table><tr>{''.join(cells)}</tr></table>"
    header = "".join(f'<th align="left">{marked_up(cell)}</th>' for cell in block.header)
    rows = ("".join(f"<td>{marked_up(cell)}</td>" for cell in row) for row in block.rows)
    return f'<table class="list"><tr>{header}</tr>\n' + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def _matrix(matrix: WrittenMatrix) -> str:
    """Two empty cells make the brackets."""
    if len(matrix.cells[0]) <= _MOST_COLUMNS_IN_CELLS:
        numbers = "".join(f'<td align="right">{"<br>".join(each)}</td>' for each in zip(*matrix.cells, strict=True))
    else:
        numbers = f'<td class="fixed">{"<br>".join(matrix.aligned_rows(gap=" "))}</td>'
    opening, closing = (f'<td class="hook above below {side}"></td>' for side in ("left", "right"))
    factor = f'<td class="symbols">{matrix.factor}</td>' if matrix.factor else ""
    return f'{factor}<td style="padding: 0 2px"><table class="matrix"><tr>{opening}{numbers}{closing}</tr></table></td>'
