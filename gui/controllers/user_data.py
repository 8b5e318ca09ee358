"""The folder in which the window keeps things from one launch to the next."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def data_folder() -> Path:
    """The place that the system sets aside for this program and this user."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


def autosave_folder() -> Path:
    """Where each window keeps its unsaved work."""
    return data_folder() / "unsaved"


def preferences() -> QSettings:
    """What is remembered from one launch to the next."""
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
