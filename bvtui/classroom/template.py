"""The process that works a lesson out once, and then forks a copy of itself for each guest.

The copies share its memory and its results, so a step costs each of them only the drawing.
"""

import fcntl
import gc
import os
import resource
import signal
import socket
import sys
import termios
from contextlib import suppress
from typing import NoReturn

from bvtui.analyses.lab import Lab
from bvtui.classroom import limits
from bvtui.classroom.guest import GuestApp, attend
from bvtui.core.confinement import CONFINED
from bvtui.lessons.lesson import Lesson, course, find
from bvtui.lessons.playing import Playing
from bvtui.render.cells import render
from bvtui.render.look import Look
from bvtui.tui.panes import PANES, pane_class
from bvtui.tui.scene import Scene
from bvtui.tui.summary import sum_line
from bvtui.tui.widgets.blocks import Chart

_BELOW_THE_TEACHER = 5  # in priority, so that votes and keys reach the teacher first
_USUAL_CHART = (42, 18)


def worked_out(lesson: Lesson | None) -> Lab:
    """With the answers to all that its steps will ask."""
    lab = Lab()
    ask = lab.answer_for_good
    for index, stage in enumerate(lesson.stages if lesson else ()):
        assert lesson
        for is_revealed, state in ((False, stage.start), (True, stage.revealed)):
            with suppress(Exception):  # a guest's pane will say what is wrong with such a step
                Playing(lesson, index, revealed=is_revealed and stage.step.asks).card(state, ask)
                scene = Scene(state, ask)
                if state.page.has_sum:
                    sum_line(scene, 80, Look())
                for block in pane_class(state.pane).contents(scene).blocks.values():
                    if isinstance(block, Chart):  # which also loads what draws it
                        render(block.drawing, *_USUAL_CHART, Look())
    return lab


def _confine() -> None:
    CONFINED.set()
    os.nice(_BELOW_THE_TEACHER)
    for name in ("RLIMIT_FSIZE", "RLIMIT_CORE"):
        resource.setrlimit(getattr(resource, name), (0, 0))
    if sys.platform == "linux":
        with open("/proc/self/statm") as pages:
            most = int(pages.read().split()[5]) * resource.getpagesize() + limits.MEGABYTES * 10**6
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _become_a_guest(terminal: int, link: int, lesson: Lesson | None, lab: Lab) -> NoReturn:
    try:
        os.setsid()
        fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
        for stream in range(3):
            os.dup2(terminal, stream)
        _confine()
        attend(socket.socket(fileno=link), lesson, lab)
    finally:
        os._exit(0)  # with no traceback, which would show the guest this machine's folders


def main() -> None:
    gc.set_threshold(100_000)
    lesson = find(sys.argv[1]) if sys.argv[1:] else None
    lab = worked_out(lesson)
    course()  # for the palette, while files can still be read
    for name in PANES:
        pane_class(name)
    GuestApp.rehearse(lesson, lab)
    gc.freeze()  # or the collector would write to every shared page
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    orders = socket.socket(fileno=0)
    while ends := socket.recv_fds(orders, 1, 2)[1]:
        if os.fork() == 0:
            _become_a_guest(ends[0], ends[1], lesson, lab)
        for end in ends:
            os.close(end)


if __name__ == "__main__":
    main()
