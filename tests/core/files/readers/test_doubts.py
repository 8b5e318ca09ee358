"""Files that could be misread in silence, or told of falsely."""

import re

import numpy as np
import pytest

from attractorlab.core import read_patterns
from attractorlab.core.files.cities import cities_in
from attractorlab.core.files.readers import Ambiguous, ReadOptions, load_text, loading, patterns_from_text
from attractorlab.core.files.readers.errors import decoding
from attractorlab.core.files.writers import write_patterns, write_weights
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.progress import Cancelled


def question(read, *arguments, **options):
    with pytest.raises(Ambiguous) as caught:
        read(*arguments, **options)
    return caught.value


def cities(text, **options):
    return cities_in(load_text(text), ReadOptions(**options), [])


@pytest.mark.parametrize(
    "text",
    [
        "Town,Latitude,Longitude\nA,0,10\nB,0,100\nC,90,10\n",
        "lng,people,lat\n10,5,0\n100,6,0\n10,7,90\n",
        "lat_deg;lon_deg\n0;10\n0;100\n90;10\n",
    ],
)
def test_latitude_runs_up_and_distances_follow_the_globe(text):
    found = cities(text)
    assert found.points.tolist() == [[10, 0], [100, 0], [10, 90]]
    assert found.length([0, 1, 2]) == pytest.approx(3 * np.pi / 2 * 6371)  # three quarters of a great circle
    assert "in km along great circles" in " ".join(found.account)


def test_numbers_that_cannot_be_degrees_stay_flat():
    found = cities("lat,lon\n0,0\n300,0\n300,400\n")
    assert (found.length([0, 1, 2]), "too large to be degrees" in found.account[-1]) == (1200, True)


@pytest.mark.parametrize("text", ["110010\n011001\n", "++--+-\n-++--+\n"])
def test_lines_of_bits_may_be_patterns_or_one_picture(text):
    assert {(1, 6), (2, 6)} <= set(question(patterns_from_text, text).choices)
    assert [len(patterns_from_text(text, shape=shape)) for shape in ((1, 6), (2, 6))] == [2, 1]
    assert patterns_from_text(f"Letter\n{text}").shape == (2, 6)


@pytest.mark.parametrize("header", ["i,j,w", "From,To,Cost", "source,target,weight", "a,b,weight"])
def test_a_list_of_links_is_no_matrix(header):
    text = f"{header}\n1,2,4\n1,3,5\n2,3,6\n"
    for read in (load_text(text).weights, lambda: cities(text)):
        with pytest.raises(ValueError, match=r"Line 1: .* a list of links"):
            read()
    assert load_text(text).weights(ReadOptions(rows={1: "skip"})).shape == (3, 3)


@pytest.mark.parametrize("heading", ["class", "name"])
def test_rows_with_their_own_labels_are_a_pattern_each(heading):
    text = f"{heading},a,b,c\nP,1,1,0\nQ,1,0,1\nR,0,1,1\nS,0,0,1\n"
    choices = question(patterns_from_text, text).choices
    assert not {(2, 3), (4, 3)} & set(choices)
    assert "keeps only the name or the label of its first row" in patterns_from_text(text, shape=(2, 3)).account[-1]


def test_a_label_that_repeats_down_a_grid_names_that_grid():
    assert question(patterns_from_text, "P,1,1,0\nQ,1,0,1\nR,0,1,1\nS,0,0,1\n").choices[0] == (1, 3)
    text = "P,1,1,0\nP,1,0,1\nQ,0,1,1\nQ,0,0,1\n"
    assert patterns_from_text(text, shape=question(patterns_from_text, text).choices[0]).labels == ("P", "Q")


@pytest.mark.parametrize("first", ["P,l,0,O,l", "P,l,O,O,l", "0,1"])
def test_a_first_line_that_may_be_a_header_or_a_pattern_is_asked_about(first):
    text = first + ("\nQ,1,1,0,0\nR,0,1,0,1\n" if "P" in first else "\n1,1\n1,0\n0,0\n")
    assert sorted(choice[1] for choice in question(patterns_from_text, text).choices) == ["data", "header"]


@pytest.mark.parametrize("header", ["0.0,1.0,2.0", "0.000e+00,1.000e+00,2.000e+00", "1.00,2.00,3.00"])
def test_a_header_with_decimals_above_weights_is_asked_about(header):
    source = load_text(f"{header}\n0.0,0.5,-1.0\n0.5,0.0,2.0\n-1.0,2.0,0.0\n")
    choices = question(source.weights).choices
    assert [len(source.weights(ReadOptions(rows=choice))) for choice in choices] == [3, 4]


def test_exported_weights_that_start_like_a_header_read_back(tmp_path):
    matrix = [[0, 1, 2], [5, 0, 1], [1, 1, 0], [2, 2, 2]]
    write_weights(matrix, tmp_path / "w.csv")
    assert load_text((tmp_path / "w.csv").read_text()).weights().tolist() == matrix


@pytest.mark.parametrize("mark", ["|", "->", "→", "<->", ":"])
def test_pairs_on_one_line_are_sent_to_the_solve_page(mark):
    with pytest.raises(ValueError, match=r"lines are pairs.* Solve page"):
        patterns_from_text(f"1 1 -1 {mark} -1 1\n-1 1 1 {mark} 1 1\n")


def test_numbers_with_letters_are_not_called_no_numbers():
    with pytest.raises(ValueError, match=r"Line 2: 'Lima,12.0 S,77.0 W' does not split.* negative numbers"):
        cities("town,lat,lon\nLima,12.0 S,77.0 W\nQuito,0.2 S,78.5 W\n")


def test_a_column_headed_target_holds_targets_unless_it_holds_classes():
    pairs = patterns_from_text("a,b,target\n1,1,-1\n1,-1,1\n", shape=(1, 2))
    assert (pairs.targets.values.tolist(), pairs.labels) == ([[-1], [1]], ())
    classes = patterns_from_text("a,b,target\n1,1,0\n1,-1,7\n", shape=(1, 2))
    assert (classes.targets, classes.labels) == (None, ("0", "7"))


def test_the_account_says_which_words_are_kept():
    text = "id,class,a,b\n1,oak,1,0\n2,elm,0,0\n"
    patterns = patterns_from_text(text, shape=(1, 2))
    assert patterns.names == ("oak", "elm")
    assert patterns.account[1:] == ("Column 2 is taken as labels.", "Column 1 is skipped.")
    assert patterns_from_text(text, shape=(1, 2), columns={1: "name"}).names == ("1", "2")
    assert cities("Aix 0 0\nPau 3 0\nGap 3 4\n").account == (
        "Column 1 is skipped.",
        "Names are not kept. The cities are numbered in the file's order.",
    )


def test_names_that_are_negative_numbers_are_written_as_they_are(tmp_path):
    names = ("-1", "-1 (2)", "-1+A1")
    write_patterns(PatternSet(np.eye(3, dtype=int), (1, 3), names), path := tmp_path / "a.csv")
    assert [line.split(",")[0] for line in path.read_text("utf-8").splitlines()[1:]] == [
        '"-1"',
        '"-1 (2)"',
        '"\'-1+A1"',
    ]
    assert read_patterns(path).names == names
    path.write_text(path.read_text("utf-8").replace('"', ""), "utf-8")  # as a spreadsheet saves it again
    assert read_patterns(path).names == names


@pytest.mark.parametrize(
    "text",
    [
        ",P,Q,R,S\nP,-,3,5,4\nQ,,-,6,7\nR,,,-,2.5\nS,,,,-\n",
        "P\nQ 3\nR 5 6\nS 4 7 2.5\n",
        "0\n3;0\n5;6;0\n4;7;2,5;0\n",
        "0 3 5 4\n0 6 7\n0 2.5\n0\n",
        "3\t5\t4\n6\t7\n2.5\n",
    ],
)
def test_one_triangle_of_distances(text):
    assert cities(text).distances.tolist() == [[0, 3, 5, 4], [3, 0, 6, 7], [5, 6, 0, 2.5], [4, 7, 2.5, 0]]


@pytest.mark.parametrize("text", ["1 2 3 4\n3 5 4\n6 7\n2\n", "0\n1 3\n2 5 6\n3 4 7 2\n"])
def test_numbers_of_cities_are_not_taken_into_a_triangle(text):
    with pytest.raises(ValueError, match="Line"):
        cities(text)


def test_a_name_may_end_in_a_running_number_but_a_stray_number_is_a_fault():
    assert cities("Home 1 1\nShop 1 5 1\nShop 2 5 7\n").points.tolist() == [[1, 1], [5, 1], [5, 7]]
    with pytest.raises(ValueError, match="Line 2"):
        cities("Home 1 1\nShop 1 5 1\nMill 5 7\nInn 2 2\n")


@pytest.mark.parametrize("text", ["W = 1/4 * [0 2; 2 0];", "W = -[0 2; 2 0]", "W = [[0, 2], [2, 0]] / 4"])
def test_the_advice_on_a_factor_does_not_change_the_weights(text):
    with pytest.raises(ValueError, match="Work it into the numbers"):
        load_text(text)


@pytest.mark.parametrize(
    ("text", "shape", "place"),
    [
        ("x\n1,0,1\n0,10,1\n", (1, 3), "Line 3: column 2 holds 10,"),
        ("1,1\n1,0\n0,9\n", (3, 1), "Line 3: column 2 holds 9,"),
    ],
)
def test_a_slip_among_on_and_off_is_named(text, shape, place):
    assert patterns_from_text(text, shape=shape, grey=False).account[-1].startswith(place)


@pytest.mark.parametrize("text", ["1 2 4\n1 3 5\n2 3 6\n", "0,1,0.5\n1,2,-1\n2,3,2\n", "1 2 4\n1 3 5\n2 3 6\n3 4 1\n"])
def test_links_without_headings_are_not_silently_weights(text):
    asked = question(load_text(text).weights)
    assert "a list of links" in asked.cause
    assert load_text(text).weights(ReadOptions(columns=asked.choices[0])).shape == (text.count("\n"), 3)


def test_a_ring_of_links_is_not_silently_three_numbered_cities():
    asked = question(cities, text := "1 2 4\n2 3 5\n3 1 6\n")
    assert "a list of links" in asked.cause
    assert cities(text, columns=asked.choices[0]).points.tolist() == [[2, 4], [3, 5], [1, 6]]
    assert len(cities(text + "4 2 2\n")) == 4


@pytest.mark.parametrize("separator", ",;\t")
def test_an_empty_last_column_does_not_cost_a_table_its_header(separator):
    text = "label,p1,p2,p3,p4\n7,0,255,128,\n2,12,0,200,\n".replace(",", separator)
    with pytest.raises(ValueError, match="2 rows of 3 values do not make"):
        patterns_from_text(text, shape=(2, 2))
    assert patterns_from_text(text, shape=(1, 3)).labels == ("7", "2")
    assert cities("y,x,remarks\n4,6,\n3,5,\n".replace(",", separator)).points.tolist() == [[6, 4], [5, 3]]


def test_a_fault_that_shows_after_the_start_of_a_file_names_it_once(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "_CHUNK", 64)
    (path := tmp_path / "lists.txt").write_text("[\n" + "[1, -1],\n" * 400 + "[1, oops]]\n")
    with pytest.raises(ValueError, match=r"^lists.txt: Line 402"):
        read_patterns(path, first=1)


def test_cancelled_work_is_no_damaged_file():
    with pytest.raises(Cancelled), decoding("spreadsheet"):
        raise Cancelled


@pytest.mark.parametrize(
    "text",
    [
        '{"patterns": [[1, 0], [0, 1],], "names": ["A", "B"],}',
        '[{"name": "A", "units": [1, 0]}, // the first\n {"name": "B", "units": [0, 1]},]',
        "{'A': [1, 0], 'B': np.array([0, 1])}",
        "const letters = {\n  A: [1, 0],\n  B: [0, 1],\n};",
    ],
)
def test_dictionaries_as_people_type_them(text):
    patterns = patterns_from_text(text, shape=(1, 2))
    assert (patterns.values.tolist(), patterns.names) == ([[1, 0], [0, 1]], ("A", "B"))


def test_the_names_in_json_are_kept_whatever_they_hold():
    text = '{"patterns": [[1, 0], [0, 1]], "names": ["a,]", "http://b"],}'
    assert patterns_from_text(text, shape=(1, 2)).names == ("a,]", "http://b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"A": [1, 0],\n "B": [0, 1],', "Line 2: this JSON is mistyped or cut short"),
        ('[{"units": [1, 0]}\n {"units": [0, 1]}]', "Line 2: this JSON is mistyped or cut short"),
        ("letters = {'A': [1, 0],\n 'B': [0, 1],", "never closed"),
    ],
)
def test_a_damaged_dictionary_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        patterns_from_text(text, shape=(1, 2))


@pytest.mark.parametrize("text", ["gain = 4; x = [1 0]", "{'x': [1, 0], 'gain': 4}"])
def test_a_single_value_beside_a_list_is_in_the_account(text):
    (sentence,) = patterns_from_text(text, shape=(1, 2)).account
    assert re.fullmatch(r"This is not read as data: .*gain.* 4.\.", sentence)


def test_a_first_row_with_a_missing_value_is_not_taken_for_the_header_of_a_series():
    assert question(patterns_from_text, ",1\n1,1\n1,0\n0,0\n", shape=(1, 2)).choices == ({1: "data"}, {1: "header"})
    assert patterns_from_text(",0\n0,1\n1,-1\n2,1\n", shape=(1, 3)).values.tolist() == [[1, -1, 1]]


@pytest.mark.parametrize("form", ["{} {}", "{},{}", '"{}";"{}"', "{}: {}", "{1}\t{0}"])
def test_units_that_are_run_together_beside_a_label_are_not_one_number(form):
    patterns = patterns_from_text(form.format("A", "0110") + "\n" + form.format("B", "1011"), shape=(2, 2))
    assert (patterns.values.tolist(), patterns.labels) == ([[0, 1, 1, 0], [1, 0, 1, 1]], ("A", "B"))


def test_a_line_may_hold_a_picture_with_a_run_of_bits_for_each_row():
    text = "010 111 010\n101 010 101\n"
    patterns = patterns_from_text(text, shape=question(patterns_from_text, text).choices[0])
    assert patterns.values.tolist() == [[0, 1, 0, 1, 1, 1, 0, 1, 0], [1, 0, 1, 0, 1, 0, 1, 0, 1]]
    with pytest.raises(ValueError, match="Line 3"):
        patterns_from_text(text + "111 10 111\n", shape=(3, 3))


@pytest.mark.parametrize("separator", ", \t")
@pytest.mark.parametrize("slip", ["NaN", "n/a", "#DIV/0!", "10011100", "1001110010", "1001l1001", "11001"])
def test_a_mistyped_run_of_bits_is_reported_and_not_skipped(slip, separator):
    rows = zip("ABCD", ["011010010", slip, "011000111", "000111001"], strict=True)
    with pytest.raises(ValueError, match="Line 2: "):
        patterns_from_text("\n".join(map(separator.join, rows)), shape=(3, 3))


def test_a_line_between_rows_that_have_their_own_labels_is_told_of_as_skipped():
    patterns = patterns_from_text("A,0,1,1,0\nTest set,,,,\nC,1,1,0,0\n", shape=(2, 2))
    assert patterns.labels == ("A", "C")
    assert patterns.account[0] == "Line 2 is skipped as a title or a comment: 'Test set,,,,'."


@pytest.mark.parametrize("others", ['"A": [1, 0, 0, 1]', '"A": [1, 0, 0, 1], "C": [0, 1, 1, 0]'])
def test_a_json_list_with_a_word_among_its_numbers_does_not_drop_out(others):
    with pytest.raises(ValueError, match="The list 'B' has the text 'n/a' among its numbers"):
        patterns_from_text(f'{{{others}, "B": [1, "n/a", 0, 0]}}', shape=(2, 2))


@pytest.mark.parametrize(
    "text",
    [
        '{"A": [1, 0, 0, 1], "B": [1, 1, 0, 0], "seed": 7}',
        '{"A": [1, 0, 0, 1], "B": [1, 1, 0, 0], "seed": ["1", "0", "0", "0"]}',
        '[{"name": "A", "units": [1, 0, 0, 1]}, {"name": "B", "units": [1, 1, 0, 0], "seed": 7}]',
    ],
)
def test_the_account_of_json_names_each_key_that_is_left_out(text):
    patterns = patterns_from_text(text, shape=(2, 2))
    assert patterns.names == ("A", "B")
    assert "Not read: 'seed'." in patterns.account


@pytest.mark.parametrize("shape", [(9, 14), (14, 9), (7, 10), (10, 7)])
def test_of_a_tall_and_a_wide_shape_the_one_with_smoother_pictures_is_offered_first(shape):
    down, across = np.indices(shape)
    discs = [np.hypot(down - 3, across - centre) < 3 for centre in (2, 3, 4)]
    with pytest.raises(Ambiguous) as asked:
        patterns_from_text("\n".join(",".join(map(str, 2 * disc.ravel() - 1)) for disc in discs))
    assert asked.value.choices[:2] == (shape, shape[::-1])


def test_drawings_side_by_side_are_refused_with_the_cure():
    with pytest.raises(ValueError, match=r"side by side\. Put them one under another"):
        patterns_from_text(".#.  ###  #..\n###  .#.  #..\n#.#  .#.  ###\n")


def test_labels_and_grey_levels_with_leading_zeros_stay_whole():
    assert patterns_from_text("0001,1,1,0,0\n0010,1,0,0,1\n", shape=(2, 2)).labels == ("0001", "0010")
    assert patterns_from_text("010 255 128\n001 064 100\n", shape=(1, 3)).values.tolist() == [
        [10, 255, 128],
        [1, 64, 100],
    ]


def test_one_hot_targets_are_seen_beside_patterns_that_are_not_square():
    letters = np.random.default_rng(0).choice([-1, 1], (7, 63))
    text = "\n".join(",".join(map(str, row)) for row in np.hstack([letters, np.eye(7, dtype=int)]))
    assert question(patterns_from_text, text).choices[0] == (9, 7)
    assert patterns_from_text(text, shape=(9, 7)).targets.values.tolist() == np.eye(7).tolist()


@pytest.mark.parametrize(
    "text", ['{"A": (0, 0), "B": (3, 0), "C": (3, 4)}', "x = [0 3 3]\ny = [0 0 4]", '{"y": [0, 0, 4], "x": [0, 3, 3]}']
)
def test_cities_in_a_list_each_or_in_a_list_for_each_axis(text):
    assert cities(text).points.tolist() == [[0, 0], [3, 0], [3, 4]]


@pytest.mark.parametrize("text", ["3\n0\n3 0\n5 4 0", "3\n0 3 5\n0 4\n0", "3\n-1 3 5\n3 -1 4\n5 4 -1"])
def test_distances_under_the_number_of_cities(text):
    assert cities(text).distances.tolist() == [[0, 3, 5], [3, 0, 4], [5, 4, 0]]
    with pytest.raises(ValueError, match="Line"):
        cities("7" + text[1:])


def test_a_square_table_that_cannot_hold_distances_says_why():
    with pytest.raises(ValueError, match="its diagonal is not 0"):
        cities("5 9 3 2 2\n4 7 1 3 7\n8 2 6 6 1\n3 3 9 4 2\n7 1 1 5 8\n")


@pytest.mark.parametrize("code", ["w = memstor(x);", "def energy(state):\n    return 0", "y = np.outer(x, x)"])
def test_a_whole_program_gets_the_advice_to_copy_its_arrays(code):
    with pytest.raises(ValueError, match=r"Line 2: .* Copy only the lines that spell out the arrays"):
        load_text(f"x = [1, -1, 1]\n{code}\n")
