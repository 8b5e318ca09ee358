"""The words by which a problem sets its model and conventions."""

import re
from difflib import get_close_matches
from enum import IntEnum

from attractorlab.core.exercises.courses import COURSES
from attractorlab.core.models.registry import MODELS, model_settings
from attractorlab.core.settings.catalogue import HOLD_CUE, MAX_STEPS, ONE_PASS, SCHEDULE, SEED, TEMPERATURE
from attractorlab.core.settings.kinds import Choice, Flag, Setting

COURSE = Choice(
    "course",
    "Conventions",
    "Those of a course's Hopfield net. Whatever the problem itself says comes first.",
    options={key: course.label for key, course in COURSES.items()},
)
_AUTOMATIC_SCHEDULE = SCHEDULE.only(key for key in SCHEDULE.options if key != "manual")
RUN_OPTIONS = (_AUTOMATIC_SCHEDULE, HOLD_CUE, ONE_PASS, MAX_STEPS, TEMPERATURE, SEED)
ALIASES = {
    "learning_rate": "rate", "alpha": "rate", "α": "rate", "ties": "tie", "energy": "energy_form",
    "conventions": "course", "hold_the_cue": "hold_cue",
}  # fmt: skip


class Firmness(IntEnum):
    """Of two statements about one setting, the firmer holds. Two that are equally firm must agree."""

    HINT = 1
    """Such as "autoassociative", which is also said of a Hopfield net."""
    PROSE = 2
    EXPLICIT = 3
    """A line such as ``tie: on``."""


def settings() -> dict[str, Setting]:
    """Those that a line can set, by name. Thresholds are read as a vector instead."""
    models = {key: model.label for key, model in MODELS.items() if model.stores_patterns}
    model = Choice("model", "Model", "Left automatic, it follows from what the problem gives.", options=models)
    of_models = [each for each in model_settings() if each.name not in ("threshold", "seed")]
    return {each.name: each for each in (model, COURSE, *of_models, *RUN_OPTIONS)}


def with_setting(text: str, name: str, value: object) -> str:
    """The problem with a line for this setting at its end, in place of any earlier one. None only removes that."""
    own_line = re.compile(rf"^[ \t]*{name.replace('_', '[ _]')}[ \t]*[:=][ \t]*\S+[ \t]*(\n|\Z)", re.I | re.M)
    lines = [own_line.sub("", text).rstrip()]
    if value is not None:
        words = ("yes" if value else "no") if isinstance(settings()[name], Flag) else value
        lines.append(f"{name.replace('_', ' ')}: {words}")
    return "\n".join(filter(None, lines)) + "\n"


_HINT, _PROSE = Firmness.HINT, Firmness.PROSE
_SIDE = r"[ -](?:{})s?(?: vectors?| patterns?)?"
_ZEROED = r"diagonal(?: terms| elements| weights)?(?: is| are)?(?: set)?(?: to)? (?:zero|0)"
PHRASES: list[tuple[str, str, object, Firmness]] = [
    (r"hopfield(?:'s)?", "model", "hopfield", _PROSE),
    (r"bam|bidirectional", "model", "bam", _PROSE),
    (r"sequence memory", "model", "sequence", _PROSE),
    (r"auto(?:-?associat\w+)?", "model", "autoassociator", _HINT),
    (r"hetero(?:-?associat\w+)?", "model", "heteroassociator", _HINT),
    (r"linear", "units", "linear", _PROSE),
    *((coding + _SIDE.format("input"), "input_coding", coding, _PROSE) for coding in ("binary", "bipolar")),
    *((coding + _SIDE.format("target|output"), "coding", coding, _PROSE) for coding in ("binary", "bipolar")),
    *((coding, "coding", coding, _PROSE) for coding in ("binary", "bipolar")),
    (r"hebb(?:ian|'s)?", "rule", "hebb", _PROSE),
    (r"extended[ -]delta", "rule", "extended-delta", _PROSE),
    (r"delta|widrow-hoff|lms", "rule", "delta", _PROSE),
    (r"pseudo[ -]?inverse|projection rule", "rule", "pseudo-inverse", _PROSE),
    *((rf"{rule}(?:'s)?", "rule", rule, _PROSE) for rule in ("storkey", "perceptron", "covariance", "oja")),
    (rf"(?:not set|n't set|without setting) the {_ZEROED}|not zero the diagonal", "diagonal", "keep", _PROSE),
    (rf"zero(?:ed)? diagonal|{_ZEROED}|no self-\w+", "diagonal", "zero", _PROSE),
    (r"diagonal (?:is )?kept|keep(?:ing)? the diagonal|non-?zero diagonal", "diagonal", "keep", _PROSE),
    *((rf"ties? (?:turns? |gives? )?{tie}", "tie", tie, _PROSE) for tie in ("on", "off", "keep", "zero")),
    *(
        (rf"si?gn ?\(0\) ?= ?{value}", "tie", tie, _PROSE)
        for value, tie in ((r"\+?1", "on"), ("-1", "off"), ("0", "zero"))
    ),
    (r"(?:divided|divide (?:the weights|it|them|w)) by (?:n|the number of (?:neurons|units))", "scale", "1/n", _PROSE),
    (r"scale(?:d by)? 1/n", "scale", "1/n", _PROSE),
    (r"scale(?:d by)? 1/p", "scale", "1/P", _PROSE),
    (r"full energy", "energy_form", "full", _PROSE),
    (r"sync(?:hronous(?:ly)?)?", "schedule", "sync", _PROSE),
    (r"sequential(?:ly)?", "schedule", "sequential", _PROSE),
    (r"shuffled|random order", "schedule", "shuffled", _PROSE),
    (r"async(?:hronous(?:ly)?)?", "schedule", "shuffled", _HINT),
    (r"(?:one|a single)[ -]pass", "one_pass", True, _PROSE),
    (r"held|hold the cue|external input", "hold_cue", True, _PROSE),
    *((rf"{course}(?:'s)?", "course", course, _PROSE) for course in COURSES),
]
"""What prose may say: its pattern, the setting, the value, and how firmly."""

CONVENTION_WORDS = {
    **dict.fromkeys(("diagonal", "self-connections"), ("diagonal", "diagonal: keep")),
    **dict.fromkeys(("tie", "ties"), ("tie", "tie: on")),
    **dict.fromkeys(
        ("scale", "scaled", "normalise", "normalised", "normalize", "normalized", "divide", "divided"),
        ("scale", "scale: 1/n"),
    ),
    **dict.fromkeys(("threshold", "thresholds", "θ", "bias", "biases"), ("threshold", "θ = 0")),
    "order": ("order", "order: 1, 4, 3, 2"),
    **dict.fromkeys(("flipped", "flip", "flipping", "corrupted"), ("noise", "noise: 3 bits")),
}
"""Words that must not be passed over, unless the setting is given elsewhere. Each has its setting, and an example."""

DERIVED_VECTORS = ("complement", "complements", "negation", "inverted")
SPOILT_VECTORS = ("missing", "unknown", "erased", "mistake", "mistakes", "wrong", "reversed")
"""These may only describe a cue that is also written out."""
NEGATIONS = {"not", "never", "without", "instead", "rather", "unlike", "don't", "doesn't", "isn't", "aren't"}
_LONG_WORDS = (
    "pseudoinverse", "pseudo-inverse", "synchronous", "asynchronous", "synchronously", "asynchronously", "sequential",
    "bipolar", "binary", "hopfield", "threshold", "diagonal", "perceptron", "storkey", "hebbian", "covariance",
    "autoassociator", "heteroassociator", "bidirectional", "shuffled",
)  # fmt: skip
_SHORT_WORDS = ("cue", "cues", "test", "store", "order", "delta", "hebb", "linear", "target", "noise")


def misspelling_of(word: str) -> str:
    """The word of the vocabulary that this one nearly is, if any."""
    word = word.lower()
    swaps = {word[:place] + word[place + 1] + word[place] + word[place + 2 :] for place in range(len(word) - 1)}
    near = [*(each for each in _SHORT_WORDS if each in swaps), *get_close_matches(word, _LONG_WORDS, 1, 0.82)]
    return next((each for each in near if not word.startswith(each)), "")
