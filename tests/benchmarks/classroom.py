"""A whole class on this machine's loopback. Its students' ssh clients share the two cores with the host."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from bvtui.lessons.lesson import find
from tests.benchmarks.timing import shown
from tests.classroom.people import CODE, NEXT, Guest, Teacher, until
from tests.classroom.people import run as on_the_loop

QUIET = 0.3


def all_join(teacher, count):
    """Each waits at the password prompt until all have reached it."""

    async def together():
        prompt = asyncio.Barrier(count)

        async def code():
            await prompt.wait()
            return CODE

        async def join(number):
            await (guest := Guest()).opening(await teacher.connecting(f"student{number}", code))
            return guest

        return await asyncio.gather(*map(join, range(count)))

    began, guests = time.perf_counter(), on_the_loop(together)
    until(lambda: all(b"Welcome" in each.output for each in guests), timeout=120)
    return guests, settled(guests) - began


def settled(guests):
    """When the last byte came."""
    while time.perf_counter() - (last := max(each.bursts[-1][0] for each in guests)) < QUIET:
        time.sleep(QUIET / 3)
    return last


def turn(teacher, guests):
    """From the teacher's key to the last byte of the last student's frame."""
    while "PgDn for more" in teacher.text:
        teacher.send(NEXT)
        teacher.until_quiet()
    began = time.perf_counter()
    teacher.send(NEXT)
    until(lambda: all(each.bursts[-1][0] > began for each in guests), lambda: teacher.text, timeout=8)
    took = settled(guests) - began
    teacher.until_quiet(0.02)
    return took


def vote(teacher, voters, total, count):
    began = time.perf_counter()
    for each in voters:
        each.send("\r")
    teacher.wait_for(f"{total} of {count} have")
    return time.perf_counter() - began


def megabytes(teacher):
    """Shared pages are counted once."""
    return sum(each.memory_full_info().pss for each in (psutil.Process(teacher.process.pid), *teacher.processes)) / 1e6


def lesson(name, count, is_troubled=False):
    with tempfile.TemporaryDirectory() as folder, Teacher(Path(folder), name) as teacher:
        guests, joining = all_join(teacher, count)
        present = count + 2 * is_troubled
        if is_troubled:
            stalled, busy = teacher.guest("stalled", window=4_096), teacher.guest("busy", (400, 150))
            stalled.wait_for("Welcome").do(stalled.channel.pause_reading)
            until(lambda: b"Welcome" in busy.output)
            busy.send("t" * 4_000)
        turns, single, whole = [], [], []
        for step in find(name).steps:
            turns.append(turn(teacher, guests))
            if step.choices or step.chooses:
                single += [vote(teacher, guests[i : i + 1], i + 1, present) for i in range(3)]
                whole.append(vote(teacher, guests[3:], count, present))
                settled(guests)
            turns += [turn(teacher, guests) for _ in range(2 if step.asks else bool(step.goal or step.chooses))]
        memory = megabytes(teacher)
        teacher.send("q")
        teacher.exit_code()
    return (
        f"{count} students, `{name}`{', beside one who is stalled and one who is busy' if is_troubled else ''}",
        f"all in after {shown(joining)}; a step {shown(median(turns))}, at worst {shown(max(turns))}; "
        f"a vote {shown(median(single))}, all at once {shown(median(whole))}; {memory:,.0f} MB",
    )


def run():
    for name in ("dartboard", "forests", "together"):
        yield lesson(name, 30)
    yield lesson("dartboard", 30, is_troubled=True)
    yield lesson("dartboard", 100)
