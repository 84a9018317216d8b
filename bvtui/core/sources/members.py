"""A run of an average, such as a forest, kept in step with a run of just one of its members."""

from bvtui.core.measures.likeness import Likeness
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.source import Run


class BesideOneMember:
    """It is a `Run` that stands for the whole average."""

    def __init__(self, whole: Run, lone: Run, members: int) -> None:
        self.whole, self.lone, self.members = whole, lone, members
        self.size, self.unconverged = whole.size, whole.unconverged
        self._latest: list[Terms] = []

    @property
    def done(self) -> float:
        return self.whole.done

    @property
    def sets_done(self) -> int:
        return self.whole.sets_done

    @property
    def left_out(self) -> dict[float, str]:
        return self.whole.left_out

    @property
    def failures(self) -> list[str]:
        return self.whole.failures

    def advance(self, share: float = 1) -> None:
        self.whole.advance(share)
        self._latest = []
        while self.members > 1 and self.lone.done < self.whole.done:
            self.lone.advance(share / 4)

    def terms(self) -> list[Terms]:
        self._latest = self._latest or self.whole.terms()
        return self._latest

    def likeness(self) -> dict[float, Likeness]:
        alone = {row.value: row.variance_of_predictions for row in self.lone.terms()}
        rows = (row for row in self.terms() if row.value in alone)
        return {row.value: Likeness(alone[row.value], row.variance_of_predictions, self.members) for row in rows}
