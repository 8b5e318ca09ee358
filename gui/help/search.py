"""Finds words in all the pages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from PySide6.QtGui import QTextCursor, QTextDocument

from attractorlab.gui.help.contents import page_text
from attractorlab.gui.help.document import blocks_of

_MOST_WORDS = 12
_BEFORE, _EXCERPT = 24, 150
"""The characters of an excerpt before the word that was found, and in all."""
_ASKING = frozenset(
    {"how", "what", "why", "where", "do", "does", "can", "i", "my", "is", "are", "a", "an", "the", "to", "for", "of"}
)
"""The words of a question that say nothing about its subject."""
_PICTURE = "\ufffc"


class SearchWords:
    """What was typed. Each word is plain text, and matches at the start of a word, in either case."""

    def __init__(self, text: str = "") -> None:
        typed = text.split()[:_MOST_WORDS]
        words = [word for word in typed if word.lower() not in _ASKING] or typed
        self.words = [re.compile(_pattern(word), re.IGNORECASE) for word in words]
        self.phrase = re.compile(r"\w*\W+".join(map(_pattern, typed)), re.IGNORECASE)

    def count(self, text: str) -> int:
        """How many of the words are in this text."""
        return sum(bool(word.search(text)) for word in self.words)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """The start and the end of each match in this text, in order."""
        return sorted(found.span() for word in self.words for found in word.finditer(text))


def _pattern(word: str) -> str:
    word = word.strip('"“”?,.') or word
    plural = len(word) > 3 and word.isalpha() and word.lower().endswith("s")
    letters = "".join("[-−]" if letter in "-−" else re.escape(letter) for letter in word)
    return rf"(?<![^\W_]){letters}{'?' if plural else ''}"  # so "tie" finds "ties", and "ties" "tie", but not "cities"


@dataclass(frozen=True)
class Hit:
    """The best place in one section."""

    page: str
    block: int
    """The number of the block in the page's document."""
    title: str
    """Of the page."""
    heading: str
    """Of the section. For the text above the first heading, it is the title."""
    excerpt: str

    @property
    def path(self) -> list[str]:
        """The title, and then the heading if that is another."""
        return [self.title] if self.heading == self.title else [self.title, self.heading]


@dataclass
class _Section:
    page: str
    title: str
    passages: dict[int, str] = field(default_factory=dict)
    """The heading and then each paragraph, line of code or row of a table, by the number of its first block."""


def _sections(page: str) -> Iterator[_Section]:
    document = QTextDocument()
    document.setMarkdown(page_text(page) or "")
    section, start = _Section(page, document.begin().text()), 0
    for block in blocks_of(document):
        if block.blockFormat().headingLevel() and section.passages:
            yield section
            section = _Section(page, section.title)
        text, table = block.text().replace(_PICTURE, "").strip(), QTextCursor(block).currentTable()
        if table and table.cellAt(block.position()).column() > 0:
            section.passages[start] += f" · {text}" if text else ""
        else:
            start = block.blockNumber()
            section.passages[start] = text
    yield section


class SearchIndex:
    """The text of some pages, by sections."""

    def __init__(self, pages: Iterable[str]) -> None:
        self._sections = [section for page in pages for section in _sections(page)]

    def find(self, query: SearchWords) -> list[Hit]:
        """A hit for each section that has all the words.

        Those with the words in their heading come first, then those with the very phrase, then those with all the
        words in one passage. Equally good ones keep the order of the pages.
        """
        found = [
            _best_in(section, query)
            for section in self._sections
            if query.words and query.count(" ".join(section.passages.values())) == len(query.words)
        ]
        return [hit for _, hit in sorted(found, key=lambda each: each[0], reverse=True)]


def _best_in(section: _Section, query: SearchWords) -> tuple[tuple[bool, bool, int], Hit]:
    (first, heading), *body = section.passages.items()

    def merit(block: int) -> tuple[bool, bool, int]:
        text = section.passages[block]
        count = query.count(text)
        return block == first and count == len(query.words), bool(query.phrase.search(text)), count

    block = max(section.passages, key=merit)
    if block == first:
        excerpt = next((text for _, text in body if text), "")[:_EXCERPT]
    else:
        excerpt = _excerpt(section.passages[block], query)
    return merit(block), Hit(section.page, block, section.title, heading, excerpt)


def _excerpt(text: str, query: SearchWords) -> str:
    found = min((start for start, _ in query.spans(text)), default=0)
    start = text.rfind(" ", 0, max(0, found - _BEFORE)) + 1
    return ("…" if start else "") + text[start : start + _EXCERPT]
