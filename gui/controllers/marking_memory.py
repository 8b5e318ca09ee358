"""What the marking window remembers between launches: the last class, and the file of each lab."""

from pathlib import Path

from attractorlab.gui.controllers.user_data import preferences

_LAB_FILES = "marking_labs"
_LAST_SOURCES, _LAST_SIZE = "marking/sources", "marking/size"


def last_sources() -> tuple[Path, ...]:
    """Those of the class that was last marked, with its late hand-ins, unless its first has been downloaded again."""
    kept = preferences()
    sources = [Path(line) for line in str(kept.value(_LAST_SOURCES, "")).splitlines()]
    is_same = bool(sources) and sources[0].exists() and _size_of(sources[0]) == str(kept.value(_LAST_SIZE))
    return tuple(source for source in sources if source.exists()) if is_same else ()


def remember_sources(sources: tuple[Path, ...]) -> None:
    """Keep the folders and zips of the class that is being marked."""
    preferences().setValue(_LAST_SOURCES, "\n".join(str(source.resolve()) for source in sources))
    preferences().setValue(_LAST_SIZE, _size_of(sources[0]))


def _size_of(source: Path) -> str:
    return str(source.stat().st_size) if source.is_file() else "a folder"


def lab_files() -> dict[str, Path]:
    """The file that the lecturer last chose for each lab id."""
    kept = preferences()
    kept.beginGroup(_LAB_FILES)
    return {name: Path(str(kept.value(name))) for name in kept.childKeys()}


def remember_lab_file(lab: str, path: Path | None) -> None:
    """Keep the file for the lab with this id, or with None go back to the built-in lab."""
    if path is None:
        preferences().remove(f"{_LAB_FILES}/{lab}")
    else:
        preferences().setValue(f"{_LAB_FILES}/{lab}", str(path.resolve()))
