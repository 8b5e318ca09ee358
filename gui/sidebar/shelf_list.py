"""The list of memories: a thumbnail, a name and a verdict on stability for each."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.views.shelf_status import memory_status
from attractorlab.gui.controllers.paged_rows import Index
from attractorlab.gui.controllers.solver import BuiltNet
from attractorlab.gui.widgets.parts import configured
from attractorlab.gui.widgets.pictures import draw_thumbnails, pattern_image
from attractorlab.gui.widgets.theme import theme

_TOP = QModelIndex()


def _title(memory: Memory) -> str:
    """Its name, and its label unless the name was made from that."""
    is_shown = not memory.label or memory.label in (memory.name, memory.name.rpartition(" (")[0])
    return memory.name if is_shown else f"{memory.name} · label {memory.label}"


def _begins(places: Sequence[int], first: Sequence[int]) -> bool:
    return list(places[: len(first)]) == list(first)


class ShelfModel(QAbstractListModel):
    renamed = Signal(int, str)
    switched = Signal(int, bool)

    def __init__(self, scene: Scene, parent: QWidget) -> None:
        super().__init__(parent)
        self.scene = scene
        self.built: BuiltNet | None = None
        self.listed: Sequence[int] = range(len(scene.shelf))
        """The place on the shelf of each row's memory."""

    def show(self, scene: Scene, built: BuiltNet | None, listed: Sequence[int]) -> None:
        """Rows that only follow on from the present ones leave the selection and the scrolling alone."""
        count = len(self.listed)
        follows = listed is self.listed or (len(scene.shelf) == len(self.scene.shelf) and _begins(listed, self.listed))
        grows = follows and len(listed) > count
        if grows:
            self.beginInsertRows(_TOP, count, len(listed) - 1)
        elif not follows:
            self.beginResetModel()
        self.scene, self.built, self.listed = scene, built, listed
        if grows:
            self.endInsertRows()
        elif not follows:
            self.endResetModel()

    def memory(self, index: Index) -> Memory:
        return self.scene.shelf[self.listed[index.row()]]

    def status(self, row: int) -> tuple[str, str]:
        """The words, and their colour."""
        colours, place = theme(), self.listed[row]
        if not self.scene.shelf[place].enabled:
            return "switched off", colours.faint
        pattern = bisect_left(self.built.scene.stored, place) if self.built else 0
        if self.built is None or pattern >= len(self.built.stability.ties):
            return "…", colours.faint
        held, words = memory_status(self.built.net, pattern, self.built.stability)
        return (f"✓ {words}", colours.green) if held else (f"✗ {words}", colours.red)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        extra = flag.ItemIsEditable | flag.ItemIsUserCheckable | flag.ItemIsDragEnabled
        return super().flags(index) | extra if index.isValid() else flag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        memory = self.memory(index)
        if role == Qt.ItemDataRole.EditRole:
            return memory.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{_title(memory)}, {self.status(index.row())[0]}"
        if role == Qt.ItemDataRole.CheckStateRole:
            return Qt.CheckState.Checked if memory.enabled else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role == Qt.ItemDataRole.CheckStateRole:
            self.switched.emit(self.listed[index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        elif value != self.memory(index).name:
            self.renamed.emit(self.listed[index.row()], value)
        return True


class _Row(QStyledItemDelegate):
    def __init__(self, model: ShelfModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 12)

    def _text_area(self, rect: QRect) -> QRect:
        """What the tick box and the thumbnails leave of a row."""
        thumbnails = rect.height() if self._model.scene.layer_count == 1 else 7 * rect.height() // 5 + 10
        return rect.adjusted(30 + thumbnails, 4, -2, -4)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(self._text_area(option.rect))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        scene, rect, colours = self._model.scene, option.rect, theme()
        memory = self._model.memory(index)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:  # a tint, on which the status keeps its colour
            tint = QColor(colours.blue)
            tint.setAlpha(50)
            painter.fillRect(rect, tint)
            option.state &= ~QStyle.StateFlag.State_Selected
        option.state &= ~QStyle.StateFlag.State_HasFocus
        super().paint(painter, option, index)
        text, (status, colour) = self._text_area(rect), self._model.status(index.row())
        lines: Sequence[tuple[str, str, Qt.AlignmentFlag]] = (
            (_title(memory), colours.ink, Qt.AlignmentFlag.AlignTop),
            (status, colour, Qt.AlignmentFlag.AlignBottom),
        )
        for words, ink, alignment in lines:
            painter.setPen(QColor(ink))
            painter.drawText(
                text, alignment, option.fontMetrics.elidedText(words, Qt.TextElideMode.ElideRight, text.width())
            )
        painter.setOpacity(1 if memory.enabled else 0.35)
        images = [
            pattern_image(side, shape)
            for side, shape in zip(memory.sides[: scene.layer_count], scene.pattern_shapes, strict=False)
        ]
        draw_thumbnails(
            painter, QRectF(rect.left() + 26, rect.top() + 3, text.left() - rect.left() - 32, rect.height() - 6), images
        )
        painter.restore()


class ShelfList(QListView):
    moved = Signal(int, int)

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        configured(self, accessibleName="Memories", uniformItemSizes=True)
        configured(self, layoutMode=QListView.LayoutMode.Batched, batchSize=2000)  # so a long list never stalls
        self.memories = ShelfModel(scene, self)
        self.setModel(self.memories)
        self.setItemDelegate(_Row(self.memories, self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.EditKeyPressed)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def minimumSizeHint(self) -> QSize:
        return QSize(12 * self.fontMetrics().height(), 4 * self.fontMetrics().height())

    @property
    def places(self) -> list[int]:
        listed, selection = self.memories.listed, self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return sorted({place for each in ranges for place in listed[each.top() : each.bottom() + 1]})

    def choose(self, place: int) -> None:
        """Or, if that memory is not listed, the nearest that is."""
        listed = self.memories.listed
        self.setCurrentIndex(self.memories.index(min(bisect_left(listed, place), len(listed) - 1)))

    def dropEvent(self, event: QDropEvent) -> None:
        target = self.indexAt(event.position().toPoint()).row()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QAbstractItemView.State.NoState)
        self.moved.emit(self.memories.listed[self.currentIndex().row()], self.memories.listed[target])  # −1 is the last
