"""The front door: the models and their analysis, with no Qt. Each name loads its module when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from attractorlab.core.analysis.census import census as census
    from attractorlab.core.analysis.odds import outcome_odds as outcome_odds
    from attractorlab.core.analysis.sampling import sample_attractors as sample_attractors
    from attractorlab.core.dynamics.schedules import Detour as Detour
    from attractorlab.core.files.cities import read_cities as read_cities
    from attractorlab.core.files.cities import read_tour as read_tour
    from attractorlab.core.files.readers import read_patterns as read_patterns
    from attractorlab.core.files.readers import read_weights as read_weights
    from attractorlab.core.files.workspace import read_workspace as read_workspace
    from attractorlab.core.models.autoassociator import Autoassociator as Autoassociator
    from attractorlab.core.models.bam import BAM as BAM
    from attractorlab.core.models.box import BrainStateInABox as BrainStateInABox
    from attractorlab.core.models.continuous import ContinuousHopfield as ContinuousHopfield
    from attractorlab.core.models.dense import DenseMemory as DenseMemory
    from attractorlab.core.models.dense import SoftmaxMemory as SoftmaxMemory
    from attractorlab.core.models.heteroassociator import Heteroassociator as Heteroassociator
    from attractorlab.core.models.hidden_layer import HiddenLayerMemory as HiddenLayerMemory
    from attractorlab.core.models.hidden_layer import HiddenLayerPairs as HiddenLayerPairs
    from attractorlab.core.models.hopfield import Hopfield as Hopfield
    from attractorlab.core.models.queens import NQueens as NQueens
    from attractorlab.core.models.salesman import TravellingSalesman as TravellingSalesman
    from attractorlab.core.models.sequence import SequenceMemory as SequenceMemory
    from attractorlab.core.models.sigmoid import SigmoidAutoassociator as SigmoidAutoassociator
    from attractorlab.core.patterns.cities import Cities as Cities

_HOMES = {
    "Autoassociator": "models.autoassociator",
    "BAM": "models.bam",
    "Cities": "patterns.cities",
    "Detour": "dynamics.schedules",
    "Heteroassociator": "models.heteroassociator",
    "HiddenLayerMemory": "models.hidden_layer",
    "HiddenLayerPairs": "models.hidden_layer",
    "Hopfield": "models.hopfield",
    "SequenceMemory": "models.sequence",
    "SigmoidAutoassociator": "models.sigmoid",
    "BrainStateInABox": "models.box",
    "ContinuousHopfield": "models.continuous",
    "DenseMemory": "models.dense",
    "SoftmaxMemory": "models.dense",
    "NQueens": "models.queens",
    "TravellingSalesman": "models.salesman",
    "read_cities": "files.cities",
    "read_tour": "files.cities",
    "census": "analysis.census",
    "outcome_odds": "analysis.odds",
    "read_patterns": "files.readers",
    "read_weights": "files.readers",
    "read_workspace": "files.workspace",
    "sample_attractors": "analysis.sampling",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
