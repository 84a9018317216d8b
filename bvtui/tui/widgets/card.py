"""A lesson's card: its text, and then its options, a number to type or a few settings."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, OptionList

from bvtui.core.text import only_if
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
_FEWEST_ROWS = 4


class NumberInput(Input):
    """It takes only what a number is made of, so that every other key keeps its meaning."""

    FOCUS_ON_CLICK = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key.isdigit() or key in _BEGIN_A_NUMBER or (bool(self.value) and key in _CONTINUE_A_NUMBER)


class Reading(VerticalScroll, can_focus=False):
    """The card's words. They scroll in whatever room is left, so that what is asked of the learner stays in sight."""

    class Moved(Message):
        pass

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        others = (each for each in self.siblings if each.display)
        taken = sum(
            each.get_content_height(container, viewport, width) + each.styles.margin.height + each.gutter.height
            for each in others
        )
        wanted = super().get_content_height(container, viewport, width - self.styles.scrollbar_size_vertical)
        return min(wanted, max(container.height - taken, _FEWEST_ROWS))

    @property
    def has_more(self) -> bool:
        return self.display and self.scroll_y < self.max_scroll_y

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Moved())

    def watch_virtual_size(self) -> None:
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        self.post_message(self.Moved())


class CardPane(Side):
    def __init__(self) -> None:
        super().__init__()
        self.text, self.feedback, self.caption = Prose(), Prose(classes="feedback"), Prose(classes="help")
        self.options, self.controls = Choices(), Form()
        self.number = NumberInput(placeholder="type a number", compact=True, max_length=40)
        self.number.cursor_blink = False
        self.reading, self.notice = Reading(self.text, self.feedback), Prose(classes="notice")
        self._guide: Guide | None = None
        self._card = Card("", "")
        self._others: object = None

    def compose(self) -> ComposeResult:
        yield from (self.reading, self.options, self.number, self.controls, self.notice, self.caption)

    @property
    def choices(self) -> Choices | None:
        return next((each for each in (self.options, self.controls) if each.option_count), None)

    @property
    def focus_target(self) -> Widget:
        return self.number if self.number.display else super().focus_target

    def show(self, session: Session, on_view: tuple[str, ...]) -> None:
        super().show(session, on_view)
        card = session.card or Card("", "")
        is_only_a_warning = card.notice != self._card.notice and replace(card, notice="") == replace(
            self._card, notice=""
        )
        if session.guide is not self._guide and not is_only_a_warning:
            self._start_afresh()
        self._guide, self._card = session.guide, card
        self.on_reading_moved()
        heading: list[Row] = only_if(card.heading, [(card.heading, "accent")])
        self.text.show([*heading, *prose(card.text, "dim" if card.feedback else "text")] if card.text else [])
        self.reading.display = bool(card.text or card.feedback)
        self.notice.show([[(text, ink)] for text, ink in ((card.notice, "warn"), (card.score, "strong")) if text])
        self._show_feedback([row for text, ink in card.feedback if text for row in prose(text, ink)])
        self._show_options(card, has_keys=session.state.focus == SIDE)
        self.number.display = card.wants_number
        self.controls.show(session.state, card.controls)
        if (others := (card.options, card.controls, card.wants_number, card.notice, card.score)) != self._others:
            self._others = others
            self.reading.refresh(layout=True)  # the room that is left for it has changed

    def on_reading_moved(self) -> None:
        keys = "▼ PgDn for more" if self.is_mounted and self.reading.has_more else self._card.footer
        self.frame(self._card.title, "  ".join(filter(None, (self._card.place, keys))))

    @property
    def overflows(self) -> bool:
        return super().overflows or self.reading.max_scroll_y > 0

    def scrolled(self, by: int) -> bool:
        reading = self.reading
        if not (reading.has_more if by > 0 else reading.scroll_y > 0):
            return False
        reading.scroll_to(y=reading.scroll_y + by * max(reading.size.height - 2, 1), animate=False, immediate=True)
        return True

    def choose(self, by: int) -> None:
        if self.choices:
            super().choose(by)
        else:
            self.reading.scroll_relative(y=by, animate=False, immediate=True)

    def _start_afresh(self) -> None:
        for each in (self.options, self.controls):
            each.show_rows({}, "")
        self.feedback.show([])
        if self.is_mounted:
            self.number.value = ""
            self.scroll_home(animate=False, immediate=True)
            self.reading.scroll_home(animate=False, immediate=True)

    def _show_feedback(self, rows: list[Row]) -> None:
        is_news = rows and not self.feedback.rows
        self.feedback.show(rows)
        if is_news and self.is_mounted:  # the question may scroll away, but not its answer
            self.call_after_refresh(self.reading.scroll_to_widget, self.feedback, top=True, animate=False)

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
