from dataclasses import fields, is_dataclass

import numpy as np

from attractorlab.core.edits.spec import examples, scene_of, spec_of
from attractorlab.core.scene.scene import Scene


def plain(value):
    """A scene, or any part of one, as data that compares by value."""
    if isinstance(value, Scene):
        own = {item.name: plain(getattr(value, item.name)) for item in fields(value) if item.name != "saved_learning"}
        return own | {"settings": value.values, "problem_cue": plain(value.cues[0])}
    if is_dataclass(value):
        return [plain(getattr(value, item.name)) for item in fields(value)]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def scene_with(**keys):
    """From the keys of an example or a lab's scene."""
    return scene_of(spec_of(keys))


def example(key):
    return scene_of(examples()[key])
