"""The settings, as a list of rows that step and take typed values."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from bvtui.pages import SIDE
from bvtui.render.text import Row, prose
from bvtui.state import State
from bvtui.tui.commands import editing
from bvtui.tui.fields import Field, field_names
from bvtui.tui.session import Session
from bvtui.tui.widgets.choices import HEADING, Choices
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.prose import Prose
from bvtui.tui.widgets.side import Side
from bvtui.tui.widgets.slider import LABEL_WIDTH, Slider, cycles, field_row

_WIDEST_ROW, _USUAL_WIDTH = 60, 24
_TALL = 34  # rows of a screen with room to say how to read the page


class Form(Choices):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("right,l", "step(1)"), Binding("left,h", "step(-1)")]

    _state: State
    _names: tuple[str, ...] = ()
    _headed = False

    def show(self, state: State, names: tuple[str, ...], headed: bool = False) -> None:
        """`headed` puts a rule between one group of settings and the next."""
        self._state, self._names, self._headed = state, names, headed
        self._draw()

    def on_resize(self) -> None:
        if self._names:
            self._draw()

    @property
    def _width(self) -> int:
        return min(self.scrollable_content_region.width or _USUAL_WIDTH, _WIDEST_ROW)

    def _draw(self) -> None:
        state, names, width = self._state, self._names, self._width
        chosen = next((name for name in (self.chosen, "capacity", *names) if name in names), "") or ""
        rows: dict[str, Row] = {}
        group = Field(state, names[0]).declared.group if names else ""
        for field in (Field(state, name) for name in names):
            if self._headed and field.declared.group != group:
                group = field.declared.group
                rows[HEADING + group] = [(f"{group} ", "accent"), ("─" * (width - len(group) - 1), "faint")]
            rows[field.name] = field_row(field, width, field.name == chosen, has_keys=state.focus == SIDE)
        self.show_rows(rows, chosen)

    def action_step(self, by: int) -> None:
        if self.chosen:
            self.post_message(Act(partial(editing.step, name=self.chosen, by=by)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(Act(partial(editing.type_value, name=event.option_id or "")))

    def on_click(self, event: events.Click) -> None:
        """On a slider it moves the knob, and on a word it takes the next. Elsewhere a second click types a value."""
        event.prevent_default()
        if (index := event.style.meta.get("option")) is None or (name := self.options[index].id) not in self._names:
            return
        field, again = Field(self._state, name or ""), index == self.highlighted
        self.highlighted = index
        slider = Slider.of(field, self._width)
        if slider and (stop := slider.stop_at(event.x)) is not None:
            self.post_message(Act(partial(editing.set_value, name=field.name, value=stop)))
        elif cycles(field) and event.x > LABEL_WIDTH:
            self.action_step(1)
        elif again:
            self.action_select()


class SettingsPane(Side, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.form, self.about, self.help = Form(), Prose(classes="help"), Prose(classes="help")

    def compose(self) -> ComposeResult:
        yield from (self.form, self.about, self.help)

    @property
    def choices(self) -> Choices:
        return self.form

    def step(self, by: int) -> None:
        self.form.action_step(by)

    def show(self, session: Session, on_view: tuple[str, ...]) -> None:
        super().show(session, on_view)
        state = session.state
        names = tuple(field_names(state, session.unfolded))
        self.form.show(state, names, headed=True)
        self.help.show(prose(Field(state, self.form.chosen or names[0]).help, "dim"))
        is_tall = self.app.size.height >= _TALL and not session.unfolded
        self.about.show([[("How to read it", "strong")], *prose(state.page.help)] if is_tall else [])
        if not state.page.edits_experiment:
            self.frame(Field(state, names[0]).declared.group, "")
        else:
            self.frame(state.experiment.source.title, "m fewer" if session.unfolded else "m more")
