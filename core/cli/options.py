"""Command-line options from the settings' declarations, and the scene that a file and its options describe."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from attractorlab.core.arrays import without_diagonal
from attractorlab.core.cli.output import print_account
from attractorlab.core.edits import exchange, model_edits, run_edits, shelf_edits
from attractorlab.core.files import readers
from attractorlab.core.files.import_commands import DECIMALS, parse_roles
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import COLUMN_ROLES, ROW_ROLES, SEPARATORS
from attractorlab.core.files.workspace import is_workspace, read_workspace
from attractorlab.core.models.registry import MODELS, model_settings
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.patterns.typed_setting import parse_setting, parse_shape
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.kinds import Choice, Number, Setting
from attractorlab.core.wording import listed


def _typed(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def add_settings(group: "argparse._ActionsContainer", settings: Iterable[Setting]) -> None:
    """An option for each. One that is not given is absent from the parsed arguments."""
    for setting in settings:
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if isinstance(setting, Choice):
            how = {"choices": list(setting.options)}
        elif isinstance(setting, Number):
            how = {"type": _typed(lambda text, setting=setting: parse_setting(setting, text)), "metavar": "N"}  # type: ignore[misc]
        group.add_argument(
            f"--{setting.name.replace('_', '-')}",
            default=argparse.SUPPRESS,
            help=setting.help.replace("%", "%%"),
            **how,
        )


def add_layout(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    """The options that patterns, weights and cities share."""
    reading = parser.add_argument_group("reading the file")
    reading.add_argument("--array", help="the array or the sheet to read, where a file has several")
    for axis, roles, example in (("rows", ROW_ROLES, "1=header,5-7=skip"), ("columns", COLUMN_ROLES, "1=label")):
        text = f"roles in place of the guessed ones, such as {example}: {listed(roles, 'or')}"
        reading.add_argument(f"--{axis}", type=_typed(parse_roles), metavar="N=ROLE,...", help=text)
    reading.add_argument("--separator", choices=list(SEPARATORS.values()), help="between the cells")
    reading.add_argument("--decimal", choices=list(DECIMALS.values()), help="the decimal mark")
    reading.add_argument("--transpose", action="store_true", help="mirror each pattern or matrix in its diagonal")
    return reading


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a workspace, a pattern file, or a folder of images or of text files")
    reading = add_layout(parser)
    for name, text in (
        ("shape", "one pattern's shape"),
        ("target-shape", "one target's shape"),
        ("resize", "the shape to scale to"),
    ):
        reading.add_argument(f"--{name}", type=_typed(parse_shape), metavar="ROWSxCOLUMNS", help=text)
    reading.add_argument("--on", metavar="SYMBOL", help="the symbol that is on in text art")
    reading.add_argument("--layout", choices=("rows", "columns", "grids"), help="where a table has its patterns")
    reading.add_argument("--first", type=int, metavar="N", help="take only the first N patterns")
    reading.add_argument("--invert", action="store_true", help="swap on and off")
    reading.add_argument(
        "--cut", type=float, metavar="N", help="numbers above it are on, as are pixels darker than it (0 to 1)"
    )
    reading.add_argument(
        "--grey", action=argparse.BooleanOptionalAction, help="keep grey levels (default: if the model takes them)"
    )
    reading.add_argument("--colour", action="store_true", help="give each pixel three units: red, green and blue")
    net = parser.add_argument_group("the net (a workspace's own settings are the defaults)")
    net.add_argument(
        "--model",
        choices=[key for key, model in MODELS.items() if model.stores_patterns],
        help="default: hopfield, or heteroassociator for pairs",
    )
    net.add_argument("--store", metavar="1-3,5", help="store only these patterns")
    net.add_argument(
        "--weights", nargs="?", const="", metavar="ARRAY", help="read the file, or this array of it, as a weight matrix"
    )
    add_settings(net, model_settings())
    net.add_argument(
        "--schedule",
        help="sync, sequential, shuffled, random, or an order such as 1,4,3,2",
    )
    net.add_argument("--clamp", metavar="1-3,5", help="units that keep their values in the cue")
    add_settings(net, catalogue.RUN_SETTINGS)


def read_options(arguments: argparse.Namespace) -> readers.ReadOptions:
    given = {**vars(arguments), "threshold": vars(arguments).get("cut")}
    for name, marks in (("separator", SEPARATORS), ("decimal", DECIMALS)):
        given[name] = next((mark for mark, word in marks.items() if word == given[name]), None)
    return readers.ReadOptions(
        **{each.name: given[each.name] for each in fields(readers.ReadOptions) if each.name in given}
    )


def numbered(text: str, count: int, what: str) -> list[int]:
    """``1-3,5`` as indices from 0."""
    indices: list[int] = []
    for part in text.replace(",", " ").split() or [""]:
        found = re.fullmatch(r"([0-9]{1,9})(?:[-–:]([0-9]{1,9}))?", part)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= count:
            raise ValueError(f"There is no {what} {part!r:.20}: they are numbered from 1 to {count:,}.")
        indices += range(int(found[1]) - 1, int(found[2] or found[1]))
    return indices


def scene_from(arguments: argparse.Namespace) -> Scene:
    given, is_saved = vars(arguments), is_workspace(arguments.file)
    if is_saved and read_options(arguments) != readers.ReadOptions() and not given.get("cues"):
        raise ValueError("The options for reading patterns do not apply to a workspace. Leave them out.")
    scene = read_workspace(arguments.file).scene if is_saved else run_edits.with_options(Scene.blank((1, 2)), seed=0)
    scene = model_edits.set_model(scene, arguments.model or scene.model)
    if arguments.weights is not None:
        options, layouts = read_options(arguments), list[Layout]()
        matrix = readers.load(arguments.file).weights(
            replace(options, array=arguments.weights or options.array), layouts
        )
        print_account(arguments.file, layouts[0].account())
        scene = model_edits.set_weights(scene, matrix)
    elif not is_saved:
        scene = _with_patterns(scene, arguments)
    if arguments.store:
        stored = set(numbered(arguments.store, len(scene.shelf), "pattern"))
        scene = shelf_edits.with_shelf(
            scene, [replace(memory, enabled=place in stored) for place, memory in enumerate(scene.shelf)]
        )
    chosen = {
        name: given[name]
        for name in (setting.name for setting in model_settings())
        if name in given and (name != "seed" or name in scene.values)
    }
    if "power" in chosen:
        chosen.setdefault("interaction", "polynomial")
    if chosen:
        scene = model_edits.set_settings(scene, chosen)
    if scene.weights is not None and chosen.pop("diagonal", "") == "zero":
        scene = model_edits.set_weights(scene, without_diagonal(scene.weights))
    warn_of_idle(
        chosen.keys()
        & scene.model_class.idle_settings(scene.values, typed_weights=scene.weights is not None) - {"coding"}
    )
    changes = {
        setting.name: given[setting.name]
        for setting in (*catalogue.RUN_SETTINGS, catalogue.SEED)
        if setting.name in given
    }
    if text := arguments.schedule:
        changes["schedule"] = run_edits.typed_order(scene, text) if re.search("[0-9]", text) else text
    if arguments.clamp:
        changes["clamped"] = numbered(arguments.clamp, sum(scene.sizes), "unit")
    return run_edits.set_options(scene, **changes) if changes else scene


def warn_of_idle(names: Iterable[str]) -> None:
    for name in sorted(names):
        print(f"attractor-lab-cli: warning: --{name.replace('_', '-')} has no effect here.", file=sys.stderr)


def read_set(path: Path, arguments: argparse.Namespace, grey: bool | None) -> PatternSet:
    """``grey`` holds unless the user has given that option."""
    options = read_options(arguments)
    patterns = readers.load(path, options.first).patterns(
        replace(options, grey=grey) if options.grey is None else options
    )
    print_account(path, patterns.account)
    return patterns


def _with_patterns(scene: Scene, arguments: argparse.Namespace) -> Scene:
    given = vars(arguments)
    if "units" in given and "units" in scene.values:  # they decide whether the model takes grey levels
        scene = model_edits.set_setting(scene, "units", arguments.units)
    patterns = read_set(arguments.file, arguments, scene.grey)
    if patterns.targets and not arguments.model:
        scene = model_edits.set_model(scene, "heteroassociator")
    if scene.layer_count == 2 and patterns.targets is None:
        raise ValueError(
            f"The model {scene.model} stores pairs, and no targets were found in {arguments.file.name}. "
            "Say which columns they are, as in --columns last=target or --columns 5-6=target."
        )
    return exchange.replaced(scene, exchange.as_levels(scene, patterns, invert=arguments.invert))
