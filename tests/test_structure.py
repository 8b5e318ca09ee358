"""What import-linter does not check: cycles within a layer, and names that mean two things."""

import ast
from collections import Counter
from graphlib import TopologicalSorter

from support import ROOT

SOURCES = {
    ".".join(("attractorlab", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for folder in ("core", "gui")
    for path in (ROOT / folder).rglob("*.py")
}


def imports_of(tree):
    """Those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                yield f"{node.module}.{each.name}" if f"{node.module}.{each.name}" in SOURCES else node.module


def test_no_module_imports_itself_by_any_path():
    graph = {name: set(imports_of(tree)) & SOURCES.keys() for name, tree in SOURCES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)  # a cycle raises, and is named


def test_a_class_name_means_one_thing():
    names = Counter(
        node.name
        for tree in SOURCES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1 or name in ("Mapping", "Sequence", "Path")] == []
