"""The models, by the names that saved files and the command line use."""

from attractorlab.core.models.autoassociator import Autoassociator
from attractorlab.core.models.bam import BAM
from attractorlab.core.models.box import BrainStateInABox
from attractorlab.core.models.continuous import ContinuousHopfield
from attractorlab.core.models.dense import DenseMemory, SoftmaxMemory
from attractorlab.core.models.heteroassociator import Heteroassociator
from attractorlab.core.models.hidden_layer import HiddenLayerMemory, HiddenLayerPairs
from attractorlab.core.models.hopfield import Hopfield
from attractorlab.core.models.model import Model
from attractorlab.core.models.queens import NQueens
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.models.sequence import SequenceMemory
from attractorlab.core.models.sigmoid import SigmoidAutoassociator

MODELS: dict[str, type[Model]] = {
    model.key: model
    for model in (
        Hopfield,
        Autoassociator,
        Heteroassociator,
        BAM,
        SequenceMemory,
        SigmoidAutoassociator,
        HiddenLayerMemory,
        HiddenLayerPairs,
        ContinuousHopfield,
        BrainStateInABox,
        DenseMemory,
        SoftmaxMemory,
        TravellingSalesman,
        NQueens,
    )
}
