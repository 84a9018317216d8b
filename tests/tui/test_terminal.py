"""The real program in a real pseudo-terminal."""

import random
import re
import signal

import psutil
import pytest

from tests.terminal import BVTUI, Terminal

READY = "The best is degree 4"


@pytest.mark.parametrize(
    ("how", "code"), [("q", 0), ("\x03", 0), ("\x11", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
@pytest.mark.slow
def test_the_terminal_is_restored_after_any_exit(how, code):
    with Terminal(*BVTUI, "--family", "boosting", "--sets", 100_000) as terminal:
        terminal.wait_for("preview")
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.exit_code() == code and terminal.restored


@pytest.mark.parametrize("how", ["signal", "lost terminal", "lost terminal, with the signal ignored"])
@pytest.mark.slow
def test_a_hang_up_leaves_nothing_running(how):
    nohup = ("sh", "-c", 'trap "" HUP; exec "$@"', "sh") if "ignored" in how else ()
    with Terminal(*nohup, *BVTUI, "--estimator", "sklearn.svm.SVR", "--sets", 100_000) as terminal:
        app = psutil.Process(terminal.wait_for("preview").process.pid)
        workers = app.children(recursive=True)
        if how == "signal":
            app.send_signal(signal.SIGHUP)
            assert terminal.exit_code() == 129 and terminal.restored
        else:
            terminal.hang_up()
            terminal.process.wait(30)
        assert workers and all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(workers, 5)[1])


def test_a_piped_table_leaves_the_keys_to_the_terminal():
    rows = "x,y\\n" + "".join(f"{i},{i * 7 % 11}\\n" for i in range(30))
    with Terminal("sh", "-c", f'printf "{rows}" | "$@" -', "sh", *BVTUI) as terminal:
        terminal.wait_for("Which column").send("\r")
        terminal.wait_for("Error by degree").send("q")
        assert terminal.exit_code() == 0


@pytest.mark.slow
def test_keys_palette_mouse_paste_clipboard_and_resizing():
    with Terminal(*BVTUI) as terminal:
        terminal.wait_for(READY).send("\x1b")
        terminal.until_quiet(0.3)
        terminal.send("+3")
        terminal.wait_for("Dartboard at degree 5").send("kkkkk\rstep\r")
        terminal.wait_for("step").send("\r\x1b[200~sin(2*x)\x1b[201~\rc")
        terminal.wait_for("Copied: bvtui --truth 'sin(2*x)'")
        assert b"\x1b]52;c;" in terminal.output
        terminal.send("\x1b[<0;50;1M\x1b[<0;50;1m")
        terminal.wait_for("Choosing degree").send("\x10")
        terminal.wait_for("Search for a command").send("preset: boost")
        terminal.wait_for("Boosting, and where").until_quiet(0.4)
        terminal.send("\r")
        terminal.wait_for("Error by rounds").send("a")
        terminal.wait_for("at 5 rounds ").resize(30, 8)
        terminal.wait_for("40×12").resize(80, 24)
        assert terminal.wait_for("Error by rounds").wait_for("q quit").text.split("\n")[2].endswith("╮")


@pytest.mark.slow
def test_a_key_is_cheap_to_send_and_idling_is_free():
    with Terminal(*BVTUI) as terminal:
        terminal.wait_for(READY).until_quiet(0.5)
        for degree in range(5, 13):
            before = len(terminal.output)
            terminal.send("+")
            terminal.wait_for(f"fits at degree {degree}").until_quiet()
            assert len(terminal.output) - before <= 12_000
        assert terminal.until_quiet(1.5) == (None, 0)


@pytest.mark.parametrize(
    ("env", "absent"),
    [
        ({"TERM": "linux"}, rb"[\x80-\xff]|38;5;"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
        ({"TERM": "xterm"}, rb"38;[25];"),
        ({"NO_COLOR": "1"}, rb"[34]8;[25];"),
        ({}, rb"38;2;"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_it_sends_only_what_the_terminal_can_show(env, absent):
    with Terminal(*BVTUI, env=env) as terminal:
        terminal.wait_for(READY).send("4" if "NO_COLOR" in env else "\x10")  # Textual's palette goes grey instead
        terminal.wait_for("Flowchart" if "NO_COLOR" in env else "Preset").until_quiet()
        assert not re.search(absent, terminal.output)


def test_learn_opens_a_lesson_and_resumes_it():
    with Terminal(*BVTUI, "learn", "hand", size=(80, 24)) as terminal:
        terminal.wait_for("In this lesson").send("\x1b[6~")
        terminal.wait_for("type a number").send("5\r")
        terminal.wait_for("✓ It is 5.").send("\x1b[6~")
        terminal.wait_for(" 3/").send("q")
        assert terminal.exit_code() == 0
    with Terminal(*BVTUI, "learn", "3", size=(80, 24)) as terminal:
        terminal.wait_for(" 3/")


@pytest.mark.parametrize("flags", [(), ("penguins", "--family", "tree"), ("learn", "floor")], ids=str)
@pytest.mark.slow
def test_a_burst_of_random_keys_clicks_and_resizes(flags, tmp_path):
    rng = random.Random(len(flags))
    keys = [*"+-123456pzrumgbvdwxat?,.<> \t\rjkhlL", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[5~", "\x1b[6~"]
    with Terminal(*BVTUI, *flags, cwd=tmp_path) as terminal:
        terminal.wait_for("Learn")
        for _ in range(600):
            if (roll := rng.random()) < 0.04:
                terminal.resize(rng.randint(20, 300), rng.randint(5, 100))
            elif roll < 0.15:
                where = f"\x1b[<{rng.choice([0, 0, 64, 65])};{rng.randint(1, 70)};{rng.randint(1, 4)}"
                terminal.send(f"{where}M{where}m")
            else:
                terminal.send(rng.choice(keys))
            terminal.read(0.003)
        terminal.send("\x11")
        assert terminal.exit_code() == 0 and terminal.restored and b"failed:" not in terminal.output
