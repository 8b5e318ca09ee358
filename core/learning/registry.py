"""The learning rules, by the names that scripts and saved files use."""

import itertools
from collections.abc import Callable
from typing import Any

from attractorlab.core.learning.covariance import Covariance
from attractorlab.core.learning.delta import Delta
from attractorlab.core.learning.extended_delta import ExtendedDelta
from attractorlab.core.learning.function_rule import rule_of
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


BUILT_IN_RULES = frozenset(RULES)
STACKING_RULES = frozenset(rule.key for rule in (Hebb, PseudoInverse, Storkey, Covariance))
"""Those that can learn a stack of bipolar training sets at once."""
LONGEST_RULE_NAME = 40


def register_rule(rule: type[Rule] | Callable[..., Any], name: str = "") -> str:
    """Offer a rule's class or a function everywhere, in place of an earlier one of that name. Returns its key."""
    name = name or _name_of(rule)
    own: type[Rule] = (
        rule if isinstance(rule, type) else rule_of(rule, f"my-{name}" if name in BUILT_IN_RULES else name)
    )
    if own.key in BUILT_IN_RULES:
        raise ValueError(f"The rule {own.key} is built in, and saved work relies on it. Give yours another key.")
    RULES[own.key] = own
    return own.key


def _name_of(function: Callable[..., Any]) -> str:
    inner = getattr(function, "func", function)  # that of a functools.partial
    return str(getattr(inner, "__name__", "rule")).strip("<>")[: LONGEST_RULE_NAME - 8]


def key_of(rule: Any) -> Any:
    """A function gets a key that no other function has, so that earlier nets keep theirs. A key stays as it is."""
    if not callable(rule) or isinstance(rule, type):
        return rule
    known = [key for key, each in RULES.items() if getattr(each, "function", None) is rule]
    own = ("my-" if _name_of(rule) in BUILT_IN_RULES else "") + _name_of(rule)
    names = (f"{own}-{number}".removesuffix("-1") for number in itertools.count(1))
    return known[0] if known else register_rule(rule, next(name for name in names if name not in RULES))


def expect_rule(name: str) -> None:
    """Let saved work name a user's rule that has not been loaded. Its saved weights then serve."""
    if name not in RULES:
        RULES[name] = rule_of(None, name)


def rule_settings() -> dict[str, Declared]:
    """The settings that any rule declares, by name."""
    return {each.setting.name: each for rule in RULES.values() for each in rule.settings}
