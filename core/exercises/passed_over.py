"""Refuses a problem in which a word that meant nothing to the reader may change the answer."""

from attractorlab.core.exercises.statement import Statement
from attractorlab.core.exercises.tokens import LineError, Token
from attractorlab.core.exercises.vocabulary import CONVENTION_WORDS, DERIVED_VECTORS, SPOILT_VECTORS, misspelling_of
from attractorlab.core.patterns.typed import quoted

_MOST_WORDS_SPELT = 500


def require_spelling(words: list[Token]) -> None:
    """Raises a LineError at a word that is nearly one of the vocabulary."""
    for word in words[:_MOST_WORDS_SPELT]:
        if word.kind == "word" and (meant := misspelling_of(word.text)):
            raise LineError(
                word.line, f"did you mean “{meant}” by {quoted(word.text)}? If not, put it in double quotes."
            )


def require_harmless(statement: Statement) -> None:
    """Raises a LineError at a word that speaks of a vector or a convention which is not given."""
    require_spelling(statement.passed_over)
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
