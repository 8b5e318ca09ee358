"""Work that fills a view is done once, and only while the view can be seen."""

import threading

from PySide6.QtWidgets import QWidget

from attractorlab.core.progress import checkpoint
from attractorlab.gui.basins import distance_view
from attractorlab.gui.controllers.analysis import Analysis


def test_hiding_the_view_stops_the_work_and_showing_it_starts_it_again(qtbot):
    view, started, may_end, answers = QWidget(), [], threading.Event(), []
    qtbot.addWidget(view)
    analysis = Analysis(view)

    def work():
        started.append(True)
        while not may_end.wait(0.001):
            checkpoint()
        return len(started)

    analysis.ask("key", work, answers.append)
    assert not analysis.worker.busy
    view.show()
    qtbot.waitUntil(lambda: len(started) == 1)
    view.hide()
    assert (analysis.worker.busy, analysis.pending) == (False, True)
    may_end.set()
    view.show()
    qtbot.waitUntil(lambda: answers == [2])
    analysis.ask("key", work, answers.append)
    assert (answers, len(started)) == ([2, 2], 2)


def test_a_new_cue_does_not_redo_what_rests_on_the_net_alone(ui, monkeypatch):
    nets, real = [], distance_view.recall_by_distance
    monkeypatch.setattr(distance_view, "recall_by_distance", lambda net, *rest: nets.append(net) or real(net, *rest))
    ui.tab("Basins")
    ui.tab("Recall")
    ui.drag(0)
    ui.tab("Basins")
    assert len(nets) == 1
    ui.choose("Rule", "Storkey")
    assert len(nets) == 2
