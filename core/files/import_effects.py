"""What an import changes beyond the memories or the weights, in words."""

from attractorlab.core.edits.model_edits import on_patterns
from attractorlab.core.models.autoassociator import Autoassociator
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.catalogue import CODING
from attractorlab.core.wording import counted


def side_effects(before: Scene, after: Scene, *, replaces: bool) -> list[str]:
    """Sentences on an import that makes ``after`` of ``before``, and perhaps ``replaces`` the shelf."""
    sentences = [_model_change(before, after), _coding_change(on_patterns(before), on_patterns(after))]
    if replaces and before.shelf and not before.model_class.stores_patterns:  # so the user cannot see them
        hidden = counted(len(before.shelf), "memory", "memories")
        sentences.append(f"This replaces the {hidden} that you had under an earlier model. Undo reverses it.")
    return [sentence for sentence in sentences if sentence]


def _model_change(before: Scene, after: Scene) -> str:
    if before.model == after.model:
        return ""
    if not before.model_class.stores_patterns:
        cause = "These need another kind of net"
    else:
        cause = "These are pairs" if after.layer_count == 2 else "These have no targets"
    return f"{cause}, so the model changes from “{before.model_class.label}” to “{after.model_class.label}”."


def _coding_change(before: Scene, after: Scene) -> str:
    old, new = before.values["coding"], after.values["coding"]
    said = f"The coding changes from “{CODING.options[old]}” to “{CODING.options[new]}”." if old != new else ""
    if _sums_zeros_and_ones(after) and not _sums_zeros_and_ones(before):
        said += " This model learns patterns of 0 and 1 as they are, and so gets no negative weights."
    if said and new == "binary":
        said += " If the net then recalls badly, set Coding to bipolar."
    return said.strip()


def _sums_zeros_and_ones(scene: Scene) -> bool:
    """Whether it is an autoassociator that applies Hebb's rule to 0/1 patterns as they stand."""
    return scene.model == Autoassociator.key and (scene.values["rule"], scene.coding_of(0)) == ("hebb", "binary")
