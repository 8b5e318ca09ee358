"""Kills a process at 200 random moments of saving. The file must always be a whole old one or a whole new one."""

import os
import random
import signal
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import numpy as np

from attractorlab.core.edits import shelf_edits
from attractorlab.core.files.workspace import read_workspace, write_workspace
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.workspace import Desk, Workspace

if __name__ == "__main__":
    works = [
        Workspace(Desk(shelf_edits.generate(Scene.blank((64, 64)), "random", 40, 0, step)), step) for step in (0, 1)
    ]
    moments, found = random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "work.alab"
        write_workspace(works[0], path)  # Save and autosave both go through this function
        for _ in range(200):
            if not (child := os.fork()):
                for work in cycle(works):
                    write_workspace(work, path)
            time.sleep(moments.uniform(0, 0.05))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            opened = read_workspace(path)
            saved = works[opened.step].scene.shelf
            assert np.array_equal([memory.sides for memory in opened.scene.shelf], [memory.sides for memory in saved])
            found[opened.step] += 1
        print(f"200 kills, {len(list(Path(folder).glob('.*.tmp')))} in mid-write: whole each time, {dict(found)}")
