"""A lesson's card: its text, and then its options, a number to type or a few settings."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input, OptionList

from bvtui.lessons.card import Card, Guide
from bvtui.pages import SIDE
from bvtui.render.text import Row, prose
from bvtui.tui.commands import guided
from bvtui.tui.session import Session
from bvtui.tui.widgets.choices import Choices
from bvtui.tui.widgets.form import Form
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.prose import Prose
from bvtui.tui.widgets.side import Side

_BEGIN_A_NUMBER, _CONTINUE_A_NUMBER = ("minus", "full_stop"), ("comma", "plus", "e", "E")


class NumberInput(Input):
    """It takes only what a number is made of, so that every other key keeps its meaning."""

    FOCUS_ON_CLICK = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key.isdigit() or key in _BEGIN_A_NUMBER or (bool(self.value) and key in _CONTINUE_A_NUMBER)


class CardPane(Side):
    def __init__(self) -> None:
        super().__init__()
        self.text, self.feedback, self.caption = Prose(), Prose(classes="feedback"), Prose(classes="help")
        self.options, self.controls = Choices(), Form()
        self.number = NumberInput(placeholder="type a number", compact=True, max_length=40)
        self.number.cursor_blink = False
        self._guide: Guide | None = None

    def compose(self) -> ComposeResult:
        yield from (self.text, self.feedback, self.options, self.number, self.controls, self.caption)

    @property
    def choices(self) -> Choices | None:
        return next((each for each in (self.options, self.controls) if each.option_count), None)

    @property
    def focus_target(self) -> Widget:
        return self.number if self.number.display else super().focus_target

    def show(self, session: Session, on_view: tuple[str, ...]) -> None:
        super().show(session, on_view)
        card, is_new = session.card or Card("", ""), session.guide is not self._guide
        self._guide = session.guide
        if is_new:
            self._start_afresh()
        self.frame(card.title, card.footer)
        self.text.show(prose(card.text, "dim" if card.feedback else "text") if card.text else [])
        self._show_feedback([row for text, ink in card.feedback if text for row in prose(text, ink)])
        self._show_options(card, has_keys=session.state.focus == SIDE)
        self.number.display = card.wants_number
        self.controls.show(session.state, card.controls)

    def _start_afresh(self) -> None:
        for each in (self.options, self.controls):
            each.show_rows({}, "")
        if self.is_mounted:
            self.number.value = ""
            self.scroll_home(animate=False, immediate=True)

    def _show_feedback(self, rows: list[Row]) -> None:
        is_news = rows and not self.feedback.rows
        self.feedback.show(rows)
        if is_news and self.is_mounted:  # the question may scroll away, but not its answer
            self.call_after_refresh(self.scroll_to_widget, self.feedback, top=True, animate=False)

    def _show_options(self, card: Card, has_keys: bool) -> None:
        chosen = int(self.options.chosen or card.first_choice)
        rows = {
            str(i): [
                ("▸ " if i == chosen else "· ", "accent"),
                (option, "chosen" if i == chosen and has_keys else "strong"),
            ]
            for i, option in enumerate(card.options)
        }
        self.options.show_rows(rows, str(chosen))
        self.caption.show(prose(card.captions[chosen], "dim") if card.captions else [])

    def select(self) -> bool:
        if self.number.display:
            self.post_message(Act(partial(guided.answer, reply=self.number.value), always=True))
        return self.number.display or super().select()

    def on_input_submitted(self) -> None:
        self.select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(Act(partial(guided.answer, reply=event.option_index), always=True))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.scroll_to_widget(event.option_list, animate=False)
