"""A scene as a Python script on the front door, which reproduces its run."""

import base64
import zlib
from collections.abc import Iterator
from dataclasses import astuple

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.models.model import Model
from attractorlab.core.scene.building import first_state, net_arguments
from attractorlab.core.scene.scene import Scene

_MOST_WRITTEN_OUT = 50_000


def python_script(scene: Scene, net: Model) -> str:
    """Names go in through ``ascii``, so they are always one plain string each."""
    sides, keywords = net_arguments(scene)
    name, paired = type(net).__name__, scene.layer_count == 2
    start, uncued = first_state(scene, net)
    arrays = dict(zip(("xs", "ys") if paired else ("patterns",), sides, strict=False))
    arguments = [variable if values is not None else "None" for variable, values in arrays.items()]
    if (weights := keywords.pop("given_weights", None)) is not None:
        arrays["weights"] = weights
        arguments.append("given_weights=weights")
    imports = [name] + (["Detour"] if scene.options.detours else [])
    if (cities := keywords.pop("cities", None)) is not None:
        arrays |= {"points": cities.points, "distances": cities.distances}
        arguments.append("Cities(np.array(points), np.array(distances))")
        imports.append("Cities")
    defaults = {**net.defaults(), "names": []}
    arguments += [
        f"{key}={value!a}" for key, value in keywords.items() if key not in defaults or value != defaults[key]
    ]
    cues = {
        variable: start[layer.span]
        for variable, layer in zip(("x", "y") if paired else ("cue",), net.layers, strict=True)
        if layer is not uncued
    }
    options = [*(f"{variable}={variable}" if paired else variable for variable in cues), *_run_options(scene, net)]
    literals = [
        f"{variable} = {_literal(values)}" for variable, values in (arrays | cues).items() if values is not None
    ]
    is_packed = any(values is not None and values.size > _MOST_WRITTEN_OUT for values in (arrays | cues).values())
    lines = [
        *(["import base64", "import zlib", ""] if is_packed else []),
        *(["import numpy as np", ""] if is_packed or cities is not None else []),
        f"from attractorlab.core import {', '.join(sorted(imports))}",
        "",
        *literals,
        "",
        f"net = {name}({', '.join(arguments)})",
        f"run = net.recall({', '.join(options)})",
        "print(run.verdict)",
        "print(run.final)",
    ]
    return "\n".join(lines) + "\n"


def _run_options(scene: Scene, net: Model) -> Iterator[str]:
    for key, value in (scene.options.keywords() | {"schedule": scene.first_schedule}).items():
        if key == "detours":
            detours = ", ".join(f"Detour{astuple(detour)!a}" for detour in scene.options.detours)
            yield f"detours=[{detours}]"
        elif key != "temperature" or value or net.usual_temperatures.start:
            yield f"{key}={value!a}"


def _literal(values: Array) -> str:
    if values.size > _MOST_WRITTEN_OUT:
        portable = values.astype(values.dtype.newbyteorder("<"))
        packed = base64.b64encode(zlib.compress(portable.tobytes(), 1))
        data = f"zlib.decompress(base64.b64decode({packed!r}))"
        return f"np.frombuffer({data}, {portable.dtype.str!r}).reshape{values.shape}"
    if (np.abs(values) < 2**53).all() and (values % 1 == 0).all():
        values = values.astype(np.int64)
    if values.ndim == 1:
        return str(values.tolist())
    return "[\n" + "".join(f"    {row},\n" for row in values.tolist()) + "]"
