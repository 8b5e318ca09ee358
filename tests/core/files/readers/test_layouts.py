"""The roles of rows and columns: how they are guessed, asked about, given and accounted for."""

import numpy as np
import pytest

from attractorlab.core import read_cities, read_patterns, read_weights
from attractorlab.core.files.readers import Ambiguous, ReadOptions, load_text, patterns_from_text

PLUS, CROSS = [0, 1, 0, 1, 1, 1, 0, 1, 0], [1, 0, 1, 0, 1, 0, 1, 0, 1]


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def drawn(patterns):
    return ["".join(row) for row in np.where(patterns.values > 0, "#", ".")]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        return tmp_path / "a.csv"

    return save


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (csv([[7, *PLUS], [2, *CROSS]]), 1),
        (csv([[*PLUS, 7], [*CROSS, 2]]), 10),
        (csv([[*range(9), "label"], [*PLUS, 7.0], [*CROSS, 2.0]]), 10),
        (csv([["class", *"abcdefghi"], [7, *PLUS], [2, *CROSS]]), 1),
    ],
)
def test_a_column_of_labels(text, column):
    with pytest.raises(Ambiguous) as caught:
        patterns_from_text(text)
    patterns = patterns_from_text(text, shape=caught.value.choices[0])
    assert (patterns.values.tolist(), patterns.shape) == ([PLUS, CROSS], (3, 3))
    assert patterns.names == patterns.labels == ("7", "2")
    assert f"Column {column} is taken as labels." in patterns.account


@pytest.mark.parametrize("end", [0, 784])
def test_785_columns_of_grey_are_a_label_and_a_square(end):
    rng = np.random.default_rng(0)
    pixels, labels = rng.integers(0, 256, (40, 784)), rng.integers(0, 10, 40)
    text = csv(np.insert(pixels, end, labels, axis=1).tolist())
    with pytest.raises(Ambiguous) as caught:
        patterns_from_text(text)
    assert caught.value.choices[0] == (28, 28)
    patterns = patterns_from_text(text, shape=(28, 28))
    assert (patterns.values.tolist(), patterns.labels) == (pixels.tolist(), tuple(map(str, labels)))


def test_labels_that_look_like_units_are_asked_about():
    text = csv([[1, *PLUS], [0, *CROSS]])
    with pytest.raises(Ambiguous, match="leave 1 column over") as caught:
        patterns_from_text(text, shape=(3, 3))
    assert (caught.value.argument, caught.value.choices) == ("columns", ({1: "label"}, {10: "label"}))
    assert patterns_from_text(text, shape=(3, 3), columns={1: "label"}).values.tolist() == [PLUS, CROSS]
    assert patterns_from_text(text, shape=(3, 3), columns={-1: "skip"}).values[0].tolist() == [1, *PLUS[:-1]]


def test_one_hot_columns_are_targets():
    pairs = patterns_from_text(csv([[*map(float, PLUS), 1, 0], [*map(float, CROSS), 0, 1]]), shape=(3, 3))
    assert (pairs.values.tolist(), pairs.targets.values.tolist()) == ([PLUS, CROSS], [[1, 0], [0, 1]])


@pytest.mark.parametrize("corner", ["unit", "", "n"])
def test_a_column_that_numbers_the_units_is_no_pattern(corner):
    patterns = patterns_from_text(csv([[corner, "A", "B"], *zip(range(1, 10), PLUS, CROSS, strict=True)]), shape=(3, 3))
    assert (patterns.values.tolist(), patterns.names) == ([PLUS, CROSS], ("A", "B"))
    assert "Column 1 is skipped." in patterns.account


def test_rows_can_be_labels_and_targets_of_columns():
    text = csv([[7, 2], *zip(PLUS, CROSS, strict=True), [1, 0]])
    pairs = patterns_from_text(text, shape=(3, 3), rows={1: "label", -1: "target"})
    assert (pairs.values.tolist(), pairs.labels, pairs.targets.values.tolist()) == (
        [PLUS, CROSS],
        ("7", "2"),
        [[1], [0]],
    )


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("4\n\nL\n#\n#\n#\n###\nT\n###\n #\n #\n #\n", "LT", ["#...#...#...###.", "###..#...#...#.."]),
        ("3\n\nH\n# #\n###\n# #\nL\n#\n#\n###\nT\n###\n #\n", "HLT", ["#.#####.#", "#..#..###", "###.#...."]),
        ("4 \t(units)\n1 \t(images)\n\nO \nOO\n\n4 \t(units)\n1 \t(images)\n\n O\nOO\n", "12", ["#.##", ".###"]),
        ("2 4\n0 1\n;\n0110\n1111\n;\n1001\n0110\n", "12", [".##.####", "#..#.##."]),
        ("9\n2\n\n O \nOOO\n O \n\nO O\n O \nO O\n", "12", [".#.###.#.", "#.#.#.#.#"]),
        ("2\n01\n11\n 5\n10\n01\n 1\n11\n10\n 0\n", "510", [".###", "#..#", "###."]),
        ("Ü\n#.\n##\n", "Ü", ["#.##"]),
    ],
)
def test_labels_and_sizes_around_a_drawing(text, names, rows):
    patterns = patterns_from_text(text)
    assert (patterns.names, drawn(patterns)) == (tuple(names), rows)


def test_stacked_grids_are_offered_first():
    with pytest.raises(Ambiguous) as caught:
        patterns_from_text(csv(np.random.default_rng(0).choice([-1, 1], (15, 5)).tolist()))
    assert caught.value.choices[0] == (5, 5)


def test_every_line_that_is_set_aside_is_in_the_account():
    text = "Lab 2\n# seed 14\n3 4\nname,a,b,c,d\nA,1,0,0,1\nB,1,1,0,0\nC,0,1,0,1\nTotal,2,2,0,2\nSaved in 2024\n"
    assert patterns_from_text(text, shape=(2, 2)).account == (
        "Line 1 is skipped as a title or a comment: 'Lab 2'.",
        "Line 2 is skipped as a title or a comment: '# seed 14'.",
        "Line 3 is taken as sizes: '3 4'.",
        "Line 4 is taken as a header: 'name,a,b,c,d'.",
        "Line 8 is skipped: 'Total,2,2,0,2'.",
        "Line 9 is skipped as a title or a comment: 'Saved in 2024'.",
        "Column 1 is taken as names.",
    )


@pytest.mark.parametrize("line", ["1 0 1 1", "1,0", "7", "1,0,x,1", "NA,NA,NA,NA"])
@pytest.mark.parametrize("above", [2, 500])
def test_a_damaged_row_is_reported_and_can_be_skipped(line, above):
    text = "1,0,0,1\n" * above + line + "\n0,1,1,0\n"
    with pytest.raises(ValueError, match=f"Line {above + 1}: "):
        patterns_from_text(text, shape=(2, 2))
    assert len(patterns_from_text(text, shape=(2, 2), rows={above + 1: "skip"})) == above + 1


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ('0,"1,000"\n"1,000",0', {}, [[0, 1000], [1000, 0]]),
        ('"0,5","1,250"', {}, [[0.5, 1.25]]),
        ("1.200,5;3,25", {}, [[1200.5, 3.25]]),
        ("1,200.5\t1,000,000", {}, [[1200.5, 1e6]]),
        ("1,250;2,500", {}, [[1.25, 2.5]]),
        ("850;1,200", {"decimal": "."}, [[850, 1200]]),
        ("850;1.200", {"decimal": ","}, [[850, 1200]]),
        ("0,5\n0,25", {"separator": ";"}, [[0.5], [0.25]]),
        ("3\n3\n0,1,-1\n1,0,2\n-1,2,0", {}, [[0, 1, -1], [1, 0, 2], [-1, 2, 0]]),
        (",0,1\n0,0,5\n1,5,0", {}, [[0, 5], [5, 0]]),
        ("W =\n\n Columns 1 through 2\n\n 0 1\n 1 0\n\n Column 3\n\n 2\n 3\n", {}, [[0, 1, 2], [1, 0, 3]]),
        ("W =\n\n   1.0e+03 *\n\n 0 1.5\n 1.5 0\n", {}, [[0, 1500], [1500, 0]]),
    ],
)
def test_weights(text, options, expected):
    assert load_text(text).weights(ReadOptions(**options)).tolist() == expected


@pytest.mark.parametrize("text", ["850;1,200", "850\t1,200", "850;1.200", '"1,100","1,900"'])
def test_a_mark_that_may_be_either_kind_is_asked_about(text):
    with pytest.raises(Ambiguous, match="decimals, or one with thousands") as caught:
        load_text(text).weights()
    assert caught.value.argument == "decimal"


def test_a_header_above_weights_is_told_of(saved):
    path = saved("0,1,2\n0,1,-1\n1,0,1\n-1,1,0\n")
    with pytest.warns(UserWarning, match="a.csv: Line 1 is taken as a header: '0,1,2'"):
        assert read_weights(path).shape == (3, 3)
    assert read_weights(path, rows={1: "data"}).shape == (4, 3)


@pytest.mark.parametrize(
    "text",
    [
        "Boston 850 1200\nNew York 2400 300\nSalt Lake City 1 2\n",
        'x,y\r\n850,"1,200"\r\n"2,400",300\r\n1,2\r\n',
        "y,people,x\n1200,5,850\n300,6,2400\n2,7,1\n",
        "1 Le Puy 850 1200\n2 Aix 2400 300\n3 Pau 1 2\n",
        '[{"name": "A", "x": 850, "y": 1200}, {"name": "B", "x": 2400, "y": 300}, {"name": "C", "x": 1, "y": 2}]',
    ],
)
def test_cities(saved, text):
    assert read_cities(saved(text)).points.tolist() == [[850, 1200], [2400, 300], [1, 2]]


def test_a_first_city_is_not_lost_as_a_header(saved):
    assert len(read_cities(saved("1,2\n0,0\n1,0\n0,1\n1,1\n"))) == 5
    with pytest.raises(Ambiguous, match="Line 1 may be a header") as caught:
        read_cities(path := saved("0,1\n0.1,0.3\n0.5,0.9\n0.7,0.2\n"))
    assert [len(read_cities(path, rows=choice)) for choice in caught.value.choices] == [3, 4]


@pytest.mark.parametrize(
    "text", ["0 3 5 4\n3 0 4 5\n5 4 0 3\n4 5 3 0", ",A,B,C,D\nA,0,3,5,4\nB,3,0,4,5\nC,5,4,0,3\nD,4,5,3,0"]
)
def test_a_matrix_of_distances(saved, text):
    cities = read_cities(saved(text))
    assert [cities.length(order) for order in ([0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3])] == [14, 16, 18]
    with pytest.raises(ValueError, match="same both ways"):
        read_cities(saved(text.replace("3", "6", 1)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": {9: "skip"}}, "numbered from 1 to 2"),
        ({"columns": {0: "skip"}}, "numbered from 1 to 4"),
        ({"columns": {range(1, 10**12): "skip"}}, "numbered from 1 to 4"),
        ({"columns": {range(1, 5): "skip"}}, "No cell is left"),
        ({"columns": {1: "header"}}, "A role is data, label"),
        ({"rows": [1]}, "rows must be such as"),
        ({"first": 0}, "first must be"),
        ({"decimal": ";"}, "decimal must be"),
    ],
)
def test_bad_roles_are_named(saved, options, cause):
    with pytest.raises(ValueError, match=cause):
        read_patterns(saved("1,0,0,1\n0,1,1,0\n"), shape=(2, 2), **options)


def test_a_tour_of_other_cities_is_refused_with_its_size(tmp_path):
    (path := tmp_path / "cities.csv").write_text("0,0\n3,0\n3,4\n")
    with pytest.raises(ValueError, match="each of the 3 cities once, but this one names 4"):
        read_cities(path).length([0, 1, 2, 3])


def test_cities_that_are_transposed_by_mistake_get_no_advice_to_transpose(tmp_path):
    (path := tmp_path / "cities.csv").write_text("5,0\n3,0\n3,4\n7,7\n9,2\n")
    with pytest.raises(ValueError, match=r"5 numbers once the table is transposed\. Leave"):
        read_cities(path, transpose=True)
