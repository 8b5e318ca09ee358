"""The words that give neither a role nor a setting. Some are names, and the rest are passed over where that is safe."""

from dataclasses import dataclass

from attractorlab.core.exercises.statement import StatedVector, Statement
from attractorlab.core.exercises.tokens import LineError, Token
from attractorlab.core.exercises.vocabulary import (
    CONVENTION_WORDS,
    DERIVED_VECTORS,
    NEGATIONS,
    SPOILT_VECTORS,
    misspelling_of,
)
from attractorlab.core.patterns.typed import quoted

_MOST_WORDS_SPELT = 500
_LONGEST_NAME = 3
"""In words. Of a longer run of them, only the last is the name."""
_FILLERS = {
    "a", "an", "the", "of", "in", "is", "are", "it", "its", "to", "from", "with", "for", "by", "use", "using", "given",
    "vector", "vectors", "pattern", "patterns", "state", "net", "network", "rule", "these", "this", "following",
    "associator", "associative", "update", "updates", "first", "second", "third", "fourth", "last", "next", "other",
    "another", "also", "as", "be", "let", "we", "have", "units", "where", "that",
}  # fmt: skip


@dataclass
class _Sentence:
    has_role: bool = False
    has_vector: bool = False
    heir: StatedVector | None = None
    """A vector that only takes over the role of those in earlier sentences."""
    text: str = ""
    words_before: bool = False
    words_after: bool = False
    """Whether words that meant nothing here stand on that side of its first vector."""


class LooseWords:
    """It adds those that mean nothing to ``passed_over``, and sees whether they leave a vector's role in doubt."""

    def __init__(self, passed_over: list[Token]) -> None:
        self._passed_over, self._sentence = passed_over, _Sentence()
        self.waiting: list[Token] = []
        """Those since the last vector or mark, which may turn out to be a name."""

    def negate(self, within: int) -> bool:
        """Whether one of the last so many is a word such as "not"."""
        return any(each.text.lower() in NEGATIONS for each in self.waiting[-within:])

    def are_a_name(self, vector: Token) -> bool:
        """Whether they name this vector, although no colon says so."""
        if len(self.waiting) != 1:
            return False
        (word,) = self.waiting
        if word.kind == "numbers":
            raise LineError(vector.line, f"{word.text} may be a name or a factor. Follow it with a colon, or with ×.")
        return len(word.text) == 1 or not _is_filler(word)

    def take_name(self) -> str:
        """The name that they end in. It is empty where they are only a heading, such as "patterns"."""
        words = self.waiting[-1:] if len(self.waiting) > _LONGEST_NAME else self.waiting[:]
        while len(words) > 1 and _is_filler(words[0]):
            words = words[1:]
        del self.waiting[len(self.waiting) - len(words) :]
        self.pass_over(beside_a_vector=False)
        _require_spelling(words)
        name = " ".join(each.text[1:-1] if each.kind == "quoted" else each.text for each in words)
        return "" if len(name) > 1 and _is_filler(words[0]) else name

    def pass_over(self, *, beside_a_vector: bool) -> None:
        """A stray number is no remark: it may be part of a vector that was mistyped."""
        words, self.waiting = self.waiting, []
        numbers = [each for each in words if each.kind not in ("word", "quoted")]
        if numbers and (beside_a_vector or len(numbers) == len(words)):
            raise LineError(
                numbers[0].line,
                f"the number {quoted(numbers[0].text)} belongs to no vector. Write each vector on one line or in "
                "brackets, and put # before a remark.",
            )
        unknown = [each for each in words if not _is_filler(each)]
        self._passed_over += unknown
        if unknown and self._sentence.has_vector:
            self._sentence.words_after = True
        elif unknown:
            self._sentence.words_before = True

    def note_role(self, word: Token) -> None:
        """A role that comes after the vector, as in "(1, −1) is presented", leaves it in doubt too."""
        self._sentence.words_after |= self._sentence.has_vector and word.kind != "pattern"
        self._sentence.has_role = True

    def note_vector(self, token: Token, heir: StatedVector | None) -> None:
        """``heir`` is the vector itself, if its role is only that of the vectors before it."""
        if not (self._sentence.has_vector or self._sentence.has_role):
            self._sentence.heir, self._sentence.text = heir, token.text
        self._sentence.has_vector = True

    def end_sentence(self, mark: Token) -> None:
        """A vector keeps the role of those before it only where its own sentence says nothing else of it."""
        if mark.text == "?":
            self.pass_over(beside_a_vector=False)
        sentence, self._sentence = self._sentence, _Sentence()
        doubtful = sentence.words_before or (sentence.words_after and mark.kind != "newline")
        if doubtful and (heir := sentence.heir) and heir.partner is None and heir.role in ("pattern", "unmarked"):
            raise LineError(
                heir.line, f"it is not clear what {quoted(sentence.text)} is for. Write store: or cue: before it."
            )


def _is_filler(word: Token) -> bool:
    return word.text.lower() in _FILLERS


def _require_spelling(words: list[Token]) -> None:
    """Raises a LineError at a word that is nearly one of the vocabulary."""
    for word in words[:_MOST_WORDS_SPELT]:
        if word.kind == "word" and (meant := misspelling_of(word.text)):
            raise LineError(
                word.line, f"did you mean “{meant}” by {quoted(word.text)}? If not, put it in double quotes."
            )


def require_harmless(statement: Statement) -> None:
    """Raises a LineError at a word that speaks of a vector or a convention which is not given."""
    _require_spelling(statement.passed_over)
    has_cue = any(each.role in ("cue", "question", "input") for each in statement.entries)
    given = {*statement.settings, *(["noise"] if has_cue else [])}
    given |= {"order"} if "schedule" in given else set()
    for word in statement.passed_over:
        if word.text.lower() in (*DERIVED_VECTORS, *(() if has_cue else SPOILT_VECTORS)):
            raise LineError(
                word.line, f"a vector is described by {quoted(word.text)}. Write it out, as in cue: 0 0 1 -1."
            )
        name, example = CONVENTION_WORDS.get(word.text.lower(), ("", ""))
        if name and name not in given:
            raise LineError(
                word.line,
                f"what this says of the {name} cannot be read. Add a line such as “{example}”, or put "
                "# before the remark.",
            )
