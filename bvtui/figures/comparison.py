"""The pinned experiment beside the current one."""

from dataclasses import replace

from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.record import spelled
from bvtui.experiment import Experiment
from bvtui.figures.marks import Figure, Panels
from bvtui.figures.scales import Stops

_MOST_DIFFERENCES = 3


def side_by_side(title: str, pinned: tuple[Experiment, Figure], now: tuple[Experiment, Figure]) -> Panels:
    """On shared axes, each named by what sets it apart."""
    (old, left), (new, right) = pinned, now
    if isinstance(left.x, Stops) and isinstance(right.x, Stops) and old.axis.label == new.axis.label:
        stops = Stops(new.axis.ordered((*left.x.values, *right.x.values)))
        left, right = replace(left, x=stops), replace(right, x=stops)
    phrases = [figure.caption.split("  ") for figure in (left, right)]
    shared = [each for each in phrases[0] if each in phrases[1] and left.shape == "axes"]
    old_own, new_own = ("  ".join(each for each in own if each not in shared) for own in phrases)
    figures = (
        replace(left, title=f"Pinned: {what_sets_apart(old, new)}", caption=old_own),
        replace(right, title=f"Now: {what_sets_apart(new, old)}", caption=new_own),
    )
    return Panels(title=title, caption="  ".join(shared), figures=figures).on_shared_axes()


def what_sets_apart(one: Experiment, other: Experiment) -> str:
    """Such as 'degree 4, points 300'."""
    same_family = one.family.name == other.family.name
    said = [one.family.capacity.name(one.capacity) if same_family else one.model_label]
    for name, declared in Settings.declared().items():
        differs = getattr(one.settings, name) != getattr(other.settings, name)
        is_said = name in ("family", "capacity", "estimator", "params")
        if differs and not is_said and not one.settings.why_unused(name):
            value = one.value(name)
            said.append(
                f"{declared.label or spelled(name)} {declared.unset if value is None else declared.kind.show(value)}"
            )
    return ", ".join(said[:_MOST_DIFFERENCES])
