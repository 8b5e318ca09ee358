"""Checks the weights, states and energies that a program in any language has printed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats
from attractorlab.core.checking.circuit import Wiring
from attractorlab.core.checking.conventions import MODELS_OF_PAIRS, require_known
from attractorlab.core.checking.given import (
    GivenRuns,
    given_numbers,
    given_runs,
    given_schedule,
    given_thresholds,
    printing_error,
    stored_set,
)
from attractorlab.core.checking.recall import Allowance
from attractorlab.core.checking.report import CheckReport, Finding
from attractorlab.core.checking.runs_check import RunsCheck
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.checking.weights import Learning, LearntWeights, hebb_forms, judge_weights, scales
from attractorlab.core.public import exported
from attractorlab.core.wording import number


@exported
def check_results(
    patterns: ArrayLike,
    *,
    targets: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    cue: ArrayLike | None = None,
    states: ArrayLike | None = None,
    energies: ArrayLike | None = None,
    model: str | None = None,
    coding: str | None = None,
    schedule: str | Sequence[int] | None = None,
    threshold: float | ArrayLike | None = None,
) -> CheckReport:
    """Find the conventions under which your own results are right, or the first entry or step that none explains.

    If the weights are wrong, the states are judged on your weights, so that one mistake gives one fault.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1 or 0/1.
    targets : array_like of shape (P, m), optional
        The other side of each pair, for a heteroassociator or a BAM.
    weights : array_like of shape (n, n) or (n, m), optional
        They may be rounded to two decimals or more. Without them, Hebb's rule is assumed.
    cue : array_like of shape (n,) or (K, n), optional
        Without it, the first state is the cue.
    states : array_like, optional
        The state after each update or each sweep, or only the last state of each cue. A BAM's rows hold one layer or
        both, and a heteroassociator's hold its outputs.
    energies : array_like, optional
        One for each state, with or without that of the cue.
    model : {"hopfield", "autoassociator", "heteroassociator", "bam"}, optional
    coding : {"bipolar", "binary"}, optional
    schedule : {"sync", "sequential", "shuffled", "random"} or list of int, optional
    threshold : float or array_like, optional
        Left out, these four are found from the results. Those that you give make the check stricter.

    Returns
    -------
    CheckReport
        With the ``conventions`` and the ``faults``. Each fault has a ``part``, a ``message``, and perhaps a ``step``.

    Examples
    --------
    >>> W = [[0, 1, -1], [1, 0, -1], [-1, -1, 0]]
    >>> check_results([[1, 1, -1]], weights=W, cue=[1, -1, -1], states=[[1, 1, 1], [1, 1, -1]]).summary
    'Hebb, scale 1, zero diagonal, ties on, synchronous'
    >>> fault = check_results([[1, 1, -1]], weights=W, cue=[1, 1, -1], states=[[1, 1, -1], [-1, 1, -1]]).faults[0]
    >>> fault.part, fault.unit
    ('recall', 0)
    """
    require_known(model, coding)
    stored = stored_set(patterns, targets, coding)
    if model and stored.pairs != (model in MODELS_OF_PAIRS):
        raise ValueError(
            f"The model {model!r} {'has no' if stored.pairs else 'needs'} targets. Change one or the other."
        )
    if weights is None and states is None and energies is None:
        raise ValueError("There are no results to check. Give the weights, the states or the energies.")
    runs = given_runs(stored, cue, states, model)
    if states is not None and runs is not None and not len(runs.rows):
        raise ValueError("There is one state, and no cue. Give the cue from which the run began.")
    known = Allowance(
        stored.coding, model, given_thresholds(threshold, stored), schedule=given_schedule(schedule, stored)
    )
    values = None if energies is None else given_numbers(energies, "energies").ravel()
    check, guesses = _Check(stored, runs, values, known), threshold is None
    if weights is None:
        return check.without_weights(guesses)
    return check.with_weights(given_numbers(weights, "weights"), guesses)


class _Check:
    """Finds the weights on which the runs are judged, and makes the report. With ``guesses``, θ may be inferred."""

    def __init__(self, stored: StoredSet, runs: GivenRuns | None, energies: Floats | None, known: Allowance) -> None:
        self._stored, self._model = stored, known.model
        self._runs = RunsCheck(stored, runs, energies, known)
        self._has_more_than_weights = runs is not None or energies is not None
        two_way = stored.pairs and self._runs.has_states and not self._runs.one_way
        self._as_coded = known.model not in ("hopfield", "bam") and not self._runs.converts and not two_way
        """Whether it may be an associator, which may learn from 0/1."""

    def with_weights(self, weights: Floats, guesses: bool) -> CheckReport:
        stored, shape = self._stored, self._stored.shape
        weights = weights.reshape(shape) if weights.ndim != 2 and weights.size == shape[0] * shape[1] else weights
        if weights.ndim != 2:
            raise ValueError("The weights must be a matrix of {} rows of {} numbers.".format(*shape))
        error = printing_error(weights)
        sides = [weights, weights.T] if stored.pairs else [weights]
        tried = [LearntWeights(stored, each, error) for each in sides if each.shape == shape]
        judged = [
            (each, *judge_weights([each], as_coded=self._as_coded))
            for each in tried or [LearntWeights(stored, weights)]
        ]
        learnt, finding, learning = min(judged, key=lambda each: each[2] is None)
        if learning:
            unrounded = (learning.factor(learnt) or 1) * learning.weights(stored)
            wiring = Wiring(learnt.weights if learning.rule == "delta" else unrounded, pairs=stored.pairs)
        elif tried and np.isfinite(weights).all():
            wiring = Wiring(learnt.weights, pairs=stored.pairs, error=error)
        else:
            blocked = ["Until the weights are mended, nothing else can be checked."]
            return self._report({"train": finding}, None, guesses, blocked if self._has_more_than_weights else [])
        return self._report({"train": finding} | self._runs.findings(wiring, guesses), learning, guesses, [])

    def without_weights(self, guesses: bool) -> CheckReport:
        """Under each form of Hebb's rule, until one gives no fault."""
        stored, reports = self._stored, []
        forms = sorted(hebb_forms(stored, as_coded=self._as_coded), key=lambda each: each.as_coded != stored.pairs)
        # With the scale left open too, some threshold would explain nearly anything.
        trials = [(scale, hebb, False) for scale in scales(stored) for hebb in forms]
        trials += [("1", hebb, True) for hebb in forms if guesses]
        for scale, hebb, guessing in trials:
            findings = self._runs.findings(Wiring(hebb.scaled(stored, scale), pairs=stored.pairs), guessing)
            report = self._report(findings, hebb, guessing, ["No weights were given, so Hebb's rule was assumed."])
            assumed = {"rule": "hebb", "scale": scale} | ({} if stored.pairs else {"diagonal": hebb.diagonal})
            reports.append(replace(report, conventions=assumed | report.conventions))
            if report.right:
                break
        return min(reports, key=lambda each: len(each.faults))

    def _report(
        self, findings: dict[str, Finding], learning: Learning | None, guesses: bool, remarks: list[str]
    ) -> CheckReport:
        stored, as_coded = self._stored, learning is not None and learning.as_coded
        if as_coded and not stored.pairs and not self._model:
            remarks.append("The weights are learnt from 0/1, as the autoassociator's are. A Hopfield net needs ±1.")
        report = CheckReport.of(self._model or self._likeliest_model(findings, as_coded), findings, remarks)
        codings = {"coding": stored.coding} if stored.coding == "binary" else {}
        inputs = "bipolar" if stored.patterns.all() else "binary"
        if stored.pairs and inputs != stored.coding and (stored.patterns != 1).any():
            codings["input_coding"] = inputs
        if guesses and isinstance(guessed := report.conventions.get("threshold"), float):
            report.remarks.append(
                f"θ = {number(guessed)} was inferred. If yours is 0, give that, and it is judged by that."
            )
        return replace(report, conventions=codings | report.conventions)

    def _likeliest_model(self, findings: dict[str, Finding], as_coded: bool) -> str:
        if not self._stored.pairs:
            return "autoassociator" if as_coded else "hopfield"
        one_way, recalled = self._runs.one_way, findings.get("recall", Finding())
        if "schedule" in recalled.conventions or (not one_way and len(findings) > 1):
            return "bam"
        return "heteroassociator" if as_coded or one_way or self._stored.states.all() else "bam"
