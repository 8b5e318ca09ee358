"""The commands that work on one net: recall, stability, census and convert."""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from attractorlab.core.analysis.attractors import AttractorTable
from attractorlab.core.analysis.census import census
from attractorlab.core.analysis.sampling import sample_attractors
from attractorlab.core.arrays import Array
from attractorlab.core.cli.options import add_input, add_settings, read_options, read_set, scene_from, warn_of_idle
from attractorlab.core.cli.output import add_format, print_account, print_table
from attractorlab.core.edits import exchange, grid_edits
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.files import SUFFIX, readers
from attractorlab.core.files.cues import zero_note
from attractorlab.core.files.workspace import is_workspace, read_workspace, write_workspace
from attractorlab.core.files.writers import export_loss, write_patterns, write_weights
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.colour import depth_of
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.patterns.typed_setting import parse_noise
from attractorlab.core.progress import report
from attractorlab.core.runs.run import Run
from attractorlab.core.scene.building import build_net, build_run, cold_options, first_state
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.scene.workspace import Desk, Workspace
from attractorlab.core.views.classification import classify, with_class
from attractorlab.core.views.cue_batch import judged_runs

_MOST_ENDINGS_KEPT = 256


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parsers = {}
    for run, text, example in (
        (recall, "run from each cue, and say where it ends", "pict.dat --shape 32x32 --store 1-3 --schedule sync"),
        (stability, "say which patterns are stable", "letters.pat --model hopfield --rule perceptron"),
        (count, "list every attractor of a small net, or sample them", "net.npz --weights arr_0 --tie on"),
        (convert, "write patterns, weights or a workspace in another format", "digits/ digits.alab --rule storkey"),
    ):
        name = "census" if run is count else run.__name__
        parser = parsers[name] = commands.add_parser(
            name, help=text, description=text, epilog=f"example: attractor-lab-cli {name} {example}"
        )
        parser.set_defaults(run=run)
        add_input(parser)
        if run is not convert:
            add_format(parser)
    for name in ("recall", "census"):
        parsers[name].add_argument(
            "--cue", metavar="VECTOR", help='one cue in the net\'s coding, such as --cue="-1 1 0 1"'
        )
    parsers["census"].add_argument(
        "--samples", type=int, metavar="RUNS", help="estimate from so many random starts, as a large or grey net needs"
    )
    parsers["recall"].add_argument(
        "--cues", type=Path, metavar="FILE", help="default: a workspace's cue, or else the file's own patterns"
    )
    parsers["recall"].add_argument(
        "--noise", default="0", metavar="AMOUNT", help="flip so much of each cue, such as 0.2 or 3bits"
    )
    add_settings(parsers["recall"], [exchange.ZERO])
    parsers["convert"].add_argument("output", type=Path, help=f"ends in {SUFFIX}, .csv, .npy, .npz or .txt")
    parsers["convert"].add_argument(
        "--write-weights", action="store_true", help="write the net's weights, not its patterns"
    )
    parsers["convert"].add_argument("--force", action="store_true", help="replace the output if it exists")


def _read_cues(scene: Scene, arguments: argparse.Namespace) -> PatternSet:
    """Options that describe the memories' file alone serve for the cues only if their file leaves the same open."""
    options = read_options(arguments)
    answers = {name: getattr(options, name) for name in ("rows", "columns", "decimal", "first")}
    if not is_workspace(arguments.file):
        options = replace(options, rows={}, columns={}, separator=None, decimal=None, first=None)
    source = readers.load(arguments.cues, options.first)
    grey, colour = scene.grey and options.grey is not False, options.colour or depth_of(scene.shapes[0]) > 1
    options = replace(options, array=options.array if source.arrays else None, grey=grey, colour=colour)
    cues = source.patterns_answering(options, answers | {"shape": options.shape or scene.shapes[0]})
    cues = exchange.as_levels(scene, cues, invert=options.invert)
    print_account(arguments.cues, cues.account)
    return cues


def _cues(scene: Scene, arguments: argparse.Namespace) -> list[Memory]:
    """Each has one side, in bipolar form."""
    if arguments.cue is not None and arguments.cues:
        raise ValueError("Give --cue or --cues, not both.")
    if arguments.cue is not None:
        return [Memory("1", (grid_edits.typed_pattern(scene, 0, arguments.cue),))]
    if not arguments.cues:
        if not scene.shelf:
            raise ValueError("There is no cue. Give --cue or --cues.")
        return list(scene.shelf)
    cues = _read_cues(scene, arguments)
    if cues.values.shape[1] != scene.sizes[0]:
        raise ValueError(
            f"{arguments.cues.name}: its cues have {cues.values.shape[1]:,} units, but the net has {scene.sizes[0]:,}."
        )
    if exchange.zero_is_unclear(scene, cues) and "zero" not in arguments:
        print_account(arguments.cues, [zero_note("give --zero unknown")])
    values = exchange.bipolar_values(scene, cues, as_cue=True, zero=vars(arguments).get("zero", "off"))
    rows = zip(cues.names, values, cues.labels or [""] * len(cues), strict=True)
    return [Memory(name, (cue,), label=label) for name, cue, label in rows]


def recall(arguments: argparse.Namespace) -> None:
    scene = scene_from(arguments)
    net, noise = build_net(scene), parse_noise(arguments.noise, scene.sizes[0])

    def spoilt(cue: Array, trial: int) -> Array:
        return edits.flipped(cue, noise, Draws(scene.options.seed, trial)) if noise else cue

    runs: Iterable[tuple[Run, int]]
    if is_workspace(arguments.file) and arguments.cue is None and not arguments.cues:  # its own run, with any branch
        cued = grid_edits.set_cues(scene, [spoilt(scene.cues[0], 0)]) if noise else scene
        own = build_run(with_options(cued, trial=0), net)
        cues, runs = [Memory("1", scene.cues, label=scene.cue_label)], [(own, own.steps)]
    else:
        cues = _cues(scene, arguments)
        runs = judged_runs(scene, net, [spoilt(cue.sides[0], trial) for trial, cue in enumerate(cues)])

    @lru_cache(maxsize=_MOST_ENDINGS_KEPT)
    def ending(run: Run) -> tuple[object, ...]:
        pattern = None if run.verdict.pattern is None else scene.stored[run.verdict.pattern] + 1
        return pattern, run.period, net.dynamics.rounded_energy(run.log.final, run.log.held), run.final.tolist()

    rows = []
    for cue, (run, steps) in zip(cues, runs, strict=True):
        pattern, period, energy, final = ending(run)
        verdict = with_class(run.verdict, classify(scene, run, cue.label))
        rows.append((cue.name, verdict, pattern, period, steps, energy, final))
    print_table(arguments.format, ("cue", "verdict", "pattern", "period", "steps", "energy", "final"), rows)


def stability(arguments: argparse.Namespace) -> None:
    scene = scene_from(arguments)
    net = build_net(scene)
    found, memories = net.stability, net.memories
    if not len(memories):
        raise ValueError("There are no patterns to test: these are weights alone.")
    energies = [net.dynamics.rounded_energy(state) for state in memories.states]
    numbers = [place + 1 for place in scene.stored]
    rows = zip(
        numbers,
        memories.names,
        found.stable.tolist(),
        found.wrong_bits.tolist(),
        found.ties.tolist(),
        energies,
        strict=True,
    )
    print_table(arguments.format, ("pattern", "name", "stable", "wrong_bits", "ties", "energy"), rows)


def count(arguments: argparse.Namespace) -> None:
    scene = scene_from(arguments)
    if arguments.cue is not None:
        typed = grid_edits.typed_pattern(scene, 0, arguments.cue)
        scene = grid_edits.set_cues(scene, [typed, np.zeros(len(scene.cues[1]))])
    warn_of_idle(vars(arguments).keys() & {"one_pass", "max_steps", "temperature", "cooled_to"})
    net, schedule = build_net(scene), scene.first_schedule
    if arguments.schedule is None and schedule in ("random", "shuffled", "manual") and arguments.samples is None:
        schedule = "sync"
    cue = first_state(scene, net)[0] if arguments.cue is not None or is_workspace(arguments.file) else None
    table: AttractorTable
    if arguments.samples is not None:
        options = replace(cold_options(scene), one_pass=False, max_steps=None)
        table = sample_attractors(net, arguments.samples, cue=cue, **options.keywords())
    elif scene.grey and not net.one_way:
        raise ValueError("This net's units take grey levels, so its states cannot be counted. Give --samples 1000.")
    else:
        table = census(net, schedule, cue=cue, clamped=scene.options.clamped or None, hold_cue=scene.options.hold_cue)

    def row(index: int) -> tuple[object, ...]:
        report("Listing the attractors", index / len(table))
        found = table[index]
        energy = None if found.energy is None else round(found.energy, 10)
        return (
            index + 1,
            str(found.kind),
            found.name,
            found.period,
            energy,
            found.basin_size,
            found.longest_transient,
            found.cycle.tolist(),
        )

    header = "attractor", "kind", "name", "period", "energy", "basin_size", "longest_transient", "states"
    print_table(arguments.format, header, map(row, range(len(table))))


def convert(arguments: argparse.Namespace) -> None:
    output: Path = arguments.output
    if output.exists() and not arguments.force:
        raise ValueError(f"{output} exists. Give --force to replace it.")
    if output.suffix.lower() == SUFFIX:
        scene = scene_from(arguments)
        kept = read_workspace(arguments.file) if is_workspace(arguments.file) else Workspace(Desk(scene))
        write_workspace(replace(kept, desk=kept.desk.with_shown(scene)), output, build_net(scene).trained_state())
    elif arguments.write_weights or arguments.weights is not None:
        write_weights(build_net(scene_from(arguments)).weights, output)
    elif is_workspace(arguments.file) or arguments.store or "coding" in arguments:
        scene = scene_from(arguments)
        shelf = tuple(memory for memory in scene.shelf if memory.enabled or not arguments.store)
        _export(exchange.shelf_patterns(replace(scene, shelf=shelf)), output)
    else:
        _export(read_set(arguments.file, arguments, False if output.suffix.lower() == ".txt" else None), output)


def _export(patterns: PatternSet, output: Path) -> None:
    if loss := export_loss(patterns, output):
        print(f"attractor-lab-cli: warning: {loss}", file=sys.stderr)
    write_patterns(patterns, output)
