from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDockWidget,
    QSplitter,
)

from attractorlab.gui.widgets.theme import theme
from support.screenshots import take_the_tour


def test_on_the_tour_every_control_has_a_name_and_a_disabled_one_says_why(ui):
    for _ in take_the_tour(ui):
        for control in ui.shown():
            if isinstance(control, QComboBox | QAbstractSpinBox) or control.inherits("QSlider"):
                assert control.accessibleName()
            if (
                isinstance(control, QAbstractButton | QAbstractSlider)
                and not control.isEnabled()
                and not control.inherits("QScrollBar")
                and not control.parent().inherits("QTabBar")
            ):
                usual = ((control.inherits("QToolButton") and control.defaultAction()) or control).property("tip")
                assert control.toolTip() not in ("", usual)


def test_larger_text_and_the_dark_theme_reach_the_plots(ui):
    palette, size = QApplication.palette(), ui.find("Shelf").font().pointSizeF()
    try:
        ui.menu("Larger text")
        ui.menu("Switch light and dark")
        plot = ui.find("Energy")
        assert plot.getAxis("left").style["tickFont"].pointSizeF() == ui.find("Shelf").font().pointSizeF() > size
        assert plot.backgroundBrush().color().name() == theme().paper != "#ffffff"
    finally:
        ui.menu("Usual text size")
        QApplication.setPalette(palette)


def test_the_layout_is_remembered(launch):
    first = launch()
    first.window.findChild(QSplitter, "inspector").setSizes([150, 330])
    first.quit()
    plots, panels = launch().window.findChild(QSplitter, "inspector").sizes()
    assert panels > 1.5 * plots


def test_the_tabs_stay_in_place_when_the_experiments_take_the_sidebars_room(ui):
    def place():
        return ui.window.pages.tabBar().mapTo(ui.window, QPoint()).x()

    before = place()
    ui.tab("Experiments")
    assert 2 * ui.window.pages.x() < before == place()
    ui.tab("Recall")
    assert place() == before


def test_no_kind_of_net_squeezes_the_lab_sheet_on_a_laptop(ui):
    ui.window.resize(1358, 732)
    ui.begin_lab("Hebb by hand")
    sheet = ui.window.findChild(QDockWidget)
    before = sheet.width(), ui.window.width()
    for key in ("example-1", "linear", "softmax", "continuous"):
        ui.example(key)
        assert (sheet.width(), ui.window.width()) == before
