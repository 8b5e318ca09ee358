"""Saves or copies the worked solution of the net on show."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from attractorlab.core.typesetting.worked_solution import FORMS, WorkedSolution
from attractorlab.core.views.cue_table import derivation_of
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.exporting import copy_later, export_file


def save_solution(parent: QWidget, session: Session, *, answered: bool = True) -> None:
    """Or, if it is not to be ``answered``, the question."""
    if shown := session.solver.solution:
        what = "solution" if answered else "question"
        export_file(
            parent,
            f"Save the {what}",
            what,
            FORMS,
            lambda path: WorkedSolution(derivation_of(shown.scene, shown.net), answered=answered).save(path),
        )


def copy_solution(parent: QWidget, session: Session, write: Callable[[WorkedSolution], str]) -> None:
    """Put the text that ``write`` makes of it on the clipboard."""
    if shown := session.solver.solution:
        copy_later(parent, lambda: write(WorkedSolution(derivation_of(shown.scene, shown.net))))
