import re
import tomllib

from support import ROOT


def test_the_lowest_versions_that_are_tried_are_those_that_are_declared():
    def versions(lines, relation):
        found = [re.match(rf"([\w-]+){relation}([\d.]+)", line) for line in lines]
        return {each[1].lower().replace("_", "-"): re.sub(r"(\.0)+$", "", each[2]) for each in found if each}

    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    tried = versions((ROOT / "constraints-lowest.txt").read_text("utf-8").splitlines(), "==")
    assert tried == versions(declared, ">=")
    assert len(tried) == len({re.match(r"[\w-]+", line)[0] for line in declared})
