"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

from attractorlab.core.cli import main
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_command_line_examples(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "command-line.md"
    (tmp_path / "shapes.txt").write_text(blocks(page, "text")[0])
    examples = [example for block in blocks(page, "console") for example in block.split("$ ")[1:]]
    assert len(examples) > 3
    for example in examples:
        command, _, output = example.partition("\n")
        assert main(shlex.split(command)[1:]) == 0
        assert capsysbinary.readouterr().out.decode() == output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#\s]+)", re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S))
    assert [target for target in targets if not (page.parent / target).exists()] == []
