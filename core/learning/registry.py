"""The learning rules, by the names that scripts and saved files use."""

from attractorlab.core.learning.covariance import Covariance
from attractorlab.core.learning.delta import Delta
from attractorlab.core.learning.extended_delta import ExtendedDelta
from attractorlab.core.learning.hebb import Hebb
from attractorlab.core.learning.oja import Oja
from attractorlab.core.learning.perceptron import Perceptron
from attractorlab.core.learning.pseudo_inverse import PseudoInverse
from attractorlab.core.learning.rule import Rule
from attractorlab.core.learning.storkey import Storkey
from attractorlab.core.settings.declaring import Declared

RULES: dict[str, type[Rule]] = {
    rule.key: rule for rule in (Hebb, PseudoInverse, Storkey, Covariance, Delta, ExtendedDelta, Perceptron, Oja)
}


def rule_settings() -> dict[str, Declared]:
    """The settings that any rule declares, by name."""
    return {each.setting.name: each for rule in RULES.values() for each in rule.settings}
