"""Reading a CSV file, against numpy.loadtxt in the same run, and at ten times the size."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from attractorlab.core.files.readers import read_patterns

SHAPE = (100, 100)
UNITS = SHAPE[0] * SHAPE[1]
MEGABYTE = 10**6
TARGET_RATIO = 1.5
TARGET_REFUSAL = 1
FORMS = ("bipolar", "binary", "decimals", "named", "labelled", "blocks", "narrow blocks", "one line")


def shape_of(form: str) -> tuple[int, int]:
    return (UNITS // 16, 16) if form == "narrow blocks" else SHAPE


def write_file(path: Path, form: str, size: int) -> None:
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        while file.tell() < size:
            if form == "decimals":
                cells = [f"{value:.4f}" for value in rng.uniform(-1, 1, UNITS)]
            else:
                cells = rng.choice(["0" if form == "binary" else "-1", "1"], UNITS).tolist()
            width = shape_of(form)[1] if "blocks" in form else UNITS
            rows = "".join(",".join(cells[start : start + width]) + "\n" for start in range(0, UNITS, width))
            file.write(
                {
                    "named": "letter," + rows,
                    "labelled": f"{rng.integers(2, 10)}," + rows,
                    "blocks": rows + "\n",
                    "narrow blocks": rows + "\n",
                    "one line": "," * bool(file.tell()) + rows[:-1],
                }.get(form, rows)
            )


def best_seconds(jobs: list[Callable[[], object]], repeats: int) -> list[float]:
    """The jobs take turns, so that other load on the machine falls on all alike."""
    times = np.empty((repeats, len(jobs)))
    for repeat, index in np.ndindex(times.shape):
        start = time.process_time()
        jobs[index]()
        times[repeat, index] = time.process_time() - start
    return list(times.min(axis=0))


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def refuse(path: Path) -> None:
    with pytest.raises(ValueError, match="the limit is"):
        read_patterns(path, shape=(28, 28))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for form in FORMS:
            path = Path(folder, f"{form}.csv")
            write_file(path, form, 10 * MEGABYTE)
            columns = range(1, UNITS + 1) if form == "named" else None
            jobs = [
                partial(read_patterns, path, shape=shape_of(form)),
                partial(np.loadtxt, path, delimiter=",", usecols=columns),
            ]
            ours, numpy = best_seconds(jobs, 5)
            verdict = "met" if ours <= TARGET_RATIO * numpy else "MISSED"
            print(f"10 MB, {form}: {ours:.3f} s, {ours / numpy:.2f}× loadtxt (target {TARGET_RATIO}×: {verdict})")
        large = Path(folder, "large.csv")
        write_file(large, "bipolar", 100 * MEGABYTE)
        jobs = [partial(read_patterns, path, shape=SHAPE) for path in (Path(folder, "bipolar.csv"), large)]
        seconds, peaks = best_seconds(jobs, 3), [peak_bytes(job) for job in jobs]
        print(
            f"100 MB, bipolar: {seconds[1]:.2f} s ({seconds[1] / seconds[0]:.1f}× the time of 10 MB), "
            f"peak {peaks[1] / MEGABYTE:.0f} MB ({peaks[1] / peaks[0]:.1f}× the memory)"
        )
        large.write_text(("7" + ",0,0,1,1" * 196 + "\n") * 110_000)
        jobs = [partial(refuse, large), partial(read_patterns, large, shape=(28, 28), first=1000)]
        refusal, start = best_seconds(jobs, 3)
        verdict = "met" if refusal <= TARGET_REFUSAL else "MISSED"
        print(f"110,000 rows of 785: refused in {refusal:.2f} s (target {TARGET_REFUSAL} s: {verdict})")
        print(f"110,000 rows of 785: the first 1,000 in {start:.3f} s")


if __name__ == "__main__":
    main()
