"""The window: its menus, its sidebar and its pages."""

from functools import partial
from importlib import import_module
from importlib.resources import files

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from attractorlab.core.edits.spec import examples, scene_of
from attractorlab.gui.appearance import Appearance
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker
from attractorlab.gui.files.menu import FileMenu
from attractorlab.gui.garbage import Collector
from attractorlab.gui.recall.page import RecallPage
from attractorlab.gui.sidebar.model_panel import ModelPanel
from attractorlab.gui.sidebar.problem_panel import ProblemPanel
from attractorlab.gui.sidebar.scene_chooser import SceneChooser
from attractorlab.gui.sidebar.shelf import Shelf
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import action, column, panel, split, tool

_LATER_PAGES = {
    "Learning": "learning.page:LearningPage",
    "Basins": "basins.page:BasinsPage",
    "Experiments": "experiments.page:ExperimentsPage",
}
"""Each is imported when it is first opened."""
_FRAME = QSize(8, 36)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._collector = Collector(self)
        self.setWindowIcon(QIcon(str(files("attractorlab.resources") / "icon.svg")))
        self.session = Session.on(scene_of(next(iter(examples().values()))), self)
        self.recall, self.shelf = RecallPage(self.session), Shelf(self.session)
        later = {title: partial(self._load_page, path) for title, path in _LATER_PAGES.items()}
        self.pages = LazyTabs("Pages", {"Recall": lambda: self.recall, **later})
        sidebar = panel(
            column(
                SceneChooser(self.session),
                (self.shelf, 1),
                (ProblemPanel(self.session), 1),
                ModelPanel(self.session),
                margin=5,
            )
        )
        body = split(Qt.Orientation.Horizontal, (sidebar, 0), (self.pages, 1), name="sidebar")
        body.setSizes([15 * self.fontMetrics().height() + 10, 1000])
        self.setCentralWidget(body)
        self._lab: QDockWidget | None = None
        self._lab_sheet = action(self, "&Lab sheet", self._toggle_lab, "Ctrl+5", "Exercises that check themselves")
        self._lab_sheet.setCheckable(True)
        self.pages.setCornerWidget(tool(self._lab_sheet))
        self.files = FileMenu(self, self.session)
        self.files.filing.opened.connect(self._follow_notebook)
        self.appearance = Appearance(self)
        self._build_menus()
        self.statusBar().hide()
        self.statusBar().messageChanged.connect(lambda message: self.statusBar().setVisible(bool(message)))
        self.session.requests.page.connect(self.pages.open)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 860)))
        self.appearance.restore_layout()
        self.recall.board.grids[0].setFocus()
        self._painted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:  # loading numba would hold the first paint up
            self._painted = True
            QTimer.singleShot(0, self, self.session.solver.refresh)

    def _load_page(self, path: str) -> QWidget:
        module, name = path.split(":")
        page: QWidget = getattr(import_module(f"attractorlab.gui.{module}"), name)(self.session)
        return page

    def _menu(self, title: str) -> QMenu:
        menu = self.menuBar().addMenu(title)
        menu.setToolTipsVisible(True)
        return menu

    def _build_menus(self) -> None:
        self.menuBar().addMenu(self.files)
        history, edit = self.session.document.history, self._menu("&Edit")
        undo, redo = history.createUndoAction(self, "&Undo"), history.createRedoAction(self, "&Redo")
        for command in (undo, redo):  # they keep their texts up to date, but must ask before they leave work
            command.triggered.disconnect()
            command.triggered.connect(
                lambda _=False, back=command is undo: self.files.safeguard.retrace(backwards=back)
            )
        undo.setShortcut(QKeySequence.StandardKey.Undo)
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        edit.addActions([undo, redo, *self.files.edit_commands])
        pattern = self._menu("&Pattern")
        pattern.addMenu("&Tool").addActions(self.recall.board.commands)
        pattern.addActions([self.shelf.store, *self.recall.board.patterns.commands])
        self._menu("&Run").addActions(self.recall.transport.commands)
        menu, groups = self._menu("E&xamples"), dict[str, QMenu]()
        for key, spec in examples().items():
            if spec.group not in groups:  # the first group stands in the menu itself
                groups[spec.group] = menu.addMenu(spec.group) if groups else menu
                groups[spec.group].setToolTipsVisible(True)
            groups[spec.group].addAction(
                action(self, spec.title, partial(self.open_example, key), tip=f"<p>{spec.note}</p>")
            )
        view = self._menu("&View")
        for number, title in enumerate(("Recall", *_LATER_PAGES), 1):
            view.addAction(action(self, title, partial(self.pages.open, title), f"Ctrl+{number}"))
        view.addAction(self._lab_sheet)
        view.addSeparator()
        view.addActions(self.appearance.commands)
        self._menu("&Help").addAction(action(self, "&Manual", self.show_manual, QKeySequence.StandardKey.HelpContents))

    def show_manual(self) -> None:
        manual = self.findChild(QWidget, "manual") or import_module("attractorlab.gui.manual").Manual(self)
        manual.show()
        manual.raise_()

    def _toggle_lab(self) -> None:
        wanted = self._lab_sheet.isChecked()
        if self._lab is None:
            self._lab = import_module("attractorlab.gui.labs.dock").LabDock(self.session, self)
            self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self._lab)
            self._lab.toggleViewAction().toggled.connect(self._lab_sheet.setChecked)
        self._lab.setVisible(wanted)

    def _follow_notebook(self) -> None:
        """Opening a file with lab work shows the sheet."""
        if not self._lab_sheet.isChecked() and "lab" in self.session.document.notebook:
            self._lab_sheet.trigger()

    def open_example(self, key: str) -> None:
        self.files.safeguard.open_example(scene_of(examples()[key]))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.safeguard.may_close():
            event.ignore()
            return
        self.appearance.remember_layout()
        self.hide()  # at once, even if some work takes a moment to stop
        self.statusBar().clearMessage()
        self._collector.stop()
        self.session.player.pause()
        for worker in self.findChildren(Worker):
            worker.close()
