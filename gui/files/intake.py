"""Sends files, pasted text and pasted images to the right reader."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from attractorlab.core.edits import city_edits, model_edits
from attractorlab.core.files import readers
from attractorlab.core.files.cities import read_cities, read_tour
from attractorlab.core.problems.tour import TourProblem
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.importing.dialog import ImportDialog
from attractorlab.gui.widgets.exporting import complain, png_bytes

FILE_KINDS = f"Patterns and weights (*{' *'.join(readers.SUFFIXES)} *-ubyte)"
_TSPLIB_SUFFIXES = (".tsp", ".tour")


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def import_files(window: QWidget, session: Session, paths: list[Path], *, as_patterns: bool = False) -> None:
    """A table that is given to the salesman is taken for cities, unless it was asked for ``as_patterns``."""
    is_for_salesman = isinstance(session.scene.problem, TourProblem) and not as_patterns
    if len(paths) == 1 and (_suffix(paths[0]) in _TSPLIB_SUFFIXES or is_for_salesman):
        import_cities(window, session, paths[0])
    else:
        ImportDialog(window, session, paths[0].name, partial(readers.load, paths), paths).open()


def import_cities(window: QWidget, session: Session, path: Path) -> None:
    """A table is previewed. A TSPLIB file leaves nothing to guess, and its tour becomes the cue."""

    def edit(scene: Scene) -> Scene:
        if _suffix(path) == ".tour":
            return city_edits.with_tour(scene, read_tour(path))
        return model_edits.set_cities(scene, read_cities(path))

    if _suffix(path) in _TSPLIB_SUFFIXES:
        session.document.edit_slowly("Import cities", edit, partial(complain, window, "Import cities"))
    else:
        ImportDialog(window, session, path.name, partial(readers.load, path), [path], "cities").open()


def import_content(window: QWidget, session: Session, data: QMimeData) -> None:
    """Text comes first, since a spreadsheet offers a picture of its cells too."""
    if not data.hasUrls() and (text := data.text()):
        use = "cities" if isinstance(session.scene.problem, TourProblem) else "replace"
        ImportDialog(window, session, "pasted text", lambda _: readers.load_text(text), use=use).open()
    elif data.hasImage():
        image = QImage(data.imageData())
        ImportDialog(window, session, "a pasted image", lambda _: readers.load_image_bytes(png_bytes(image))).open()
    else:
        complain(window, "Paste", ValueError("There is no text, image or file to read. Copy one first."))
