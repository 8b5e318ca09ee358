"""The lecturer's marks: what they add up to, what they are tied to, and how they are kept."""

import shutil
from dataclasses import replace

import pytest

from attractorlab.core.labs.journal import Attachment
from attractorlab.core.marking import marks_store
from attractorlab.core.marking.cautions import cautions_on, notes_on
from attractorlab.core.marking.class_marks import typed_points
from attractorlab.core.marking.difficulty import difficulty_of
from attractorlab.core.marking.marks import Marks, read_marks
from attractorlab.core.marking.marks_store import MarksStore
from support.classroom import WEEK_3, week_3

PNG = b"\x89PNG\r\n\x1a\n"


def notes(marks, grade):
    return list(notes_on(marks, grade))


def given(marks, grade, points, task="why"):
    return replace(marks, marks=marks.marks.with_remark(grade.student, task, grade.answers[task].digest, points, ""))


@pytest.mark.parametrize(("version", "total"), [(1, 7.5), (2, 9), (3, 9)])
def test_the_kept_hand_in_of_each_version_grades_and_finds_its_kept_mark(graded, version, total):
    """The essay of version 1 has no figure, so it is not the one that was marked."""
    kept = read_marks(WEEK_3.with_name("week-3.marks"), "week-3")
    marks = graded([WEEK_3.parent.with_name(f"version{version}") / "week-3-ab1234.handin"], kept)
    (grade,) = marks.grades
    assert (marks.total(grade), marks.worth, grade.problems) == (total, 9.5, [])
    assert bool(grade.answers["basin"].attempts) == (version == 3)


def test_a_mark_follows_its_essay_but_not_a_changed_one(graded):
    marks = graded({"a.handin": week_3("ada", "E falls.")})
    assert [task.id for task in marks.unmarked(marks.grades[0])] == ["why"]
    decided = given(marks, marks.grades[0], 2).marks
    same = graded({"elsewhere.handin": week_3("ADA", "E  falls.\n", right=False)}, decided)
    assert (same.total(same.grades[0]), notes(same, same.grades[0])) == (5, [])
    for changed in (week_3("ada", "E rises."), week_3("ada", "E falls.", figures=(Attachment("", PNG),))):
        again = graded({"a.handin": changed}, decided)
        (grade,) = again.grades
        assert (again.total(grade), len(again.unmarked(grade))) == (4.5, 1)
        assert "Another version of this answer was marked" in notes(again, grade)[0]


def test_the_lecturer_can_overrule_the_engine_but_not_exceed_the_maximum(graded):
    marks = graded({"a.handin": week_3("ada", "E falls.", right=False)})
    (grade,) = marks.grades
    assert given(marks, grade, 1, "basin").total(grade) == 4
    too_many = given(marks, grade, 3)
    assert (too_many.total(grade), len(too_many.unmarked(grade))) == (3, 1)
    (caution,) = cautions_on(too_many, grade, marks.lab.tasks[-1])
    assert caution == "It was given 3 points but is out of 2, so it needs a new mark."
    assert notes(too_many, grade) == [f"why: {caution}"]


def test_identical_essays_and_repeated_ids_are_pointed_out_until_one_is_left_out(graded):
    essays = {"a": ("ada", "E falls, always."), "b": ("bo", "e FALLS  always"), "c": ("ada", "No."), "d": ("di", "")}
    marks = graded({f"{name}.handin": week_3(*each) for name, each in (essays | {"e": ("ed", "")}).items()})
    assert [notes(marks, grade) for grade in marks.grades] == [
        ["2 hand-ins have this id.", "Essay 5 is identical to that of bo."],
        ["Essay 5 is identical to that of ada."],
        ["2 hand-ins have this id."],
        [],
        [],
    ]
    assert list(marks.overview()) == ["5 hand-ins", "3 answers to mark", "1 repeated id", "2 identical essays"]
    fewer = replace(marks, marks=marks.marks.with_left_out(marks.grades[0].key, True))
    assert list(fewer.overview()) == ["4 hand-ins", "1 left out", "2 answers to mark"]


def test_leaving_out_a_copy_leaves_the_original_in_whatever_else_is_graded(graded, tmp_path):
    marks = graded({"ada/a.handin": (same := week_3("ada")), "bo/a.handin": same})
    decided = marks.marks.with_left_out(marks.grades[1].key, True)
    again = graded([tmp_path / "class.zip", WEEK_3.with_name("week-3-ab1234.handin")], decided)
    assert [grade.file for grade in again.counted] == ["class.zip/ada/a.handin", "week-3-ab1234.handin"]


def test_difficulty_counts_first_answers_and_hand_ins_apart(graded):
    kept = WEEK_3.with_name("week-3-ab1234.handin").read_bytes()
    marks = graded({"a": kept, "b": week_3("bo", right=False), "c": week_3("cy", right=False), "d": week_3("di")})
    found = difficulty_of(marks, marks.lab.tasks[3])
    assert (found.answered, found.right, found.right_at_first, found.tries, found.points) == (4, 0.5, 0, 3, 0.75)
    assert [(each.words[:20], each.at_first, each.handed_in) for each in found.mistakes] == [
        ("That is far too high", 0, 2),
        ("Give it as a percent", 1, 0),
    ]


def test_points_are_typed_in_any_usual_way():
    assert [typed_points(text, 2) for text in ("", "2", " 1,5", "3/2", ".5", "0")] == [None, 2, 1.5, 1.5, 0.5, 0]
    for text in ("3", "-1", "nan", "two"):
        with pytest.raises(ValueError, match="points"):
            typed_points(text, 2)
    with pytest.raises(ValueError, match=r"from 0 to 1 point\."):
        typed_points("2", 1)


def test_two_markers_who_share_a_folder_keep_each_others_marks(graded, tmp_path):
    marks = graded({name: week_3(name, name) for name in ("ada", "bo")})
    ada, bo = marks.grades
    ours, theirs = (MarksStore("week-3", tmp_path / "week-3.marks", tmp_path / each / "m") for each in "ab")
    early = given(marks, ada, 0.5)
    assert theirs.save(given(given(early, ada, 1), bo, 2).marks) == ours.save(early.marks) == ""
    both = replace(marks, marks=ours.load(marks.grades))
    assert (both.total(ada), both.total(bo)) == (5.5, 6.5)


def test_the_spare_copy_serves_a_download_elsewhere_and_gives_another_class_only_its_maximums(graded, tmp_path):
    marks = graded({"a": week_3("ada", "E falls.")})
    MarksStore.beside(tmp_path / "class.zip", "week-3").save(
        given(marks, marks.grades[0], 2).marks.with_maximum("x", 3)
    )
    elsewhere = MarksStore.beside(tmp_path / "other" / "class.zip", "week-3")
    assert replace(marks, marks=elsewhere.load(marks.grades)).total(marks.grades[0]) == 6.5
    strangers = elsewhere.load(graded({"b": week_3("bo", "E falls.")}).grades)
    assert (strangers.answers, strangers.out_of["x"].points) == ({}, 3)


@pytest.mark.parametrize("theirs", [10, 0])
def test_a_maximum_for_another_class_changes_neither_this_class_nor_its_later_download(graded, tmp_path, theirs):
    ours, others = (graded({"a": week_3(name, "E falls.")}) for name in ("ada", "bo"))
    autumn, spring, later = (MarksStore.beside(tmp_path / each / "in.zip", "week-3") for each in ("a", "s", "l"))
    for store, marks, maximum in ((autumn, ours, 4), (spring, others, theirs)):
        store.path.parent.mkdir()
        loaded = replace(marks, marks=store.load(marks.grades).with_maximum("x", maximum))
        store.save(given(loaded, marks.grades[0], 2).marks)
    assert [store.load(ours.grades).out_of["x"].points for store in (autumn, later)] == [4, 4]
    assert spring.load(others.grades).out_of["x"].points == theirs


def test_a_spare_copy_is_found_directly_in_the_spare_folder_too(graded, tmp_path, private_spare_marks):
    private_spare_marks.mkdir(parents=True)
    shutil.copy(WEEK_3.with_name("week-3.marks"), private_spare_marks)
    marks = graded([WEEK_3.with_name("week-3-ab1234.handin")])
    loaded = MarksStore.beside(tmp_path / "class.zip", "week-3").load(marks.grades)
    assert replace(marks, marks=loaded).total(marks.grades[0]) == 9


def test_a_place_that_cannot_be_written_is_reported_and_the_spare_copy_serves(graded, tmp_path, monkeypatch):
    marks, refused = graded({"a": week_3("ada", "E falls.")}), set()
    store, decided = MarksStore.beside(tmp_path / "class.zip", "week-3"), given(marks, marks.grades[0], 2).marks

    def write(path, data, real=marks_store.write_atomically):
        if path in refused:
            raise OSError(30, "Read-only file system")
        real(path, data)

    monkeypatch.setattr(marks_store, "write_atomically", write)
    refused.add(store.path)
    assert store.save(decided).endswith(f"Read-only file system. The marks are saved in {store.spare} alone.")
    assert store.load(marks.grades) == decided
    refused.add(store.spare)
    with pytest.raises(ValueError, match="The marks are not saved"):
        store.save(decided)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (": 1.5", ": -1", "damaged"),
        ('"version": 1', '"version": 2', "newer"),
        ('"week-3"', '"w"', "lab 'w'"),
        ("}", "", "damaged"),
    ],
)
def test_a_marks_file_that_cannot_be_read_stops_the_marking_and_is_not_overwritten(tmp_path, old, new, cause):
    store = MarksStore.beside(tmp_path / "class.zip", "week-3")
    shutil.copy(WEEK_3.with_name("week-3.marks"), store.path)
    store.path.write_text(text := store.path.read_text().replace(old, new))
    with pytest.raises(ValueError, match=cause):
        store.load([])
    assert cause in store.save(Marks.none_yet("week-3"))
    assert store.path.read_text() == text
