"""The front door: the models and their analysis, with no Qt. Each name loads its module when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from attractorlab.core.analysis.census import census as census
    from attractorlab.core.analysis.odds import outcome_odds as outcome_odds
    from attractorlab.core.analysis.sampling import sample_attractors as sample_attractors
    from attractorlab.core.checking.code import check_code as check_code
    from attractorlab.core.checking.results import check_results as check_results
    from attractorlab.core.engine.schedules import Detour as Detour
    from attractorlab.core.experiments.plugging_in import register as register
    from attractorlab.core.files.cities import read_cities as read_cities
    from attractorlab.core.files.cities import read_tour as read_tour
    from attractorlab.core.files.cues import read_cues as read_cues
    from attractorlab.core.files.from_scripts import write_workspace as write_workspace
    from attractorlab.core.files.readers import read_patterns as read_patterns
    from attractorlab.core.files.readers import read_weights as read_weights
    from attractorlab.core.files.workspace import read_workspace as read_workspace
    from attractorlab.core.models.registry import *  # noqa: F403
    from attractorlab.core.patterns.cities import Cities as Cities
    from attractorlab.core.typesetting.worked_solution import worked_solution as worked_solution

__version__ = "0.2.2"

_HOMES = {
    "Cities": "patterns.cities",
    "Detour": "engine.schedules",
    "census": "analysis.census",
    "check_code": "checking.code",
    "check_results": "checking.results",
    "outcome_odds": "analysis.odds",
    "read_cities": "files.cities",
    "read_cues": "files.cues",
    "read_patterns": "files.readers",
    "read_tour": "files.cities",
    "read_weights": "files.readers",
    "read_workspace": "files.workspace",
    "sample_attractors": "analysis.sampling",
    "register": "experiments.plugging_in",
    "write_workspace": "files.from_scripts",
    "worked_solution": "typesetting.worked_solution",
}


def _models() -> dict[str, type]:
    return {model.__name__: model for model in import_module(f"{__name__}.models.registry").MODELS.values()}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name == "__all__":
        return __dir__()
    if name[:1].isupper() and name in _models():
        return _models()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*_models(), *_HOMES]
