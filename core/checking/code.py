"""Checks a user's functions or class, by probing them with small nets."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from attractorlab.core.checking.answers import ONE_PASS, ONE_WAY
from attractorlab.core.checking.circuit import Firing, Wiring
from attractorlab.core.checking.conventions import CODINGS, PARTS, SECONDS_A_CALL, require_known
from attractorlab.core.checking.energy_check import check_energy
from attractorlab.core.checking.guard import Guard
from attractorlab.core.checking.probes import memories, probe
from attractorlab.core.checking.probing import Prober, Question
from attractorlab.core.checking.program import Part, Program, TrainedNet
from attractorlab.core.checking.recall_check import RecallCheck, RecallResult
from attractorlab.core.checking.report import CheckReport, Finding
from attractorlab.core.checking.sizes import NetSizes, net_sizes
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.checking.train_check import TrainResult, check_train
from attractorlab.core.progress import report
from attractorlab.core.public import exported
from attractorlab.core.wording import listed


@exported
def check_code(
    train: Part = None,
    recall: Part = None,
    energy: Part = None,
    *,
    cls: type | None = None,
    model: str | None = None,
    coding: str | None = None,
    seconds: float = SECONDS_A_CALL,
) -> CheckReport:
    """Find the conventions of your own program, or its faults.

    Each part is called on small nets that provoke ties, cycles and long recalls, and is judged by itself: if learning
    is wrong, recall is given the right weights. The code runs in this process, with its printing dropped.

    Parameters
    ----------
    train : function, class or str, optional
        ``train(patterns)`` gives W, and ``train(inputs, targets)`` that of pairs. A class here stands for ``cls``.
    recall : function or str, optional
        ``recall(W, cue)`` gives the last state. It may take its arguments the other way round, work in place, or
        return a tuple or a list of states. States may be flat, rows, columns or grids, as arrays or lists.
    energy : function or str, optional
        ``energy(W, state)`` gives a number.
    cls : class, optional
        One that is made from the number of units, from the patterns, or from nothing. Its methods are found by their
        names, unless the three parts name them. An empty name leaves a part out.
    model : {"hopfield", "autoassociator", "heteroassociator", "bam"}, optional
    coding : {"bipolar", "binary"}, optional
        Left out, these two are found from what the program does.
    seconds : float
        A call that takes longer counts as an endless loop.

    Returns
    -------
    CheckReport
        With the ``conventions``, and the ``faults``. Each fault has a ``part``, a ``message``, and the ``patterns``
        and the ``cue`` of the smallest example that showed it.

    Examples
    --------
    >>> import numpy as np
    >>> def train(patterns):
    ...     return (patterns.T @ patterns - len(patterns) * np.eye(patterns.shape[1])) / patterns.shape[1]
    >>> def recall(W, cue):
    ...     for _ in range(20):
    ...         cue = np.where(cue @ W >= 0, 1, -1)
    ...     return cue
    >>> check_code(train, recall).summary
    'Hebb, scale 1/n, zero diagonal, ties on, synchronous'
    >>> check_code(energy=lambda W, s: s @ W @ s / 2).faults[0].mistake
    'energy-sign'
    """
    if inspect.isclass(train):
        cls, train = train, None
    if cls is not None and not inspect.isclass(cls):
        raise ValueError(f"cls must be a class, not {cls!r:.40}. Give the class itself, without calling it.")
    return check_program(Program(cls, {"train": train, "recall": recall, "energy": energy}), model, coding, seconds)


def check_program(
    program: Program,
    model: str | None,
    coding: str | None,
    seconds: float,
    announce: Callable[[Question, float], None] = lambda question, seconds: None,
) -> CheckReport:
    """As ``check_code``. ``announce`` hears of each call, and of the seconds that it may take, before it is made."""
    require_known(model, coding)
    if not 0 < seconds <= 3600:
        raise ValueError(f"seconds must be above 0 and at most 3,600, not {seconds!r:.20}.")
    guard = Guard(program.clues.files, seconds)
    with guard.watching():
        prober = Prober(program, guard, announce)
        sizes = net_sizes(prober, model)
        spoken = program.clues.coding
        codings = [coding] if coding else sorted(CODINGS, key=lambda each: each != spoken)
        trials = [_Trial(prober, sizes, model, each) for each in codings]
        trials.sort(key=lambda trial: not trial.learns_rightly)
        for trial in trials:
            trial.check_the_rest()
            if trial.report.right:
                return trial.report
        return min(trials, key=lambda trial: trial.doubt(spoken)).report


class _Trial:
    """The check of a program under one coding. Learning is checked at once, and the rest by ``check_the_rest``."""

    def __init__(self, prober: Prober, sizes: NetSizes, model: str | None, coding: str) -> None:
        self.prober, self.sizes, self.model, self.coding = prober, sizes, model, coding
        self._program = prober.program
        self._probes = [probe(layers, n, self.coding) for layers, counts in self.sizes.counts.items() for n in counts]
        self._single = memories(self.sizes.usual, 1).coded(self.coding)
        self._nets: dict[StoredSet, tuple[TrainedNet, Wiring]] = {}
        self._findings: dict[str, Finding] = {}
        self._remarks = [self.sizes.remark] if self.sizes.remark else []
        self._recalled = RecallResult(Finding())
        self._trained = TrainResult(Finding())
        self._check_train(as_coded=self.model not in ("hopfield", "bam"))

    def _check_train(self, *, as_coded: bool) -> None:
        if "train" in self._program.parts:
            report("Checking learning")
            sample = memories(self.sizes.usual, 2).coded(self.coding)
            self._trained = check_train(self.prober, self._probes, sample, as_coded=as_coded)
            self._findings["train"] = self._trained.finding

    @property
    def learns_rightly(self) -> bool:
        """Whether it does so under this coding in every model."""
        return self._trained.learning is not None and not self._trained.learning.as_coded

    def _net(self, stored: StoredSet) -> tuple[TrainedNet, Wiring]:
        """The program's own if its learning is right, and otherwise one with Hebb's weights."""
        if stored not in self._nets:
            form = self._trained.form or self._program.plain_form
            if self._trained.learning:
                net, weights = self.prober.learn(stored, form)
            else:
                weights = stored.coded("bipolar").weights()
                net = self.prober.given(stored, form, weights)
            self._nets[stored] = net, Wiring(weights, pairs=stored.pairs)
        return self._nets[stored]

    def check_the_rest(self) -> None:
        """Check recall and the energy."""
        later = [part for part in self._program.parts if part != "train"]
        if self._trained.learning:
            self._probes = [each for each in self._probes if each in self._trained.nets]
        if later and not (self._probes and self._can_make_nets()):
            self._remarks.append(f"Until learning works, {listed(PARTS[part] for part in later)} cannot be checked.")
            later = []
        if "recall" in later:
            report("Checking recall")
            self._recalled = RecallCheck(self.prober, self._net, self._single, self.model).result(self._probes)
            self._findings["recall"] = self._recalled.finding
        if "energy" in later:
            report("Checking the energy")
            firing = self._recalled.account.firing if self._recalled.account else Firing(self.coding)
            self._findings["energy"] = check_energy(self.prober, self._net, self._probes, firing)
        if self.coding == "binary" and not self.learns_rightly and not self._may_learn_as_coded():
            self._check_train(as_coded=False)
        if self._trained.learning and self._trained.learning.as_coded and self._recalled.account:
            self._remarks.append("Recall writes 0 for off, so this is right only if your patterns are in 0/1.")

    def _can_make_nets(self) -> bool:
        """An object whose learning raises an exception cannot be given other weights."""
        fault = self._trained.finding.fault
        return not (self._program.is_a_class and fault and (fault.line or self._trained.form is None))

    def _may_learn_as_coded(self) -> bool:
        """Only the associators learn from 0/1. Fed back, weights that are never negative turn every unit on."""
        account = self._recalled.account
        if self.sizes.pairs:
            return self._model() == "heteroassociator"
        if self.model or self._program.clues.names_an_autoassociator:
            return self.model != "hopfield"
        if self._program.clues.coding == "bipolar" or self._program.clues.says("hopfield"):
            return False
        if account is None or account.schedule != "sync" or account.stop != ONE_PASS:
            return False
        return account.firing.tie != "on" or account.firing.threshold != 0

    def _model(self) -> str:
        account, learning, clues = self._recalled.account, self._trained.learning, self._program.clues
        if self.model:
            return self.model
        if not self.sizes.pairs:
            return "autoassociator" if (learning and learning.as_coded) or clues.names_an_autoassociator else "hopfield"
        if account:
            linear = "units" in self._recalled.finding.conventions
            return "heteroassociator" if account.stop == ONE_WAY or linear else "bam"
        fault = self._recalled.finding.fault
        two_way = "energy" in self._program.parts or clues.says("bam|bidirectional")
        return "bam" if two_way or (fault and "schedule" in fault.settings) else "heteroassociator"

    @property
    def report(self) -> CheckReport:
        found = CheckReport.of(self._model(), self._findings, self._remarks)
        conventions: dict[str, Any] = {"coding": self.coding} if self.coding == "binary" else {}
        return replace(found, conventions=conventions | found.conventions)

    def doubt(self, spoken: str | None) -> tuple[float, ...]:
        """Of two codings under which there are faults, the one with less doubt is taken for the program's."""
        faults = self.report.faults
        return len(faults), spoken not in (None, self.coding), not self.learns_rightly, self._recalled.misfit
