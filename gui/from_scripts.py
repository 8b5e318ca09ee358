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
_windows: list[Any] = []
"""Those that are open in another program's event loop, which nothing else keeps alive."""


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
    from PySide6.QtWidgets import QApplication

    from attractorlab.gui.app import name_and_style
    from attractorlab.gui.main_window import MainWindow

    hosted, collecting = QApplication.instance() not in (None, *_own), gc.isenabled()
    if QApplication.instance() is None:
        _own.append(QApplication([]))
        name_and_style(_own[0])
    window = MainWindow()
    if scene:
        window.session.document.begin_example(scene)
    window.show()
    if hosted:
        _windows.append(window)
        return
    try:
        QApplication.exec()
    finally:
        window.deleteLater()
        if collecting:  # the window collects for itself
            gc.unfreeze()
            gc.enable()
