"""Spreadsheets, IDX, gzip, JSON and folders; and reading only a file's start."""

import gzip
import io
import json
import pickle
import struct
import zipfile

import numpy as np
import pytest
from PIL import Image

from attractorlab.core import read_cities, read_patterns
from attractorlab.core.files.readers import Ambiguous, ReadOptions, limits, load, loading, patterns_from_text
from attractorlab.core.files.readers.errors import decoding
from support import reads_spreadsheets

GRIDS = np.random.default_rng(3).integers(0, 256, (5, 2, 3), np.uint8)
ROWS = GRIDS.reshape(5, 6).tolist()
TABLE = [["My digits"], ["label", *"abcdef"], *([f"no {at}", *row] for at, row in enumerate(ROWS))]


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return packed.getvalue()


def xlsx(sheets):
    """A sheet is its rows, or their XML."""

    def cell(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    names = "".join(f'<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>' for at, name in enumerate(sheets, 1))
    links = "".join(
        f'<Relationship Id="r{at}" Type="{kind}/worksheet" Target="worksheets/{at}.xml"/>'
        for at in range(1, len(sheets) + 1)
    )
    book = f'<Relationship Id="w" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    members = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for at, rows in enumerate(sheets.values(), 1):
        body = rows if isinstance(rows, str) else "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        members[f"xl/worksheets/{at}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return zipped(members)


def ods(sheets, repeats=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{tables}</office:body></office:document-content>",
        }
    )


def idx(values, count=None):
    return (
        struct.pack(f">{values.ndim + 1}I", 0x800 + values.ndim, count or len(values), *values.shape[1:])
        + values.tobytes()
    )


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        data = data.encode() if isinstance(data, str) else data
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    return save


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", xlsx), ("a.ods", ods), ("unnamed", xlsx), ("a.ods.gz", ods)])
@reads_spreadsheets
def test_a_spreadsheet_with_a_sheet_of_notes(saved, name, write):
    patterns = read_patterns(saved(name, write({"Notes": [["Drawn by hand"]], "Data": TABLE})), shape=(2, 3))
    assert (patterns.values.tolist(), patterns.labels[:2]) == (ROWS, ("no 0", "no 1"))
    assert "The sheet 'Notes' is not read." in patterns.account


@reads_spreadsheets
def test_sheets_are_chosen_by_name_and_may_hold_drawings_or_cities(saved):
    path = saved(
        "a.xlsx", xlsx({"Art": [["X", "", "X"], ["", "X", ""]], "Towns": [[0, 0], [0.1 + 0.2, 1.234], [3, 4]]})
    )
    with pytest.raises(Ambiguous, match="array='Art' or array='Towns'"):
        read_patterns(path)
    assert read_patterns(path, array="Art").values.tolist() == [[1, -1, 1, -1, 1, -1]]
    assert read_cities(path, array="Towns").points[1].tolist() == [0.1 + 0.2, 1.234]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "far.xlsx",
            xlsx({"S": '<row r="1"><c r="A1"><v>1</v></c></row><row r="5000"><c r="ALL5000"><v>1</v></c></row>'}),
        ),
        ("repeated.ods", ods({"S": [[1, 0] * 5]}, repeats=500_000)),
    ],
    ids=["far", "repeated"],
)
@reads_spreadsheets
def test_a_small_file_that_unpacks_past_the_limits(saved, name, data):
    with pytest.raises(ValueError, match="limit"):
        load(saved(name, data))


def test_the_unpacked_size_is_what_counts(saved, monkeypatch):
    monkeypatch.setattr(loading, "MAX_FILE_BYTES", 5000)
    monkeypatch.setattr(limits, "MAX_SHEET_BYTES", 5000)
    for path in (saved("a.csv.gz", "1,0\n" * 2000), saved("a.xlsx", xlsx({"S": [[1, 0]] * 2000}))):
        assert path.stat().st_size < 5000
        with pytest.raises(ValueError, match=r"limit.* 5,000"):
            load(path)


@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_idx_with_its_labels(saved, suffix):
    images = saved(f"t-images-idx3-ubyte{suffix}", idx(GRIDS))
    assert (read_patterns(images).values.tolist(), read_patterns(images).labels) == (ROWS, ())
    labels = saved("t-labels-idx1-ubyte.gz", idx(np.array([7, 2, 7, 0, 4], np.uint8)))
    for given in (images, [labels, images]):
        assert read_patterns(given).labels == tuple("72704")
    assert read_patterns(images, first=2).names == ("7", "2")
    with pytest.raises(ValueError, match="only labels"):
        read_patterns(labels)
    saved(labels.name, idx(np.zeros(4, np.uint8)))
    with pytest.raises(ValueError, match="4 labels for 5 images"):
        read_patterns(images)
    saved(labels.name, idx(np.zeros(1, np.uint8)))
    with pytest.raises(ValueError, match="1 label for 5 images"):
        read_patterns(images)


def test_first_does_not_read_the_rest_of_an_idx_file(saved):
    path = saved("cut-idx3-ubyte", idx(GRIDS, count=160_000))
    with pytest.raises(Ambiguous, match="160,000 patterns") as caught:
        read_patterns(path)
    assert caught.value.argument == "first"
    assert read_patterns(path, first=5).values.tolist() == ROWS
    with pytest.raises(ValueError, match="cut short"):
        read_patterns(path, first=6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz"])
def test_first_does_not_read_the_rest_of_a_table(saved, monkeypatch, name, encoding):
    monkeypatch.setattr(loading, "_CHUNK", 1001)
    path = saved(name, ("é,1,0,0,1\nb,0,1,1,0\n" * 1000 + "\0").encode(encoding))
    with pytest.raises(ValueError, match="not text"):
        read_patterns(path, shape=(2, 2))
    assert read_patterns(path, shape=(2, 2), first=3).names == ("é", "b", "é")


def test_first_reads_on_where_patterns_do_not_run_in_rows(saved, monkeypatch):
    monkeypatch.setattr(loading, "_CHUNK", 100)
    values = np.random.default_rng(0).choice([-1, 1], (3, 900))
    path = saved("a.csv", "\n".join(",".join(map(str, row)) for row in values.T))
    assert read_patterns(path, shape=(30, 30), first=2).values.tolist() == values[:2].tolist()
    assert len(load(path, first=1).patterns(ReadOptions(shape=(30, 30)))) == 3
    for grid in ("1 0 1\n0 1 0\n1 1 0\n0 0 1\n\n", "#.#\n.#.\n##.\n..#\n\n"):
        assert read_patterns(saved("a.txt", grid * 300), first=2).shape == (4, 3)


def test_gzip_around_any_form(saved):
    array, picture = io.BytesIO(), io.BytesIO()
    np.save(array, np.array([[[1, -1], [-1, 1]]]))
    Image.fromarray(np.array([[0, 255], [255, 0]], np.uint8)).save(picture, "PNG")
    for name, data in (("a.npy.gz", array.getvalue()), ("a.png.gz", picture.getvalue()), ("a.gz", "#.\n.#")):
        assert read_patterns(saved(name, data)).values.tolist() == [[1, -1, -1, 1]]


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_a_pickle_is_refused_with_the_way_round(saved, protocol):
    with pytest.raises(ValueError, match=r"pickle.*run any code.*numpy\.savez"):
        load(saved("letters.gz", pickle.dumps({"a": ROWS}, protocol)))


def test_hdf5_under_an_older_header_gets_the_advice(saved):
    with pytest.raises(ValueError, match="'-v7'"):
        load(saved("a.mat", b"MATLAB 7.0 MAT-file, HDF5 schema".ljust(512) + b"\x89HDF\r\n\x1a\n"))


@pytest.mark.parametrize(
    "document",
    [
        {"width": 3, "patterns": ROWS, "names": list("abcde")},
        {"info": {"author": "me [1]"}, "shape": [2, 3], "data": {"x": ROWS, "labels": list("abcde")}},
        [{"name": name, "grid": grid} for name, grid in zip("abcde", GRIDS.tolist(), strict=True)],
        dict(zip("abcde", GRIDS.tolist(), strict=True)),
    ],
)
def test_json(document):
    patterns = patterns_from_text(json.dumps(document, indent=1))
    assert (patterns.values.tolist(), patterns.shape, patterns.names) == (ROWS, (2, 3), tuple("abcde"))


def test_a_folder_of_text_patterns(saved, tmp_path):
    for name, text in (("10.txt", "###\n #\n #"), ("2.txt", "#\n#\n##"), ("README.txt", "Letters"), ("a.doc", "?")):
        saved(name, text)
    patterns = read_patterns(tmp_path)
    assert (patterns.names, patterns.account) == (("2", "10"), ("Not read: README.txt and a.doc.",))
    assert (patterns.values > 0).astype(int).tolist() == [[1, 0, 0, 1, 0, 0, 1, 1, 0], [1, 1, 1, 0, 1, 0, 0, 1, 0]]
    assert read_patterns(tmp_path, first=1).names == ("2",)


@pytest.mark.parametrize(
    ("name", "whole", "trials"),
    [
        ("a-idx3-ubyte", idx(GRIDS), 200),
        ("a.bin", gzip.compress(b"1,0\n0,1\n" * 9, mtime=0), 200),
        ("a.json", json.dumps({"width": 3, "x": [{"name": "a", "v": ROWS[0]}], "shape": [2, 3]}).encode(), 400),
        ("a.txt", b"W =\n 1.0e+03 *\n Columns 1 through 2\n 0 1\n 1 0\n Column 3\n 2\n 3\n", 400),
        ("a.xlsx", xlsx({"S": TABLE}), 12),
    ],
    ids=["idx", "gzip", "json", "printed", "xlsx"],
)
def test_damage_gives_patterns_or_names_the_file(saved, name, whole, trials):
    rng, messages = np.random.default_rng(4), []
    for trial in range(trials):
        data = bytearray(whole[: rng.integers(1, len(whole))] if trial % 3 == 0 else whole)
        data[rng.integers(len(data))] = rng.integers(256) if trial % 2 else rng.choice(list(whole))
        try:
            read_patterns(saved(name, bytes(data)), shape=(2, 3))
        except ValueError as error:
            messages.append(str(error))
    assert len(messages) >= trials // 4
    assert all(message.startswith(f"{name}: ") and "\n" not in message for message in messages)


@pytest.mark.parametrize("error", [ImportError("no DLL"), RuntimeError("ModuleNotFoundError: No module named 'x'")])
def test_a_missing_library_is_not_taken_for_a_damaged_file(error):
    with pytest.raises(ValueError, match="cannot be loaded"), decoding("spreadsheet"):
        raise error
