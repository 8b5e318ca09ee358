"""The command that runs the travelling-salesman net on a file of cities."""

import argparse
from pathlib import Path
from typing import Any

from attractorlab.core.cli.options import add_settings
from attractorlab.core.cli.output import add_format, print_table
from attractorlab.core.files.cities import read_cities
from attractorlab.core.files.workspace import is_workspace, read_workspace
from attractorlab.core.models.problem import RUNS
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.settings import catalogue


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    text = "run the Hopfield-Tank net on some cities, and list each run's tour"
    parser = commands.add_parser(
        "tour", help=text, description=text, epilog="example: attractor-lab-cli tour cities.csv --runs 100 --seed 1"
    )
    parser.add_argument("file", type=Path, help="two numbers a line, a TSPLIB problem, or a workspace with cities")
    add_settings(parser, (RUNS, catalogue.SEED, catalogue.CONSTANTS))
    add_format(parser)
    parser.set_defaults(run=tour, runs=1)


def tour(arguments: argparse.Namespace) -> None:
    if is_workspace(arguments.file):
        scene = read_workspace(arguments.file).scene
        cities, defaults = scene.cities, {"seed": scene.seed, **scene.values}
    else:
        cities, defaults = read_cities(arguments.file), {"seed": 0}
    if cities is None:
        raise ValueError(f"{arguments.file.name}: this workspace has no cities.")
    chosen = TravellingSalesman.defaults() | defaults | vars(arguments)
    net = TravellingSalesman(cities, constants=chosen["constants"])
    tours = map(net.tour, net.solve_many(arguments.runs, seed=chosen["seed"]).final)
    rows = [
        (run, int(found.valid), found.length, [city + 1 for city in found.order] if found.valid else None, found.fault)
        for run, found in enumerate(tours, 1)
    ]
    print_table(arguments.format, ("run", "valid", "length", "tour", "fault"), rows)
