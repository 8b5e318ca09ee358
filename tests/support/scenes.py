from dataclasses import fields, is_dataclass

import numpy as np

from attractorlab.core.scene.scene import Scene


def plain(value):
    """A scene, or any part of one, as data that compares by value."""
    if isinstance(value, Scene):
        return {
            item.name: plain(getattr(value, item.name)) for item in fields(value) if item.name != "saved_learning"
        } | {"settings": value.values}
    if is_dataclass(value):
        return [plain(getattr(value, item.name)) for item in fields(value)]
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value
