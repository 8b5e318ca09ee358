"""Reads the tokens of a problem, one after another, into its statement."""

import re

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.exercises.loose_words import LooseWords, require_harmless
from attractorlab.core.exercises.statement import Said, StatedVector, Statement
from attractorlab.core.exercises.tokens import LineError, Token, tokens
from attractorlab.core.exercises.values import at_line, bare_rows, list_values, setting_of
from attractorlab.core.exercises.vocabulary import PHRASES, Firmness
from attractorlab.core.patterns.typed import parse_vector, quoted, require_equal_rows

_JOINING_WORDS = {"and", "or", "then"}
_BOTH_WAYS = ("↔", "⟷", "⇔", "⇄", "<->", "<=>")


def read_statement(text: str) -> Statement:
    """Raises a LineError at the first thing that cannot be read."""
    reader = _Reader()
    for token in tokens(text):
        reader.take(token)
    return reader.finished()


class _Reader:
    """Words give the role of the vectors that follow them, until other words give another."""

    def __init__(self) -> None:
        self._statement = Statement()
        self._role, self._role_line, self._role_is_unused = "unmarked", 0, False
        """The role is unused until a vector or a full stop follows its word."""
        self._awaited: Token | None = None
        """The word for the weights, a threshold or an order, while their numbers are still to come."""
        self._in_matrix = False
        """Whether more rows of the weights may follow."""
        self._words = LooseWords(self._statement.passed_over)
        self._name = ""
        self._last: list[StatedVector] = []
        """The vectors just read, which an arrow or a colon would pair with the next."""
        self._link: Token | None = None
        self._asks_for_x = False
        """Whether a question mark stands in the place of a pair's first side."""
        self._previous = Token("newline", "", 0)
        self._pairs_in_words = False
        """Whether this sentence is one such as "associate this with that"."""

    def take(self, token: Token) -> None:
        kind = token.kind
        if kind == "pairing":
            self._take_role(token._replace(kind="pattern"))
            self._pairs_in_words = True
        elif (
            self._pairs_in_words
            and token.text.lower() in ("with", "to", "onto")
            and self._last
            and not self._words.waiting
        ):
            self._take_link(token)
        elif kind in ("list", "broken", "signs", "numbers"):
            self._take_numbers(token)
        elif kind in ("word", "quoted") and token.text.lower() not in _JOINING_WORDS:
            self._words.waiting.append(token)
        elif kind == "link" or (kind == "colon" and self._last and not self._words.waiting and not self._link):
            self._take_link(token)
        elif kind in ("equals", "colon"):
            self._take_name()
        elif kind in ("pattern", "input", "target", "cue", "question", "weights", "threshold", "order"):
            self._take_role(token)
        else:
            self._take_setting(token)
            self._end_clause(token)
        if kind == "newline" or token.text in (".", "!") or (token.text == "?" and self._previous.kind != "link"):
            self._words.end_sentence(token)
            self._pairs_in_words = False
        self._previous = token

    def finished(self) -> Statement:
        if self._awaited and self._awaited.kind == "weights":
            raise LineError(self._awaited.line, "no rows of weights follow.")
        require_harmless(self._statement)
        with at_line(1):
            rows = self._statement.weights
            require_equal_rows([line for line, _ in rows], [len(row) for _, row in rows])
        return self._statement

    def _take_setting(self, token: Token) -> None:
        if token.kind == "setting":
            name, value = setting_of(token)
            self._statement.set(name, Said(value, token.line))
        elif token.kind == "noise":
            self._statement.set("noise", Said(re.sub(r"(?i)noise|[\s:=]", "", token.text), token.line))
        elif token.kind.startswith("phrase"):
            _, name, value, firmness = PHRASES[int(token.kind.removeprefix("phrase"))]
            if self._words.negate(within=3):
                raise LineError(
                    token.line,
                    f"this seems to say what the net is not: {quoted(token.text)}. Say what it is instead, "
                    "or put # before the remark.",
                )
            self._statement.set(name, Said(value, token.line, firmness))

    def _end_clause(self, token: Token) -> None:
        if self._link:
            raise LineError(token.line, f"no vector follows {quoted(self._link.text)}.")
        self._words.pass_over(beside_a_vector=bool(self._last))
        self._last, self._asks_for_x = [], False
        blank_line = token.kind == self._previous.kind == "newline"
        self._in_matrix &= (token.kind == "newline" and not blank_line) or token.text in (",", ";")
        if token.kind != "newline":
            self._name = ""
        if token.text == ".":
            self._role_is_unused = False
        if self._awaited and self._awaited.kind != "weights" and self._previous.kind not in ("equals", "colon"):
            self._statement.passed_over.append(self._awaited)
            self._awaited = None

    def _take_role(self, token: Token) -> None:
        self._words.pass_over(beside_a_vector=False)
        self._in_matrix = False
        if token.kind in ("weights", "threshold", "order"):
            self._awaited, self._last = token, []
            return
        self._awaited = None
        # In "test it with the input", and in "test the memory with", the first word decides.
        qualifies = self._role_is_unused and self._role_line == token.line and token.kind in ("input", "pattern")
        if self._role == "question":  # "is the memory" still asks, but "can it store" stores
            qualifies &= token.text.lower().startswith(("memor", "input"))
        if not (qualifies and self._role in ("cue", "pattern", "question")):
            self._role = token.kind
        self._words.note_role(token)
        self._role_line, self._role_is_unused = token.line, True

    def _take_name(self) -> None:
        self._name = self._words.take_name() or self._name
        self._in_matrix = False

    def _take_link(self, token: Token) -> None:
        if token.text == "|" and (self._in_matrix or self._awaited):
            return
        if not (self._asks_for_x or self._last):
            raise LineError(token.line, f"no vector stands before {quoted(token.text)}.")
        self._link = token
        if token.text in _BOTH_WAYS:
            self._statement.set("model", Said("bam", token.line, Firmness.HINT))

    def _take_numbers(self, token: Token) -> None:
        if token.text == "?":
            self._take_question_mark()
            return
        if token.kind == "signs":
            rows = [parse_vector(token.text)]
        elif token.kind == "numbers":
            rows = bare_rows(token, may_be_several=not (self._awaited or self._in_matrix))
        else:
            matrix = list_values(token)
            rows = list(matrix if matrix.shape[1] > 1 or self._reads_weights else matrix.T)
        if self._reads_weights:
            self._take_weights(token, rows)
        elif self._awaited:
            self._take_awaited(self._awaited, np.concatenate(rows), token.line)
        elif len(rows) == len(rows[0]) == 1 and not self._takes_one_number():
            self._words.waiting.append(token)
        else:
            self._take_vectors(token, rows)

    @property
    def _reads_weights(self) -> bool:
        return self._in_matrix or (self._awaited is not None and self._awaited.kind == "weights")

    def _takes_one_number(self) -> bool:
        """Only a target can be a single number."""
        return bool(self._link or self._role == "target" or self._name.lower().startswith(("t", "y")))

    def _take_question_mark(self) -> None:
        """After an arrow it makes the vector before it a cue. Before one, the vector after it."""
        if self._link:
            for entry in self._last:
                entry.role = "cue"
            self._link, self._last = None, []
        else:
            self._asks_for_x = not self._last

    def _take_weights(self, token: Token, rows: list[Floats]) -> None:
        if self._statement.weights and not self._in_matrix:
            raise LineError(token.line, f"there are weights on line {self._statement.weights[0][0]} already.")
        self._words.pass_over(beside_a_vector=True)
        self._statement.weights += [(token.line, row) for row in rows]
        self._awaited, self._in_matrix = None, len(rows) == 1

    def _take_awaited(self, word: Token, values: Floats, line: int) -> None:
        self._words.pass_over(beside_a_vector=True)
        self._statement.set(word.kind, Said(tuple(values.tolist()), line))
        self._awaited, self._name = None, ""

    def _take_vectors(self, token: Token, rows: list[Floats]) -> None:
        if self._role in ("pattern", "unmarked") and self._words.negate(within=2):
            raise LineError(
                token.line, f"it seems that {quoted(token.text)} is not to be stored. Write cue: before it."
            )
        if not self._name and self._words.are_a_name(token):
            self._take_name()
        self._words.pass_over(beside_a_vector=True)
        name, self._name = self._name, ""
        entries = [StatedVector(self._role, name if len(rows) == 1 else "", row, token.line) for row in rows]
        if self._link and self._asks_for_x:
            for entry in entries:
                entry.role, entry.for_y = "cue", True
        elif self._link:
            entries = self._paired(entries, token)
        if "?" in token.text and (self._role not in ("cue", "question") or (self._link and not self._asks_for_x)):
            raise LineError(token.line, "only a cue may have unknown units. Write cue: before it.")
        inherits_role = entries and self._statement.entries and not self._role_is_unused
        self._words.note_vector(token, entries[0] if inherits_role else None)
        self._statement.entries += entries
        # Of several bare vectors, as in "10 → 1, 01 → 0", an arrow takes the last alone.
        self._last = entries if token.kind == "list" else entries[-1:]
        self._link, self._asks_for_x, self._role_is_unused = None, False, False

    def _paired(self, entries: list[StatedVector], token: Token) -> list[StatedVector]:
        """Make the first of these the partners of those before the link, and return any that are left."""
        count = len(self._last)
        if token.kind == "list" and len(entries) != count:
            raise LineError(
                token.line, f"the two sides have {count} and {len(entries)} vectors. Give a target for each."
            )
        if self._role == "cue" and self._role_line == token.line:
            raise LineError(token.line, "a cue is one vector, not a pair. Leave its target out.")
        for entry, partner in zip(self._last, entries, strict=False):
            entry.role, entry.partner = "pattern", partner
        return entries[count:]
