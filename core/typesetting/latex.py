"""Blocks as a LaTeX document that pdflatex compiles with its basic packages."""

import re
import unicodedata
from collections.abc import Iterable

from attractorlab.core.derivation.blocks import Block, Equation, Heading, Paragraph, Tabulation, WrittenMatrix
from attractorlab.core.derivation.notation import pieces
from attractorlab.core.typesetting.html import VARIABLES

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage{graphicx,longtable,array}
\usepackage[margin=22mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\setlength{\arraycolsep}{4pt}
\setcounter{secnumdepth}{0}
% An equation that is wider than the page shrinks to fit it.
\newsavebox{\wide}
\newcommand{\fit}[1]{\sbox{\wide}{\quad#1}%
  \ifdim\wd\wide>\linewidth\resizebox{\linewidth}{!}{\usebox{\wide}}\else\usebox{\wide}\fi\par}
\begin{document}
\raggedright
"""
_SYMBOLS = {
    "−": "-", "·": r"\cdot", "×": r"\times", "≈": r"\approx", "≥": r"\ge", "≤": r"\le", "→": r"\to", "←": r"\gets",
    "↔": r"\leftrightarrow", "±": r"\pm", "Σ": r"\sum\nolimits", "∫": r"\int", "‖": r"\|", "…": r"\ldots", "′": "'",
    "ᵀ": r"^{\mathsf T}", "⁺": "^{+}", "²": "^{2}", "¹": "^{1}", "³": "^{3}", "<": "<", ">": ">", "|": "|",
    "∞": r"\infty",
}  # fmt: skip
_RESERVED = {symbol: "\\" + symbol for symbol in "#%&_{}"} | {
    "$": r"$\$$",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "[": "{[}",
    "*": "{*}",
    "-": "{-}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "’": "'",
    "“": "``",
    "”": "''",
    "–": "--",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_LONGEST_UNBROKEN_WORD = 16
_WIDEST_PLAIN_TABLE = 80
"""In characters. The columns of a wider one wrap."""


def as_latex(blocks: Iterable[Block]) -> str:
    """A whole document."""
    return _PREAMBLE + "\n" + "\n\n".join(map(_block, blocks)) + "\n\n\\end{document}\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        words = _line(block.line)
        return rf"{{\LARGE\bfseries {words}\par}}" if block.is_title else rf"\section{{{words}}}"
    if isinstance(block, Paragraph):
        lines = "\\\\\n".join(map(_line, block.lines))
        lead = f"\\textbf{{{_line(block.lead)}}}\\par\\nopagebreak\\vspace{{-4pt}}\n" if block.lead else ""
        if lead or block.indented:
            return f"{lead}{{\\leftskip=1em\n{lines}\\par}}"
        # A line by itself introduces what follows.
        return f"{lines}\\par\\nopagebreak" if len(block.lines) == 1 else lines
    if isinstance(block, Equation):
        parts = (matrix_latex(part) if isinstance(part, WrittenMatrix) else _line(part) for part in block.parts)
        return "\\fit{" + "\n".join(parts) + "}"
    return _long_table(block)


def matrix_latex(matrix: WrittenMatrix) -> str:
    """Between dollar signs."""
    rows = " \\\\\n".join("  " + " & ".join(map(_formula, row)) for row in matrix.cells)
    columns = "r" * len(matrix.cells[0])
    return f"${_formula(matrix.factor)}\\left[\\begin{{array}}{{{columns}}}\n{rows}\n\\end{{array}}\\right]$"


def table_latex(table: Tabulation) -> str:
    """A plain tabular, for a document of the user's own."""
    header, *body = _table_rows(table)
    return "\n".join([rf"\begin{{tabular}}{{{'r' * len(table.header)}}}", rf"{header} \hline", *body, r"\end{tabular}"])


def _table_rows(table: Tabulation) -> list[str]:
    return [" & ".join(map(_line, row)) + r" \\" for row in (table.header, *table.rows)]


def _long_table(table: Tabulation) -> str:
    widths = [max(map(len, column)) + 4 for column in zip(table.header, *table.rows, strict=True)]
    columns = "l" * len(widths)
    if sum(widths) > _WIDEST_PLAIN_TABLE:
        shares = [width**0.5 for width in widths]
        columns = "".join(
            rf">{{\raggedright\arraybackslash}}p{{\dimexpr{share / sum(shares) - 0.001:.3f}\linewidth-2\tabcolsep}}"
            for share in shares
        )
    header, *body = _table_rows(table)
    return "\n".join([rf"\begin{{longtable}}[l]{{{columns}}}", rf"{header} \hline\endhead", *body, r"\end{longtable}"])


def _line(line: str) -> str:
    return "".join(f"${_formula(text)}$" if is_formula else _words(text) for is_formula, text in pieces(line))


def _formula(text: str) -> str:
    text = re.sub(r"[A-Za-z]{2,}", lambda word: _letters(word[0], text, word.start()), text)
    text = re.sub(r"([\d.]+)e−(\d+)", r"\1×10^{-\2}", text.replace("e+", "e")).replace("⁻¹", "^{-1}")
    text = re.sub(r"(?<=\d)e(\d+)", r"×10^{\1}", re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text))
    # A long vector may break after any comma.
    return "".join(map(_symbol, text)).replace(", ", r",\allowbreak ")


def _letters(word: str, text: str, start: int) -> str:
    is_product = VARIABLES.fullmatch(word) or text[:start].endswith("_{")
    return word if is_product else rf"\mathrm{{{word}}}"


def _symbol(character: str) -> str:
    if character.isascii():
        return character
    if character in _SYMBOLS:
        return _SYMBOLS[character] + (" " if _SYMBOLS[character][-1].isalpha() else "")
    name, plain = unicodedata.name(character, ""), unicodedata.normalize("NFKC", character)
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        letter = greek[2].replace("LAMDA", "LAMBDA")
        return _LIKE_LATIN.get(character) or f"\\{letter.lower() if greek[1] == 'SMALL' else letter.title()} "
    if name.startswith("VULGAR FRACTION") and (parts := re.fullmatch(r"(\d)⁄(\d+)", plain)):
        return rf"\frac{{{parts[1]}}}{{{parts[2]}}}"
    if re.match("SUBSCRIPT|SUPERSCRIPT", name) and plain.isalnum() and plain.isascii():
        return f"{{}}{'_' if name.startswith('SUB') else '^'}{{{plain}}}"
    return ""


def _words(text: str) -> str:
    """A character that pdflatex has no glyph for is written as its code, such as [U+732B]."""

    def written(character: str) -> str:
        base, *marks = list(unicodedata.normalize("NFD", character))
        if character in _RESERVED:
            return _RESERVED[character]
        if character.isascii() and character.isprintable() and character not in _SYMBOLS:
            return character
        if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
            return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
        symbol = r"\Sigma" if character == "Σ" else _symbol(character) if character.isprintable() else ""
        return f"${{{symbol}}}$" if symbol else f"{{[}}U+{ord(character):04X}]\\allowbreak{{}}"

    words = unicodedata.normalize("NFC", text).split(" ")
    return " ".join(
        (r"\allowbreak{}" if len(word) > _LONGEST_UNBROKEN_WORD else "").join(map(written, word)) for word in words
    )
