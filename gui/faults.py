"""What happens on an exception that nothing expected: a dialog with the details, and the work stays."""

import platform
import sys
import traceback
from importlib.metadata import version
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget


def show_fault(window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The signature, after ``window``, is that of ``sys.excepthook``, where exceptions in slots arrive."""
    details = "".join(traceback.format_exception(kind, error, trace))
    if sys.stderr:
        print(details, file=sys.stderr)
    if any(box.isVisible() for box in window.findChildren(QMessageBox, "fault")):
        return  # a fault in a timer or a paint would otherwise open dialogs without end
    details += f"\nAttractor Lab {version('attractor-lab')}, Python {platform.python_version()}, {platform.platform()}"
    box = QMessageBox(QMessageBox.Icon.Critical, "Something went wrong", "", QMessageBox.StandardButton.Close, window)
    box.setObjectName("fault")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(
        f"Attractor Lab has met a fault of its own. Your work is still here.\n\n{kind.__name__}: {str(error)[:300]}"
    )
    box.setDetailedText(details)
    box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole).clicked.connect(
        lambda: QGuiApplication.clipboard().setText(details)
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
