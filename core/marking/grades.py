"""What grading finds in one file, and in each of its answers."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from attractorlab.core.labs.checking import Answer, Mark
from attractorlab.core.labs.journal import Attempts
from attractorlab.core.marking.senders import Sender, sender_of

OTHER_EDITION = "It was made with another edition of the lab, so its questions may have differed."


@dataclass(frozen=True)
class GradedAnswer:
    """One task of one hand-in. Its figures stay in the file, since a class's would not fit in memory."""

    answer: Answer = field(default_factory=Answer)
    figures: int = 0
    digest: str = ""
    """Of the answer and its figures, to which the lecturer's mark is tied."""
    mark: Mark | None = None
    """None for an essay, and where the check failed."""
    attempts: Attempts | None = None
    first_mark: Mark | None = None
    fault: str = ""
    """Why it could not be read or checked."""

    @property
    def given(self) -> bool:
        """Whether there is anything to mark."""
        return self.answer.given or bool(self.figures)

    @cached_property
    def wording(self) -> str:
        """The text's words alone, without capitals or punctuation."""
        return " ".join(re.findall(r"\w+", self.answer.text.casefold()))


@dataclass(eq=False)
class Grade:
    """One file's row of the results."""

    file: str
    student: str = ""
    digest: str = ""
    """Of the whole file."""
    answers: dict[str, GradedAnswer] = field(default_factory=dict)
    """By task. It is empty if the file could not be graded."""
    problems: list[str] = field(default_factory=list)
    source: str = ""
    """As in its ``Submission``."""

    @cached_property
    def sender(self) -> Sender | None:
        """Who handed it in, if a course system named the file."""
        return sender_of(self.file)

    @property
    def key(self) -> str:
        """Tells this hand-in from all others, in any download from the same system."""
        return f"{self.digest} {self.sender.number if self.sender else self.file.removeprefix(self.source)}"

    @property
    def title(self) -> str:
        """The id and the sender's name, or else the file's name."""
        name = self.sender.name if self.sender else ""
        return f"{self.student} ({name})" if self.student and name else self.student or name or self.file
