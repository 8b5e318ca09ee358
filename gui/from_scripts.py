"""Opens the window from a script or a notebook."""

import gc
import os
from typing import Any, Unpack

from numpy.typing import ArrayLike

from attractorlab.core.edits.from_net import scene_of_net
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunKeywords, RunOptions, takes_run_options

_own: list[Any] = []
"""The application, if it was made here."""
_windows: dict[int, tuple[Any, bool]] = {}
"""Those that are open in another program's event loop, which nothing else keeps alive. With each, whether Python
was collecting garbage before it."""


@takes_run_options
def show(net: Model | None = None, cue: ArrayLike | None = None, **options: Unpack[RunKeywords]) -> None:
    """Open the window on a net, and wait until it is closed. It offers whatever the script has registered.

    Where Qt is running already, as after ``%gui qt`` in a notebook, it returns at once.

    Parameters
    ----------
    net : a net, such as Hopfield(patterns), optional
        The window works on a copy. Without one it opens on its usual example.
    cue : array_like, optional
        As for ``net.recall``. The default is the first memory.
    """
    scene = None if net is None else scene_of_net(net, cue, RunOptions.checked(options, getattr(net, "size", 0)))
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication

    from attractorlab.gui.app import name_and_style
    from attractorlab.gui.main_window import MainWindow

    hosted = QApplication.instance() not in (None, *_own)
    collecting = gc.isenabled() or any(was_collecting for _, was_collecting in _windows.values())
    if QApplication.instance() is None:
        _own.append(QApplication([]))
        name_and_style(_own[0])
    window = MainWindow()
    if scene:
        window.session.document.begin_example(scene)
    window.show()
    if hosted:
        key = id(window)
        _windows[key] = window, collecting
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.destroyed.connect(lambda: _hand_back(collecting=_windows.pop(key)[1]))
        return
    try:
        QApplication.exec()
    finally:
        window.deleteLater()
        _hand_back(collecting=collecting)


def _hand_back(*, collecting: bool) -> None:
    """A window collects the garbage itself, so Python must take that up again after the last has closed."""
    if collecting and not _windows:
        gc.unfreeze()
        gc.enable()
