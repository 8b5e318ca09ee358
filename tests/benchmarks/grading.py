"""Grades 300 complete hand-ins of each built-in lab, through the command line in a fresh process."""

import csv
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from attractorlab.core.labs.hand_in import write_hand_in
from attractorlab.core.labs.journal import Entry, Sheet
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.variants import Variant
from support import ROOT

STUDENTS, TARGET_SECONDS = 300, 60
COMMAND = [sys.executable, "-c", "import sys; from attractorlab.core.cli import main; sys.exit(main())", "lab", "grade"]


def main():
    solved = runpy.run_path(str(ROOT / "tests" / "core" / "labs" / "solutions.py"))["solved"]
    for lab in map(built_in_labs().get, sys.argv[1:] or built_in_labs()):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(STUDENTS):
                variant = Variant(lab, f"student {number}")
                entries = {task.id: Entry(solved(variant, task)) for task in lab.tasks}
                write_hand_in(lab, Sheet(lab.id, variant.student, entries=entries), Path(folder) / f"{number}.handin")
            start = perf_counter()
            printed = subprocess.run([*COMMAND, folder], capture_output=True, encoding="utf-8", check=True).stdout
            seconds = perf_counter() - start
        full = sum(float(row["total"]) == lab.worth for row in csv.DictReader(printed.splitlines()))
        outcome = "met" if seconds < TARGET_SECONDS else "MISSED"
        print(
            f"{lab.id}: {STUDENTS} hand-ins in {seconds:.1f} s (target {TARGET_SECONDS} s, {outcome}), "
            f"{full} with full marks",
            flush=True,
        )


if __name__ == "__main__":
    main()
