"""Each form of a solution is read by another program than ours."""

import re
import subprocess

import numpy as np
import pytest
from bs4 import BeautifulSoup

from attractorlab.core import BAM, Heteroassociator, Hopfield, worked_solution
from attractorlab.core.derivation.blocks import named_matrix
from attractorlab.core.typesetting.html import as_html
from support import needs, random_signs

NAMES = ["ξ1", r"a_b & $c$ 50% #1 \end", "<b>x</b> &amp; [1]", "Zoë 猫 ^~{}|", "Σ₁² *" + "w" * 50]


def solution(size, cues=1, **settings):
    patterns = np.random.default_rng(size).choice([-1, 1], (len(NAMES) + cues, size))
    net = Hopfield(patterns[cues:], names=NAMES, **settings)
    return worked_solution(net, patterns[:cues], schedule="sync", hold_cue=True)


DOCUMENTS = {
    "16 units": lambda: solution(16, cues=2, scale="1/n"),
    "24 units": lambda: solution(24, cues=2, rule="pseudo-inverse"),
    "question": lambda: solution(24).question(),
    "summary": lambda: solution(25, cues=2),
    "extended delta": lambda: solution(6, rule="extended-delta", threshold=1e-7, energy_form="full"),
    "storkey": lambda: solution(6, rule="storkey"),
    "linear": lambda: worked_solution(Heteroassociator([[1e9, np.pi]], [[0.5]], units="linear", rule="delta"), [1, 2]),
    "warm BAM": lambda: worked_solution(BAM([[1, 0, 1]], [[0, 1]]), [1, 1, 1], temperature=1, max_steps=3),
}


@needs("pdflatex")
@pytest.mark.parametrize("key", DOCUMENTS)
def test_the_latex_compiles_and_keeps_within_the_page(key, tmp_path):
    DOCUMENTS[key]().save(tmp_path / "it.tex")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "it.tex"], cwd=tmp_path, capture_output=True)
    log = (tmp_path / "it.log").read_text("latin-1")
    assert (done.returncode, re.findall(r"^(?:!|Overfull|Missing character).*", log, re.M)) == (0, [])


@needs("pdftotext")
@pytest.mark.parametrize("key", DOCUMENTS)
def test_the_pdf_keeps_within_its_margins_and_has_every_glyph(key, tmp_path):
    DOCUMENTS[key]().save(tmp_path / "it.pdf")
    words = subprocess.run(["pdftotext", "-bbox", tmp_path / "it.pdf", "-"], capture_output=True, check=True).stdout
    assert max(map(float, re.findall(rb'xMax="([\d.]+)"', words))) < 595 - 54
    assert set(re.findall(rb"U\+(\w+)", words)) <= {b"732B"}


@needs("pdftotext")
def test_names_stay_text_in_a_pdf(tmp_path):
    solution(4).save(tmp_path / "it.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "it.pdf", "-"], capture_output=True, check=True).stdout.decode()
    assert [name for name in NAMES[:4] if name.replace("猫", "[U+732B]") not in text] == []


def test_names_stay_text_in_a_page_and_in_text():
    page = BeautifulSoup(solution(4).html(), "html.parser")
    assert page.find("b") is None
    assert [name for name in NAMES if name not in page.get_text() or name not in solution(4).text()] == []


def test_another_suffix_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.pdf, \.html, \.tex or \.txt"):
        solution(4).save(tmp_path / "it.docx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("size", [12, 13])
def test_html_has_every_weight_in_its_row_and_column_however_wide_the_matrix(size):
    net = Hopfield(random_signs(1, 3, size))
    cells = re.findall(r'<td (?:align="right"|class="fixed")>(.*?)</td>', as_html([named_matrix("W", net.weights)]))
    lines = [cell.replace("−", "-").split("<br>") for cell in cells]
    rows = [" ".join(row) for row in zip(*lines, strict=True)]
    assert [list(map(int, row.split())) for row in rows] == net.weights.tolist()
    assert len(cells) == (12 if size == 12 else 1)
