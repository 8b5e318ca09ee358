"""The marking window and the author's lab sheet, used through their widgets."""

import csv
import io
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from attractorlab.core.cli import main
from attractorlab.core.labs.checking import Answer
from attractorlab.core.labs.journal import Attachment, Entry
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.marking import marks_store
from attractorlab.core.marking.marks import Marks
from attractorlab.gui.marking.window import MarkingWindow
from support.classroom import WEEK_3, canvas_export, hand_in, students, week_3, zipped

ADA, BJORN, CHEN, DALIA = GROUP = students(4)
KEPT = WEEK_3.with_name("week-3-ab1234.handin").read_bytes()


def rows(ui, name):
    model = ui.find(name).model()
    return [[model.index(row, at).data() or "" for at in range(model.columnCount())] for row in range(model.rowCount())]


def press(ui, *keys):
    """Type into whatever has the focus in the marking window."""
    for key in keys:
        target = ui.window.findChild(MarkingWindow).focusWidget()
        QTest.keyClicks(target, key) if isinstance(key, str) else QTest.keyClick(target, key)
    ui.settle()


def begin(ui, path):
    ui.open(path)
    assert "is not built in" in ui.text("Problem of marking")
    ui.click("Choose the lab's file")
    ui.pick_file(WEEK_3)


@pytest.fixture
def download(tmp_path):
    broken = (Attachment("<i>", b"\x89PNG\r\n\x1a\n and no more"),)
    return {
        ADA.canvas_file(): KEPT,
        BJORN.canvas_file(): week_3(BJORN.login, "<b>E</b> falls.", right=False, figures=broken),
        CHEN.canvas_file(): week_3(CHEN.login, "each flip lowers the energy"),
        "damaged.handin": KEPT[:99],
    }


def test_a_class_from_its_zip_to_the_gradebook(ui, tmp_path, download, capsys):
    begin(ui, zipped(tmp_path / "class.zip", download))
    assert ui.text("Overview") == "3 hand-ins · 1 file not graded · 3 answers to mark · 2 identical essays"
    damaged, *graded = rows(ui, "Marks")
    assert "cut short" in damaged[-1]
    assert graded[:2] == [
        ["ab1234", "exampleada", "7.5", "2", "1", "3", "1.5", "?",
         "Essay 5 is identical to that of cx1202 (examplechen)."],
        ["bx1201", "examplebjörn", "3", "2", "1", "0", "0", "?", ""],
    ]  # fmt: skip
    ui.type("Find", "exampleada")
    assert "3 tries. The first answer was “0.078”. Give it as a percentage." in ui.text()
    ui.tab("Tasks")
    assert rows(ui, "Success by task")[3][:7] == ["4. A's basin", "3", "67", "0", "3", "1", "1.5"]
    assert rows(ui, "Mistakes") == [["1", "0", "Make every unit on or off."]]

    ui.tab("Essays")
    assert "Essay 5 is identical to that of cx1202" in ui.text("Cautions")
    assert [(caption, image.width()) for caption, image in ui.find("Attached figures").figures] == [("Energy", 3)]
    press(ui, "1,5", Qt.Key.Key_Tab, "Good", Qt.Key.Key_Return)
    assert ui.find("Answer to read").toPlainText() == "<b>E</b> falls."
    assert ui.find("Attached figures").figures[0][1].isNull()
    assert not ui.find("Attached figures").grab().isNull()
    press(ui, "15", Qt.Key.Key_Return)
    assert (ui.text("Refusal"), rows(ui, "Answers")[1][1]) == ("⚠ Give from 0 to 2 points.", "")
    press(ui, "2", Qt.Key.Key_Up)
    assert (ui.text("Points"), ui.text("Comment")) == ("1.5", "Good")
    press(ui, Qt.Key.Key_Return)
    assert (ui.text("Author"), ui.text("Progress of the marking")) == ("cx1202 (examplechen)", "3 answers, 1 to mark")

    (tmp_path / "export.csv").write_bytes(export := canvas_export(GROUP, "19.00"))
    ui.click("Fill a gradebook")
    ui.pick_file(tmp_path / "export.csv")
    assert not ui.find("Save…").isEnabled()
    ui.choose("Column", "Lab 3 (502)")
    assert ui.text("Outcome") == "2 marks filled in, 2 not filled in and 1 student with no hand-in."
    assert "Example, Chen (line 5): There is no mark yet" in ui.find("Account").toPlainText()
    ui.click("Scale")
    ui.click("Save…")
    ui.pick_file(tmp_path / "filled.csv")
    expected = export.replace(b"8.50,,", b"8.50,18,", 1).replace(b"8.50,,", b"8.50,10,", 1)
    assert (tmp_path / "filled.csv").read_bytes() == expected

    ui.menu("As a zip")
    ui.pick_file(tmp_path / "feedback.zip")
    assert ui.text("Saved") == f"Saved 3 pages of feedback in {tmp_path / 'feedback.zip'}."
    ui.click("Save the table")
    ui.pick_file(tmp_path / "table.csv")
    assert main(["lab", "grade", str(tmp_path / "class.zip"), "--lab", str(WEEK_3)]) == 0
    printed = capsys.readouterr().out
    assert printed == (tmp_path / "table.csv").read_text("utf-8-sig")
    assert [row["total"] for row in csv.DictReader(io.StringIO(printed))] == ["", "9", "5", "4.5"]


def test_marks_survive_closing_a_fresh_download_and_late_hand_ins(launch, tmp_path, download):
    ui = launch()
    begin(ui, zipped(tmp_path / "class.zip", download))
    ui.tab("Essays")
    press(ui, "1", Qt.Key.Key_Return, "2", Qt.Key.Key_Return)
    QTest.keyClicks(ui.find("Points"), "0.5")
    ui.quit()  # with the last save still under way

    ui = launch()
    (tmp_path / "later").mkdir()
    ui.open(zipped(tmp_path / "later" / "again.zip", download | {BJORN.canvas_file(): week_3(BJORN.login, "New.")}))
    ui.menu("From a zip or from files")
    late = {DALIA.canvas_file(late=True): week_3(DALIA.login), CHEN.canvas_file("b.handin"): week_3(CHEN.login)}
    ui.pick_file(zipped(tmp_path / "late.zip", late))
    assert [row[7] for row in rows(ui, "Marks")] == ["", "1", "?", "0.5", "0", "0"]
    assert "1 repeated id" in ui.text("Overview")
    ui.type("Find", "b.handin")
    ui.click("Left out")
    assert ui.text("Overview").startswith("4 hand-ins · 1 file not graded · 1 left out · 1 answer to mark · 2 ident")
    ui.tab("Essays")
    assert ui.text("Cautions") == "⚠ Another version of this answer was marked, with 2 of 2. That mark does not count."
    ui.quit()

    ui = launch()
    ui.menu("Mark a lab")
    ui.click("Go on with again.zip")
    assert ui.text("Overview").startswith("4 hand-ins")
    ui.open(tmp_path / "later" / "again.zip")
    assert ui.text("Overview").startswith("4 hand-ins")


def test_points_that_are_refused_leave_the_earlier_mark(ui, tmp_path, download):
    begin(ui, zipped(tmp_path / "class.zip", download))
    ui.tab("Essays")
    press(ui, "1.5", Qt.Key.Key_Return, Qt.Key.Key_Up, "25")
    assert (ui.text("Refusal"), rows(ui, "Answers")[0][1]) == ("⚠ Give from 0 to 2 points.", "1.5")


def test_a_changed_copy_of_a_built_in_lab_and_another_markers_file(ui, tmp_path):
    lab = built_in_labs()["energy"]
    path = zipped(tmp_path / "class.zip", {"a.handin": hand_in(lab, "ada", {"depth": Entry(Answer("-24"))})})
    (tmp_path / "mine.toml").write_text(lab.source.replace('id = "depth"', 'id = "depth"\npoints = 5'), "utf-8")
    ui.open(path)
    ui.menu("Choose the lab's file")
    ui.pick_file(tmp_path / "mine.toml")
    ui.open(path)
    assert ("(mine.toml)" in ui.text("Lab being marked"), rows(ui, "Marks")[0][2]) == (True, "5")
    (tmp_path / "mine.toml").unlink()
    ui.click("Grade again")
    assert "mine.toml: It cannot be read" in ui.text("Problem of marking")
    ui.menu("Use the built-in lab")
    assert rows(ui, "Marks")[0][2] == "1"
    (tmp_path / "theirs.marks").write_bytes(Marks.none_yet(lab.id).with_maximum(lab.tasks[-1].id, 4).encoded())
    ui.menu("Bring in")
    ui.pick_file(tmp_path / "theirs.marks")
    assert ui.text("Lab being marked").endswith(f"(built in), out of {lab.worth + 4:g}")


def test_a_construction_opens_beside_the_lecturers_own_net(ui, tmp_path):
    ui.drag(0)
    own = ui.scene
    begin(ui, zipped(tmp_path / "class.zip", {"a.handin": KEPT}))
    ui.click("Open task 3")
    assert (ui.grid(), ui.run.period) == ([-1] * 6, 2)
    assert "from the hand-in of ab1234" in ui.text()
    ui.click("‹ Back to marking")
    ui.click("Open the first try at task 3")
    assert ui.scene.cues[0].tolist() == [0, -1, -1, -1, -1, -1]
    ui.click("‹ Back to marking")
    assert (ui.scene is own, ui.session.document.desk.side) == (True, {})


def test_an_essay_without_points_is_first_given_a_maximum_and_a_failed_save_is_shown(ui, tmp_path, monkeypatch):
    lab = built_in_labs()["hebb"]
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a").write_bytes(hand_in(lab, "ada", {"why-bipolar": Entry(Answer("Because."))}))
    ui.click("Lab sheet")
    ui.click("Mark hand-ins…")
    ui.click("Open a folder…")
    ui.pick_file(tmp_path / "in")
    ui.tab("Essays")
    press(ui, "4", Qt.Key.Key_Return, "3")
    assert ui.text("Lab being marked") == f"Hebb by hand (built in), out of {lab.worth + 4:g}"
    assert (rows(ui, "Answers"), ui.text("Saved")) == ([["ada", "3"]], f"Saved in {tmp_path / 'hebb.marks'}.")

    def refuse(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(marks_store, "write_atomically", refuse)
    press(ui, ".5")
    assert ui.text("Saving").startswith("⚠ The marks are not saved.")
    ui.menu("Save a copy")
    ui.pick_file(tmp_path / "copy.marks")
    assert '"points": 3.5' in (tmp_path / "copy.marks").read_text()


def test_an_author_sees_part_marks_and_each_save_of_the_labs_file(ui, tmp_path, qtbot):
    path = shutil.copy(WEEK_3, tmp_path / "lab.toml")

    def save(text):
        (tmp_path / "new").write_text(text, "utf-8")
        (tmp_path / "new").replace(path)

    ui.open(path)
    ui.type("Student id", "ab1234")
    ui.go_to_task("One wrong bit")
    ui.click("Yes")
    ui.click("Check")
    assert (ui.text("Feedback").endswith("That earns 0.25 of 1."), ui.text("Score")) == (True, "0.25 of 7.5 points")
    ui.go_to_task("A cycle")
    ui.click("Set up")
    source = WEEK_3.read_text("utf-8")
    save(source.replace("points = 3", "pionts = 3"))
    qtbot.waitUntil(lambda: "Did you mean 'points'" in ui.text())
    save(source.replace("Draw a cue", "Paint a cue").replace("[1, 6]", "[2, 3]"))
    qtbot.waitUntil(lambda: "Paint a cue" in ui.text())
    assert "Did you mean" not in ui.text()
    assert ui.scene.shapes[0] == (2, 3)
