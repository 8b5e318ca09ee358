"""The window: its menus, its sidebar and its pages."""

from functools import partial
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QIcon, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QLayout, QMainWindow, QMenu

from attractorlab.core.edits.spec import examples, scene_of
from attractorlab.gui.appearance import Appearance
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker
from attractorlab.gui.files.menu import FileMenu
from attractorlab.gui.garbage import Collector
from attractorlab.gui.help.menu import HelpMenu
from attractorlab.gui.help.topics import close_help, explained_by
from attractorlab.gui.pages import Pages
from attractorlab.gui.presenting import Presenting
from attractorlab.gui.recall.page import RecallPage
from attractorlab.gui.sidebar.model_panel import ModelPanel
from attractorlab.gui.sidebar.problem_panel import ProblemPanel
from attractorlab.gui.sidebar.scene_chooser import SceneChooser
from attractorlab.gui.sidebar.shelf import Shelf
from attractorlab.gui.widgets.card import Card, conceal
from attractorlab.gui.widgets.icons import draw_icons, with_icon
from attractorlab.gui.widgets.parts import action, column, configured, panel, row, split, tool
from attractorlab.gui.window_keys import WindowKeys

if TYPE_CHECKING:
    from attractorlab.gui.labs.dock import LabDock
    from attractorlab.gui.labs.lesson_bar import LessonBar

_PAGE_KEYS = 1, 2, 3, 4, 7, 8
"""With Ctrl. The lab sheet and the lesson have 5 and 6."""


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._collector = Collector(self)
        self.setWindowIcon(QIcon(str(files("attractorlab.resources") / "icon.svg")))
        self.appearance = Appearance(self)
        if layout := self.layout():  # or it would push the window wider than its screen
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.session = Session.on(scene_of(next(iter(examples().values()))), self)
        self.recall, self.shelf = RecallPage(self.session), Shelf(self.session)
        self.pages = Pages(self.session, self.recall)
        self._sidebar = Card(
            SceneChooser(self.session), (self.shelf, 1), (ProblemPanel(self.session), 1), ModelPanel(self.session)
        )
        body = split(Qt.Orientation.Horizontal, (self._sidebar, 0), (self.pages, 1), name="sidebar")
        body.setSizes([15 * self.fontMetrics().height(), 1000])
        self._middle = column((body, 1), margin=6)
        self.setCentralWidget(panel(self._middle))
        self._lab: LabDock | None = None
        self._lesson: LessonBar | None = None
        self.files, self.presenting = FileMenu(self, self.session), Presenting(self, self.appearance)
        self._gallery = action(self, "&Examples", self._show_gallery, "Ctrl+G", "A gallery of nets to try")
        self._guide = action(self, "Le&sson", self._toggle_lesson, "Ctrl+6", "A guided walk through the subject")
        self._lab_sheet = action(self, "&Lab sheet", self._toggle_lab, "Ctrl+5", "Exercises that check themselves")
        with_icon(self._gallery, "view-grid-outline")
        with_icon(self._guide, "school-outline").setCheckable(True)
        with_icon(self._lab_sheet, "clipboard-check-outline").setCheckable(True)
        corner = (self._gallery, self._guide, self.presenting.command, self._lab_sheet)
        self._corner = panel(row(*(configured(tool(each), autoRaise=True) for each in corner)))
        self.pages.setCornerWidget(self._corner)
        self._build_menus()
        WindowKeys(self)
        self.statusBar().hide()
        self._connect()
        self.resize(self.appearance.room.boundedTo(QSize(1440, 860)))
        self.appearance.restore_layout()
        self.recall.board.grids[0].setFocus()
        self._painted = False

    def _connect(self) -> None:
        self.files.filing.opened.connect(self._follow_notebook)
        self.session.solver.give_way_to(self.files.filing.reader)
        self.session.solver.released.connect(self._release_net)
        self.statusBar().messageChanged.connect(lambda message: self.statusBar().setVisible(bool(message)))
        self.session.requests.marking.connect(self._show_marking)
        self.session.requests.lab.connect(self._open_lab)
        self.session.requests.lesson.connect(lambda lesson: self._lesson_bar().begin(lesson))
        self.pages.currentChanged.connect(self._fit_sidebar_to_page)
        self.presenting.changed.connect(self.recall.present)
        for command in (self.presenting.command, self._guide):
            command.toggled.connect(self._hide_tabs_for_lesson)
        self.presenting.changed.connect(partial(conceal, self._sidebar, "presenting"))

    def _fit_sidebar_to_page(self) -> None:
        """The experiments make their own nets, so their page takes its room."""
        needless = self.pages.current == "Experiments"
        self.pages.indent_tabs(self.pages.x() if needless else 0)
        conceal(self._sidebar, "page", needless)

    def _release_net(self) -> None:
        for analysis in self.findChildren(Analysis):
            analysis.release_net()

    def _hide_tabs_for_lesson(self) -> None:
        """A lesson turns the pages itself, and on a projector needs their row."""
        hidden = self.presenting.command.isChecked() and self._guide.isChecked()
        self.pages.tabBar().setHidden(hidden)
        self._corner.setHidden(hidden)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:  # loading the icons, the plots and numba would hold the first paint up
            self._painted = True
            QTimer.singleShot(0, self, self._finish_launch)

    def _finish_launch(self) -> None:
        def draw(_: object) -> None:
            draw_icons(self)
            self.recall.plots.make_current()
            self.session.solver.refresh()

        Worker(self, once=True).start(lambda: [import_module(name) for name in ("qtawesome", "pyqtgraph")], draw)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.setMinimumSize(self.minimumSizeHint().boundedTo(self.appearance.room))
        return super().event(event)

    def _menu(self, title: str) -> QMenu:
        menu = self.menuBar().addMenu(title)
        menu.setToolTipsVisible(True)
        return menu

    def _build_menus(self) -> None:
        self.menuBar().addMenu(self.files)
        self._menu("&Edit").addActions([*self._undo_and_redo(), *self.files.edit_commands])
        pattern = self._menu("&Pattern")
        pattern.addMenu("&Tool").addActions(self.recall.board.tools.actions())
        pattern.addActions([self.shelf.store, *self.recall.stage.patterns.commands])
        all_cues = action(self, "Run &all cues", lambda: self.session.requests.view.emit(["Solve", "All cues"]))
        check = action(self, "Check my &work", partial(self.pages.open, "Check"), tip="Of a program that you wrote")
        self._menu("&Run").addActions([*self.recall.transport.commands, all_cues, check])
        self._fill_examples_menu(self._menu("E&xamples"))
        view = self._menu("&View")
        for number, title in zip(_PAGE_KEYS, self.pages.titles, strict=True):
            view.addAction(action(self, title, partial(self.pages.open_if_offered, title), f"Ctrl+{number}"))
        view.addActions([self._lab_sheet, self.presenting.command])
        view.addSeparator()
        view.addActions(self.appearance.commands)
        self.menuBar().addMenu(HelpMenu(self.pages))

    def _undo_and_redo(self) -> tuple[QAction, QAction]:
        """Qt's own keep their texts up to date, but they must ask before they leave work."""
        history, retrace = self.session.document.history, self.files.safeguard.retrace
        undo, redo = history.createUndoAction(self, "&Undo"), history.createRedoAction(self, "&Redo")
        undo.triggered.disconnect()
        undo.triggered.connect(lambda: retrace(backwards=True))
        undo.setShortcut(QKeySequence.StandardKey.Undo)
        redo.triggered.disconnect()
        redo.triggered.connect(lambda: retrace(backwards=False))
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        return undo, redo

    def _fill_examples_menu(self, menu: QMenu) -> None:
        open_lesson = action(self, "&Open a lesson…", lambda: self._lesson_bar().browse())
        menu.addActions([self._gallery, self._guide, open_lesson])
        menu.addSeparator()
        groups: dict[str, QMenu] = {}
        for key, spec in examples().items():
            if spec.group not in groups:
                groups[spec.group] = menu.addMenu(spec.group)
                groups[spec.group].setToolTipsVisible(True)
            command = action(self, spec.title, partial(self.open_example, key), tip=f"<p>{spec.note}</p>")
            groups[spec.group].addAction(command)

    def _show_marking(self, source: Path | None) -> None:
        from attractorlab.gui.marking.window import MarkingWindow

        (self.findChild(MarkingWindow) or MarkingWindow(self.session, self)).present(source)

    def _open_lab(self, path: Path) -> None:
        if not self._lab_sheet.isChecked():
            self._lab_sheet.trigger()
        assert self._lab is not None
        self._lab.work.open_lab(path)

    def _show_gallery(self) -> None:
        from attractorlab.gui.gallery import Gallery

        gallery = Gallery(self)
        gallery.chosen.connect(self.open_example)
        gallery.open()

    def _lesson_bar(self) -> "LessonBar":
        from attractorlab.gui.labs.lesson_bar import LessonBar

        if self._lesson is None:
            self._lesson = LessonBar(self.session, self, self.presenting.command)
            self._lesson.open_changed.connect(self._guide.setChecked)
            self._middle.insertWidget(0, self._lesson)
            explained_by(self._lesson, "lecturing")
        return self._lesson

    def _toggle_lesson(self) -> None:
        self._lesson_bar().set_open(self._guide.isChecked())

    def _toggle_lab(self) -> None:
        from attractorlab.gui.labs.dock import LabDock

        wanted = self._lab_sheet.isChecked()
        if self._lab is None:
            self._lab = LabDock(self.session, self)
            self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self._lab)
            explained_by(self._lab, "labs")
            self._lab.toggleViewAction().toggled.connect(self._lab_sheet.setChecked)
        self._lab.setVisible(wanted)

    def _follow_notebook(self) -> None:
        """Opening a file with lab work shows the sheet."""
        if not self._lab_sheet.isChecked() and "lab" in self.session.document.notebook:
            self._lab_sheet.trigger()

    def open_example(self, key: str) -> None:
        self.files.safeguard.open_example(scene_of(examples()[key]), examples()[key].view)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.safeguard.may_close():
            event.ignore()
            return
        if not self.presenting.command.isChecked():  # or else it was remembered as Present began
            self.appearance.remember_layout()
        self.presenting.leave()
        for window in (self, *self.findChildren(QMainWindow)):
            window.hide()  # at once, even if some work takes a moment to stop
        self.statusBar().clearMessage()
        self._collector.stop()
        close_help()
        self.session.player.pause()
        for worker in self.findChildren(Worker):
            worker.close()
