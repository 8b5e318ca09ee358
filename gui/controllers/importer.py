"""One import, from the choice of a file to the edit that it makes."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from attractorlab.core.files.import_preview import ImportPreview, ImportRequest, preview_import
from attractorlab.core.files.readers import Source
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session


class Importer(QObject):
    began = Signal()
    refused = Signal(object)
    """With the ``ValueError`` of a typed field."""
    previewed = Signal(object)
    """With an ``ImportPreview`` of the present request."""

    def __init__(self, view: QWidget, session: Session, load: Callable[[int | None], Source], use: str) -> None:
        """``load`` reads the file, or as much of it as so many patterns need."""
        super().__init__(view)
        self._session, self._load, self._analysis = session, lru_cache(1)(load), Analysis(view)
        self.request, self.worker = ImportRequest(use=use), self._analysis.worker
        self.preview: ImportPreview | None = None
        self._refusal: ValueError | None = None

    def choose(self, **choices: Any) -> None:
        """Change fields of the request, or options of the reading, and preview the result."""
        own = {name: choices.pop(name) for name in ("use", "index", "zero") if name in choices}
        if "array" in choices:  # roles belong to the cells of one array
            choices |= {"rows": {}, "columns": {}}
        try:
            request = self.request = replace(self.request, options=replace(self.request.options, **choices), **own)
        except ValueError as error:
            self.refuse(error)
            return
        if self._refusal and request.purpose == "patterns":
            self.refuse(self._refusal)
            return
        scene, load, self.preview = self._session.scene, self._load, None
        self.began.emit()

        def work() -> ImportPreview:
            first = request.options.first if request.purpose == "patterns" else None
            return preview_import(load(first), request, scene)

        def fail(error: ValueError) -> None:
            self._show(ImportPreview(request.options, problem=error))

        self._analysis.ask(work, work, self._show, fail)

    def read_again(self) -> None:
        """Preview the file as it now is, with the choices that have been made."""
        self._load.cache_clear()
        self.choose()

    def take_typed(self, choices: dict[str, Any]) -> None:
        """As ``choose``, with all the typed fields, which ends a refusal of one of them."""
        self._refusal = None
        self.choose(**choices)

    def give_role(self, axis: str, place: int | range, role: str) -> None:
        """Give some "rows" or "columns" a role. The latest choice comes last, where it overrides the others."""
        roles = {at: old for at, old in getattr(self.request.options, axis).items() if at != place}
        self.choose(**{axis: roles | {place: role}})

    def refuse(self, error: ValueError) -> None:
        """A field holds what cannot be an option, so nothing may be imported until it is changed."""
        self._analysis.drop()
        self.preview, self._refusal = None, error
        self.refused.emit(error)

    def commit(self) -> None:
        """Make the edit that was previewed."""
        if self.preview is None or self.preview.scene is None:
            raise ValueError("There is nothing to import yet.")
        self._session.open_on_recall("Import", self.preview.scene)
        if self.request.use == "replace":
            self._session.requests.selection.emit(0)  # it is the cue
        # The dialog's objects may outlive it, since the collector passes over those that it has frozen.
        self.preview.release()
        self._load.cache_clear()

    def _show(self, preview: ImportPreview) -> None:
        self.preview = preview
        self.previewed.emit(preview)
