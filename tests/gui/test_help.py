"""Help opens at what is on screen, can be searched, and follows its links."""

from importlib.metadata import version

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QToolButton, QWidget

from attractorlab.core.figures.palette import DARK
from attractorlab.gui.help import contents
from attractorlab.gui.help.document import anchors_of, blocks_of, fragments_of
from attractorlab.gui.help.topics import PAGE_TOPICS, TAB_TOPICS, close_help, explained_by, show_help
from attractorlab.gui.help.window import HelpWindow, place_on
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import Notice
from attractorlab.gui.widgets.style import palette_of
from support.driver import LEFT

FILLER = "Some words.\n\n" * 60
SMALL_MANUAL = {
    "index": "# All\n\n## Start\n\n- [One](one.md), [2](two.md)\n- [Gone](gone.md)\n\n## More\n\n- [Two](two.md)\n",
    "one": f"# First\n\n[far](two.md#far-down) [below](#below) [lost](gone.md) [web](https://example.org)\n\n{FILLER}"
    f"## Below\n\nCities have a weight of −1.\n\n{FILLER}",
    "two": f"# Second\n\n{FILLER}## Far down\n\n| Key | Use |\n|---|---|\n| `a.*` | on a tie, `<b>` |\n\n{FILLER}"
    f"## Ties\n\nEqual sums.\n\n{FILLER}",
}


class Reader:
    """Uses the manual's window."""

    def __init__(self):
        (self.window,) = [w for w in QApplication.topLevelWidgets() if isinstance(w, HelpWindow) and w.isVisible()]
        QApplication.processEvents()
        self.view, self.box = self.window.view, self.window.findChild(QLineEdit)
        self.contents, self.hits = self.named("Contents", QListWidget), self.named("Search results", QListWidget)

    def named(self, name, kind):
        return next(each for each in self.window.findChildren(kind) if each.accessibleName() == name)

    @property
    def place(self):
        """The page, and the text at the top of the view."""
        return self.view.page, self.view.cursorForPosition(QPoint(30, 22)).block().text()

    def follow(self, words):
        cursor = self.view.document().find(words)
        cursor.setPosition(cursor.selectionStart() + 1)
        QTest.mouseClick(self.view.viewport(), LEFT, pos=self.view.cursorRect(cursor).center())

    def press(self, name):
        QTest.mouseClick(self.named(name, QToolButton), LEFT)

    def pick(self, items, row):
        QTest.mouseClick(items.viewport(), LEFT, pos=items.visualItemRect(items.item(row)).center())

    def search(self, words):
        self.box.clear()
        QTest.keyClicks(self.box, words)
        QApplication.processEvents()
        return [self.hits.item(row).text() for row in range(self.hits.count())]

    def lit(self):
        """The marked words that can be seen."""
        marks, room = self.view.extraSelections(), self.view.viewport().rect()
        return [mark.cursor.selectedText() for mark in marks if room.contains(self.view.cursorRect(mark.cursor))]


@pytest.fixture
def reader(qapp, tmp_path, monkeypatch):
    for name, text in SMALL_MANUAL.items():
        (tmp_path / f"{name}.md").write_text(text, "utf-8")
    monkeypatch.setattr(contents, "manual_folder", lambda: tmp_path)
    show_help("one")
    yield Reader()
    close_help()


def press_f1(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_F1)
    return Reader()


def test_f1_opens_the_page_for_what_is_on_screen(ui, tmp_path):
    assert press_f1(ui.window).place == ("tour", "A first tour")
    for tab, place in (
        ("Cross-talk", ("failures", "Cross-talk")),
        ("Learning", ("window", "The Learning page")),
        ("Solve", ("solving", "Do my homework")),
        ("Check", ("checking", "Check my code")),
        ("My code", ("checking", "Check Python code")),
    ):
        ui.tab(tab)
        assert press_f1(ui.window).place == place
    ui.click("Lesson")
    assert press_f1(ui.window).view.page == "lecturing"
    ui.click("Close the lesson")
    ui.click("Lab sheet")
    ui.tab("Recall")
    assert press_f1(ui.window).view.page == "labs"
    ui.tab("Solve")
    ui.find("Problem").setFocus()
    assert press_f1(ui.window).view.page == "solving"
    ui.find("Student id").setFocus()
    assert press_f1(ui.window).view.page == "labs"

    (tmp_path / "one.csv").write_text("1,0,1,1\n")
    ui.open(tmp_path / "one.csv")
    reader = press_f1(ui.dialog)
    assert (reader.view.page, reader.contents.currentItem().text()) == ("importing", "Import my data")
    ui.dialog.reject()
    other = explained_by(QWidget(ui.window, Qt.WindowType.Window), "glossary#basin")
    other.show()
    assert press_f1(other).place == ("glossary", "Basin")
    other.close()
    ui.quit()
    assert not reader.window.isVisible()


def test_every_topic_is_a_real_tab_and_a_real_heading(ui):
    assert list(PAGE_TOPICS) == ui.window.pages.titles
    for title in PAGE_TOPICS.keys() - {"Experiments"}:
        ui.window.pages.part(title)
    assert TAB_TOPICS.keys() <= {title for tabs in ui.window.findChildren(LazyTabs) for title in tabs.titles}
    for topic in {*PAGE_TOPICS.values(), *TAB_TOPICS.values(), "window#keys", "tour#try-other-nets"}:
        page, _, anchor = topic.partition("#")
        view = show_help(topic).view
        assert view.page == page
        assert not anchor or anchor in anchors_of(view.document()), topic


def test_help_opens_in_the_right_half_of_a_laptops_screen_and_within_any_other():
    laptop = place_on(QRect(0, 0, 1366, 768), 14)
    assert (laptop.left(), laptop.width()) == (683, 677)
    for screen in (QRect(0, 0, 640, 480), QRect(-3840, 25, 3840, 2135)):
        assert screen.contains(place_on(screen, 14))


def test_every_page_fits_the_window_with_its_pictures(qapp):
    window, pictures = show_help(), 0
    window.resize(1000, 600)
    for page in [page for part in contents.parts() for page in part.pages]:
        window.open_topic(page)
        QApplication.processEvents()
        document = window.view.document()
        assert window.view.horizontalScrollBar().maximum() == 0, page
        for form in [each.charFormat() for block in blocks_of(document) for each in fragments_of(block)]:
            if form.isImageFormat():
                picture = document.resource(document.ResourceType.ImageResource, form.toImageFormat().name())
                assert 100 < picture.deviceIndependentSize().width() < window.view.viewport().width(), page
                pictures += 1
    close_help()
    assert pictures > 10


def test_the_contents_follow_the_index_and_pass_over_an_absent_page(reader):
    rows = [reader.contents.item(row).text() for row in range(reader.contents.count())]
    assert rows == ["All pages", "Start", "One", "More", "Two"]
    reader.pick(reader.contents, 3)
    assert reader.view.page == "one"
    reader.pick(reader.contents, 4)
    assert reader.place == ("two", "Second")


def test_links_anchors_back_and_forward(reader, monkeypatch):
    assert not reader.named("Back", QToolButton).isEnabled()
    reader.follow("far")
    assert (reader.place, reader.contents.currentItem().text()) == (("two", "Far down"), "Two")
    reader.press("Back")
    assert (reader.place, reader.contents.currentItem().text()) == (("one", "First"), "One")
    reader.press("Forward")
    assert reader.place == ("two", "Far down")
    reader.press("Back")
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    reader.follow("web")
    reader.follow("lost")
    assert ([url.toString() for url in opened], reader.view.page) == (["https://example.org"], "one")
    assert "no page called “gone”" in reader.window.findChild(Notice).text()
    reader.follow("below")
    assert reader.place == ("one", "Below")
    assert not reader.named("Forward", QToolButton).isEnabled()


def test_a_search_goes_to_each_hit_and_lights_it(reader):
    assert reader.search("TIE") == ["Second › Ties", "Second › Far down"]  # a heading first, and never "Cities"
    assert not reader.contents.isVisible()
    QTest.keyClick(reader.box, Qt.Key.Key_Return)
    assert (reader.view.page, reader.lit()) == ("two", ["Tie"])
    reader.pick(reader.hits, 1)
    assert reader.lit() == ["tie"]
    reader.press("Back")
    assert reader.lit() == ["Tie"]
    assert reader.search("weights -1") == ["First › Below"]
    assert reader.search("What is a weight?") == ["First › Below"]
    assert reader.search("weight tie") == []
    reader.box.clear()
    assert (reader.contents.isVisible(), reader.contents.currentItem().text(), reader.lit()) == (True, "Two", [])


def test_the_words_of_a_search_are_plain_text(reader):
    assert reader.search("a.*") == reader.search("<b>") == ["Second › Far down"]
    assert reader.search("S.me") == reader.search("([\\") == reader.search("   ") == []


def test_the_page_follows_the_theme_and_the_width_and_keeps_its_place(reader):
    reader.follow("below")
    palette = QApplication.palette()
    try:
        QApplication.setPalette(palette_of(DARK))
        reader.window.resize(620, 400)
        QApplication.processEvents()
        link = QTextCursor(reader.view.document().find("far"))
        assert link.charFormat().foreground().color().name() == DARK.blue
        assert reader.view.grab().toImage().pixelColor(3, 3).name() == DARK.paper
        assert reader.place == ("one", "Below")
    finally:
        QApplication.setPalette(palette)


def test_the_menu_searches_and_about_copies_the_versions(ui):
    ui.menu("Search the manual")
    reader = Reader()
    assert (reader.view.page, reader.window.focusWidget()) == ("index", reader.box)
    assert "Glossary › Spurious state" in reader.search("spurious")[:2]
    ui.menu("About")
    assert f"Attractor Lab {version('attractor-lab')}" in ui.text()
    ui.click("Copy")
    lines = [line.split() for line in QApplication.clipboard().text().splitlines()]
    assert ["numpy", version("numpy")] in lines
    assert "pytest" not in [line[0] for line in lines]
