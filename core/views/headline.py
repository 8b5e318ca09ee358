"""One sentence on where a run stands."""

from attractorlab.core.runs.identity import Kind
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.classification import with_class
from attractorlab.core.views.frame import Frame
from attractorlab.core.wording import counted, listed


def headline_of(frame: Frame, *, filled_in: bool = False) -> tuple[str, str]:
    """The sentence, and its mood: "going" until the end, then "good" for a recall or a solution, and else "odd".

    A run that only fills its cue in has no steps, so ``filled_in`` tells whether its end is on show.
    """
    if frame.solution.run.only_fills_in and not filled_in:
        return "Some units of the cue are unknown. Press Run to fill them in.", "going"
    stops = frame.solution.stops.at(frame.step)
    stopped = f"Breakpoint: {listed(str(point)[0].lower() + str(point)[1:] for point in stops)}. " if stops else ""
    if not frame.at_end:
        hint = "" if frame.step else " Press Play, or Next flip."
        cold = " at temperature 0" if frame.temperature else ""
        flips = int(frame.would_change.sum())  # a grey unit flips only if it crosses the middle
        crossing = f", and {flips:,} of them would flip" if 0 < flips < frame.restless else ""
        return f"{stopped}{counted(frame.restless, 'unit')} would change{cold}{crossing}.{hint}", "going"
    verdict = frame.solution.run.verdict
    plays_its_loop = verdict.kind is Kind.CYCLE and "→" in verdict.headline and frame.solution.net.memories.in_sequence
    good = plays_its_loop or verdict.kind in (Kind.STORED, Kind.SOLUTION, Kind.UNNAMED)
    classification = frame.solution.classification
    text, good = with_class(verdict, classification), classification.right if classification else good
    return f"{stopped}{text[0].upper()}{text[1:]}.{_on_lost_levels(frame.solution.scene)}", "good" if good else "odd"


def _on_lost_levels(scene: Scene) -> str:
    """The shelf goes on showing grey or colour pictures, which the net does not see so."""
    if scene.grey or not (scene.model_class.stores_patterns and scene.shelf):
        return ""
    has_levels = (scene.shelf[0].sides[0] % 1).any()
    return " This model takes each grey level as on or off." if has_levels else ""
