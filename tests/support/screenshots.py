"""Takes the tour of docs/tour.md in the real window, and saves its pictures. See scripts/screenshots."""

from PIL import Image
from PySide6.QtWidgets import QApplication

from support import ROOT
from support.driver import Driver


def take_the_tour(ui):
    """Yields each picture's name when the window is ready for it."""
    ui.click("Sweep")
    ui.click("Next flip")
    yield "recall"
    ui.example("alphabet")
    ui.choose("Rule", "Hebb")
    ui.click("Explain")
    yield "why"
    ui.choose("Rule", "Delta")
    ui.tab("Learning")
    for _ in range(12):
        ui.click("One epoch")
    ui.click("One pattern")
    yield "learning"
    ui.example("example-9")
    ui.tab("Basins")
    ui.choose("Schedule of the search", "Synchronous")
    yield "basins"
    ui.example("example-13")
    ui.tab("Weights")
    ui.click("Run")
    yield "phase-plane"


if __name__ == "__main__":
    application = QApplication([])
    application.setStyle("Fusion")
    driver = Driver(size=(1280, 720))
    for name in take_the_tour(driver):
        path = ROOT / "docs" / "images" / f"{name}.png"
        driver.settle()
        driver.window.grab().save(str(path))
        Image.open(path).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
    driver.dispose()
