"""The energy of a small net and its change in one step, as lines of text with formulas between dollar signs."""

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.notation import bracketed, equals, exact
from attractorlab.core.dynamics.weights import links_of
from attractorlab.core.models.model import Model


def _line(net: Model, name: str, terms: list[tuple[str, str]], numbers: list[float], result: float) -> str:
    """Each term is its symbols and its numbers, and begins with its sign."""
    symbols, worked = (" ".join(part).removeprefix("+ ") for part in zip(*terms, strict=True))
    if net.values.get("energy_form") == "full":
        symbols, worked = f"2 [{symbols}]", f"2 [{worked}]"
    sign = equals(*numbers, result)
    last = "" if worked == exact(result) else f" {sign} {exact(result)}"
    return f"{name} = {symbols} {sign} {worked}{last}"


def _added(symbols: str, value: float, *, first: bool = False) -> tuple[str, str]:
    return symbols, exact(value) if first else f"+ {bracketed(value)}"


def change_in_terms(net: Model, before: Array, after: Array, held: Array | None, units: Array, letter: str) -> str:
    """ΔE where these units update. ``letter`` is that of their layer."""
    if net.dynamics.units.grey or not net.dynamics.symmetric:
        return _plain_change(net, before, after, held)
    if len(units) == 1:
        return _change_by_one(net, before, after, held, units[0], letter)
    return _change_by_many(net, before, after, held, letter)


def _plain_change(net: Model, before: Array, after: Array, held: Array | None) -> str:
    old, new = net.dynamics.energy(np.stack([before, after]), held).tolist()
    sign = equals(old, new, new - old)
    line = f"$ΔE {sign} {exact(new)} − {bracketed(old)} {sign} {exact(new - old)}$"
    return line if net.dynamics.symmetric else f"{line}. W is not symmetric, so E may rise."


def _change_by_one(net: Model, before: Array, after: Array, held: Array | None, unit: int, letter: str) -> str:
    dynamics = net.dynamics
    update, change = dynamics.unit_update(before, held, unit), float(after[unit] - before[unit])
    own = float(links_of(dynamics.projections, net.size)[unit, unit])
    drive = f"−({exact(update.net)} − {bracketed(update.threshold)})·{bracketed(change)}"
    terms = [(f"−(net − θ) Δ{letter}", drive)]
    if own:
        terms.append((f"− ½ w_{{{unit + 1},{unit + 1}}} Δy²", f"− ½·{bracketed(own)}·{exact(change**2)}"))
    result = dynamics.energy_change(before, held, unit, after[unit])
    return f"${_line(net, 'ΔE', terms, [update.net, update.threshold, own], result)}$"


def _change_by_many(net: Model, before: Array, after: Array, held: Array | None, letter: str) -> str:
    """With the reason why it may be above 0."""
    dynamics = net.dynamics
    change = (after - before).astype(np.float64)
    alone = float(-(dynamics.net_input(before, held) - dynamics.thresholds) @ change)
    together = float(-change @ links_of(dynamics.projections, net.size) @ change / 2)
    terms = [_added(f"−Σ (net − θ) Δ{letter}", alone, first=True)]
    if len(net.layers) == 1:
        terms.append(_added("− ½ Δy W Δyᵀ", together))
    result = float(np.diff(dynamics.energy(np.stack([before, after]), held))[0])
    line = f"${_line(net, 'ΔE', terms, [alone, together], result)}$"
    return f"{line}. Changing together, they may raise E." if together > 1e-9 else line


def energy_in_terms(net: Model, state: Array, held: Array | None) -> str:
    """E as the sum of its terms."""
    dynamics, values = net.dynamics, state.astype(np.float64)
    links, single = links_of(dynamics.projections, net.size), len(net.layers) == 1
    units = "y" if single else "(x, y)"
    parts = {"−½ yWyᵀ" if single else "−xWyᵀ": float(-values @ links @ values / 2)}
    if held is not None:
        parts[f"− cue·{units}"] = float(-values @ held)
    if dynamics.thresholds.any():
        parts[f"+ θ·{units}"] = float(values @ dynamics.thresholds)
    if integral := float(dynamics.units.energy(state)):
        parts["+ Σ ∫ f⁻¹"] = integral
    terms = [_added(symbols, value, first=not place) for place, (symbols, value) in enumerate(parts.items())]
    return f"${_line(net, 'E', terms, list(parts.values()), float(dynamics.energy(state, held)))}$."


def lower_bound(net: Model, held: Array | None) -> str:
    """The energy that no state can be below."""
    dynamics = net.dynamics
    bound = np.abs(links_of(dynamics.projections, net.size)).sum() / 2 + np.abs(dynamics.thresholds).sum()
    bound += 0 if held is None else np.abs(held).sum()
    lowest = -bound * (2 if net.values.get("energy_form") == "full" else 1)
    return f"A lower bound on it is ${exact(np.floor(lowest * 100 + 1e-6) / 100)}$."
