"""A real window for each test. A test that leaves a thread, a timer or a window behind fails."""

import gc
import threading

import pytest
from PySide6.QtWidgets import QApplication

from attractorlab.gui.controllers import user_data
from support.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Opens windows that share one private data folder."""
    monkeypatch.setattr(user_data, "data_folder", lambda: tmp_path / "données du lab")
    QApplication.setStyle("Fusion")
    threads, drivers = set(threading.enumerate()), []

    def open_window():
        drivers.append(Driver(qtbot))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.dispose()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= threads)
    gc.collect()
    gc.enable()  # a window turns it off
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def ui(launch):
    return launch()
