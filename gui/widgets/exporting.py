"""Asks for files to read or write, and writes or copies off the UI thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox, QWidget

from attractorlab.gui.controllers.errands import run_errand
from attractorlab.gui.controllers.user_data import preferences
from attractorlab.gui.widgets.busy import show_while_busy

_LAST_FOLDER = "last_folder"


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _warning(parent: QWidget, title: str, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent.window(), textFormat=Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def complain(parent: QWidget, title: str, error: Exception) -> None:
    _warning(parent, title, str(error)).open()


def _last_folder() -> str:
    folder = str(preferences().value(_LAST_FOLDER, ""))
    return folder if Path(folder).is_dir() else ""


def _file_dialog(parent: QWidget, title: str, start: str, filters: str) -> QFileDialog:
    """One that remembers the folder which is chosen."""

    def remember(names: list[str]) -> None:
        if names:
            preferences().setValue(_LAST_FOLDER, str(Path(names[0]).parent))

    dialog = QFileDialog(parent.window(), title, start, filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(remember)
    return dialog


def ask_where(parent: QWidget, title: str, name: str, kinds: dict[str, str], chosen: Callable[[Path], None]) -> None:
    """``kinds`` maps each suffix to its description. The dialog adds the suffix before it asks about overwriting."""
    filters = {f"{words} (*.{suffix})": suffix for suffix, words in kinds.items()}
    dialog = _file_dialog(parent, title, str(Path(_last_folder(), name)), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda selected: dialog.setDefaultSuffix(filters[selected]))
    dialog.fileSelected.connect(lambda path: chosen(Path(path)))
    dialog.open()


def ask_which(
    parent: QWidget,
    title: str,
    kinds: str,
    chosen: Callable[[list[Path]], None],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
    folder: str = "",
) -> None:
    """Ask for files to read. ``kinds`` is the dialog's filter, and all files are offered beside it."""
    dialog = _file_dialog(parent, title, _last_folder() or folder, f"{kinds};;All files (*)")
    dialog.setFileMode(mode)
    dialog.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
    dialog.open()


def write_later(parent: QWidget, title: str, write: Callable[[], object]) -> None:
    """Off the UI thread, with its progress in the status bar."""
    window = parent.window()
    errand = run_errand(
        window, write, lambda _: tell(window, "The file has been written."), partial(complain, parent, title)
    )
    show_while_busy(window, errand, title)


def write_despite(loss: str, parent: QWidget, title: str, write: Callable[[], object]) -> None:
    """The same, but if the file would lose something, only once the user has read what."""
    if not loss:
        write_later(parent, title, write)
        return
    box = _warning(parent, title, loss)
    box.addButton("Export anyway", QMessageBox.ButtonRole.AcceptRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.accepted.connect(lambda: write_later(parent, title, write))
    box.open()


def export_file(parent: QWidget, title: str, name: str, kinds: dict[str, str], write: Callable[[Path], object]) -> None:
    ask_where(parent, title, name, kinds, lambda path: write_later(parent, title, lambda: write(path)))


def tell(widget: QWidget, message: str) -> None:
    """Say briefly, in the status bar, that something unseen has been done."""
    if isinstance(window := widget.window(), QMainWindow):
        window.statusBar().showMessage(message, 3000)


def copy_later(parent: QWidget, write: Callable[[], str]) -> None:
    """Put a text on the clipboard, which is made off the UI thread."""
    window = parent.window()

    def copied(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        tell(window, "Copied to the clipboard.")

    show_while_busy(window, run_errand(window, write, copied, partial(complain, window, "Copy")), "Copy")
