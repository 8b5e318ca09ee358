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
from attractorlab.gui.files.import_dialog import ImportDialog
from attractorlab.gui.widgets.exporting import complain, png_bytes

FILE_KINDS = f"Patterns and weights (*{' *'.join(readers.SUFFIXES)})"


def import_files(window: QWidget, session: Session, paths: list[Path]) -> None:
    if len(paths) == 1 and (
        paths[0].suffix.lower() in (".tsp", ".tour") or isinstance(session.scene.problem, TourProblem)
    ):
        import_cities(window, session, paths[0])
    else:
        ImportDialog(window, session, paths[0].name, lambda: readers.load(paths)).open()


def import_cities(window: QWidget, session: Session, path: Path) -> None:
    """Or a TSPLIB tour through the present cities, which becomes the cue."""

    def edit(scene: Scene) -> Scene:
        return (
            city_edits.with_tour(scene, read_tour(path))
            if path.suffix.lower() == ".tour"
            else model_edits.set_cities(scene, read_cities(path))
        )

    session.document.edit_slowly("Import cities", edit, partial(complain, window, "Import cities"))


def import_content(window: QWidget, session: Session, data: QMimeData) -> None:
    """Text comes first, since a spreadsheet offers a picture of its cells too."""
    if not data.hasUrls() and (text := data.text()):
        ImportDialog(window, session, "pasted text", lambda: readers.load_text(text)).open()
    elif data.hasImage():
        image = QImage(data.imageData())
        ImportDialog(window, session, "a pasted image", lambda: readers.load_image_bytes(png_bytes(image))).open()
    else:
        complain(window, "Paste", ValueError("There is no text, image or file to read. Copy one first."))
