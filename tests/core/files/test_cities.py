import numpy as np
import pytest

from attractorlab.core import read_cities, read_tour
from support import shared_file

POINTS = [[0, 0], [3.5, 0], [3.5, 4], [-1, 2]]


def cities(tmp_path, text, encoding="utf-8"):
    (tmp_path / "cities.txt").write_text(text, encoding)
    return read_cities(tmp_path / "cities.txt")


def tsplib(rule, body, extra=""):
    return f"NAME : t\nTYPE : TSP\nDIMENSION : 3\nEDGE_WEIGHT_TYPE : {rule}\n{extra}{body}\nEOF\n"


@pytest.mark.parametrize(
    "text",
    [
        "% four cities\n\n0, 0\n3.5, 0\n3.5, 4\n-1, 2\n",
        "x;y\r\n0;0\r\n3,5;0\r\n3,5;4\r\n−1;2\r\n",
        "city,x,y\nAix,0,0\nLe Puy,3.5,0\nSète,3.5,4\nPau,-1,2\n",
        "4 cities\n0 0\n3.5 0\n3.5 4\n-1 2" + "\n" * 50_000,
        "1 0 0\n2 3.5 0\n3 3.5 4\n4 -1 2",
        "[[0, 0], [3.5, 0], [3.5, 4], [-1, 2]]",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tables_as_people_save_them(tmp_path, text, encoding):
    assert cities(tmp_path, text, encoding).points.tolist() == POINTS


def test_burma14():
    assert read_cities(shared_file("burma14.tsp")).length(read_tour(shared_file("burma14.opt.tour"))) == 3323


@pytest.mark.parametrize(
    ("rule", "length"),
    [("EUC_2D", 10 + 10 + 14), ("CEIL_2D", 10 + 10 + 15), ("MAN_2D", 40), ("MAX_2D", 30), ("ATT", 4 + 4 + 5)],
)
def test_each_distance_rule(tmp_path, rule, length):
    assert (
        cities(tmp_path, tsplib(rule, "NODE_COORD_SECTION\n1 0 0\n2 10 0\n3 1e1 10").replace("\n", "\r")).length(
            [0, 1, 2]
        )
        == length
    )


@pytest.mark.parametrize(
    ("form", "numbers"),
    [
        ("FULL_MATRIX", "0 3 4\n3 0 5\n4 5 0"),
        ("UPPER_ROW", "3 4 5"),
        ("LOWER_DIAG_ROW", "0 3 0 4 5 0"),
        ("LOWER_COL", "3 4 5"),
    ],
)
def test_explicit_distances_get_a_map(tmp_path, form, numbers):
    found = cities(tmp_path, tsplib("EXPLICIT", f"EDGE_WEIGHT_SECTION\n{numbers}", f"EDGE_WEIGHT_FORMAT: {form}\n"))
    assert found.distances.tolist() == [[0, 3, 4], [3, 0, 5], [4, 5, 0]]
    np.testing.assert_allclose(type(found).at(found.points).distances, found.distances, atol=1e-9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tsplib("XRAY1", "NODE_COORD_SECTION\n1 0 0"), "distance type 'XRAY1' is unknown"),
        (tsplib("EUC_2D", "NODE_COORD_SECTION\n1 0 0\n2 1 1"), "cut short"),
        (tsplib("EUC_2D", "NODE_COORD_SECTION\n1 0 zero"), "Line 6"),
        (tsplib("EUC_2D", "").replace(": 3", ": 5000"), "limit is 64"),
        ("name,x,y\nA,n/a,1\nB,4,3\nC,2,2\nD,1,7\n", "Line 2"),
        ("1 2 3 4\n5 6 7 8\n", "x and y"),
        ("", "empty|no "),
    ],
)
def test_bad_files_name_their_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=f"cities.txt: .*({cause})"):
        cities(tmp_path, text)


@pytest.mark.parametrize(("tour", "stray"), [("0 1 2", "0"), ("1 2.7 3", "2.7")])
def test_a_tour_that_is_not_numbered_from_1_is_refused(tmp_path, tour, stray):
    (path := tmp_path / "best.tour").write_text(f"TOUR_SECTION\n{tour}\n-1\n")
    with pytest.raises(ValueError, match=f"best.tour: Its tour holds {stray},"):
        read_tour(path)


def test_a_section_that_is_not_read_is_told_of(tmp_path):
    body = "NODE_COORD_SECTION\n1 0 0\n2 3 0\n3 3 4"
    assert cities(tmp_path, tsplib("EUC_2D", body)).account == ()
    fixed = cities(tmp_path, tsplib("EUC_2D", body, "FIXED_EDGES_SECTION\n1 2\n-1\n"))
    assert fixed.account == ("Its FIXED_EDGES_SECTION is not read.",)


def test_a_tsplib_file_does_not_hide_the_files_chosen_with_it(tmp_path):
    (path := tmp_path / "a.tsp").write_text(tsplib("EUC_2D", "NODE_COORD_SECTION\n1 0 0\n2 3 0\n3 3 4"))
    with pytest.raises(ValueError, match="come from one file"):
        read_cities([path, path])
