"""Who gets in, and what they get."""

import asyncio
import json
import re
import signal
import socket
import stat
import subprocess
import time

import asyncssh
import psutil
import pytest

from bvtui.classroom import limits
from tests.classroom.people import CODE, DOWN, HOST, NEXT, Guest, Teacher, needs_ssh, run, until
from tests.terminal import BVTUI, Terminal


def test_by_default_it_is_private(tmp_path):
    codes = set()
    for _ in range(2):
        with Teacher(tmp_path, code=None) as teacher:
            codes.add(code := re.search(r"password is (\d{4} \d{4})", teacher.text)[1])
            listening = [each.laddr.ip for each in psutil.Process(teacher.process.pid).net_connections()]
            assert listening == [HOST] and "--listen" in teacher.text and teacher.text.count("█") > 100
            connection = teacher.connect("ada", code.replace(" ", ""))
            assert connection.get_server_host_key().get_fingerprint() in teacher.text
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (tmp_path / "bvtui/class_host_key", teacher.marks)]
    assert len(codes) == 2 and modes == [0o600, 0o700]


def test_wrong_codes_are_slow_and_few_and_lock_nobody_out(teacher):
    async def guess(code):
        began = time.monotonic()
        with pytest.raises(asyncssh.PermissionDenied):
            await teacher.connecting("eve", code)
        return time.monotonic() - began

    class Stubborn(asyncssh.SSHClient):
        tries = 0

        def password_auth_requested(self):
            Stubborn.tries += 1
            return "wrong"

    async def all_at_once():
        guesses = asyncio.gather(*map(guess, map(str, range(20))))
        stubborn = asyncio.ensure_future(teacher.connecting("eve", None, client_factory=Stubborn))
        (await teacher.connecting("ada")).close()
        with pytest.raises(asyncssh.DisconnectError, match="not the code"):
            await stubborn
        return await guesses

    waits = run(all_at_once)
    # These are the waits that the guard imposes, and so hold on any machine.
    assert min(waits) >= limits.PAUSE_AFTER_A_MISTAKE and max(waits) >= 19 / limits.WRONG_CODES_A_SECOND
    assert Stubborn.tries == limits.TRIES
    teacher.guest("bob").wait_for("First words.")


def test_a_guest_gets_the_app_and_nothing_else(teacher, tmp_path):
    with socket.create_server((HOST, 0)) as bystander:
        bystander.setblocking(False)
        requests = [
            lambda c: c.run(f"touch {tmp_path}/ran"),
            lambda c: c.start_sftp_client(),
            lambda c: c.open_connection(*bystander.getsockname()),
            lambda c: c.open_unix_connection(str(tmp_path / "socket")),
            lambda c: c.forward_remote_port(HOST, 0, *bystander.getsockname()),
            lambda c: c.forward_remote_path(str(tmp_path / "socket"), str(tmp_path / "other")),
        ]
        for request in requests:
            connection = teacher.connect("eve")
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                run(lambda request=request, connection=connection: request(connection))
        with pytest.raises(BlockingIOError):
            bystander.accept()
    assert not (tmp_path / "ran").exists() and not (tmp_path / "socket").exists()
    eve = teacher.guest("eve", env={"PYTHONSTARTUP": "chosen", "TEXTUAL_LOG": str(tmp_path / "log")})
    eve.wait_for("First words.")
    assert not any("chosen" in each.environ().values() for each in teacher.processes)
    assert not (tmp_path / "log").exists()
    with pytest.raises(asyncssh.ChannelOpenError):
        run(lambda: Guest().opening(eve.connection))
    assert teacher.guest("tom", term_type=None).is_sent_away("needs a terminal")


@needs_ssh
def test_openssh_gets_no_command_no_forwarding_and_no_entry_without_the_code(teacher, tmp_path):
    command = teacher.openssh("eve", "touch", tmp_path / "ran")
    files = teacher.openssh("eve", "sftp", flags=["-s"])
    forward = teacher.openssh("eve", flags=["-N", "-oExitOnForwardFailure=yes", "-R", f"0:{HOST}:{teacher.port}"])
    bad_name, wrong = teacher.openssh("=SUM", code=None), teacher.openssh("eve", code="wrong")
    assert command.wait_for("request failed").exit_code() == files.wait_for("request failed").exit_code() == 255
    assert forward.wait_for("forwarding failed").exit_code() == bad_name.wait_for("Your name").exit_code() == 255
    wrong.wait_for("try again")
    assert not (tmp_path / "ran").exists() and "0 here" in teacher.text


def test_a_guest_cannot_reach_the_hosts_files_and_has_a_budget(teacher):
    eve = teacher.guest("eve").wait_for("First words.")
    teacher.send("f")
    eve.wait_for("exploring")
    for key in "ose":
        eve.press("t", "define").press(key, "A guest of a class cannot")
    eve.press("\x10", "Search").press("Table: penguins\r", "cannot open a table")

    assert sorted(each.name for each in teacher.marks.iterdir()) == [".roster.json", "eve.jsonl"]
    guest = teacher.processes[-1]
    assert guest.rlimit(psutil.RLIMIT_FSIZE) == (0, 0) and 0 < guest.rlimit(psutil.RLIMIT_DATA)[1] < 2e9
    assert guest.nice() > psutil.Process(teacher.process.pid).nice()


def test_a_name_is_its_owners(teacher):
    ada = teacher.guest("ada").wait_for("First words.")
    wrong = f"{(int(ada.pin) + 1) % 10_000:04}"
    eve = teacher.guest("ＡＤＡ", pin=wrong).wait_for("not the PIN").send("\x03")
    assert eve.is_sent_away("not joined") and not ada.has_left and b"First words" not in eve.output
    again = teacher.guest("ada", pin=ada.pin).wait_for("First words.")
    assert ada.is_sent_away("somewhere else") and ada.restored
    again.press("n", f"Your PIN is {ada.pin}")

    guessers = [teacher.guest("ada").wait_for("PIN:") for _ in range(limits.MOST_WRONG_PINS)]
    for each in guessers:
        each.send(f"{wrong}\r")
    until(lambda: json.loads((teacher.marks / ".roster.json").read_text())["students"][0]["wrong_pins"] >= 10)
    assert teacher.guest("ada").is_sent_away("Too many wrong PINs") and not again.has_left

    teacher.press("n", "too many wrong PINs").press("\r", "Release the name").press(f"{DOWN}\r", "is released")
    assert again.is_sent_away("released")
    anew = teacher.guest("ada").wait_for("First words.")
    teacher.press("n", "Names").press("\r", "Remove from").press(f"{DOWN * 2}\r", "is removed")
    assert anew.is_sent_away("removed") and anew.restored and teacher.guest("Ada").is_sent_away("removed")
    teacher.press("n", "Names").press(f"{DOWN}\r", "closed to new names")
    assert teacher.guest("ada2").is_sent_away("closed the class")


def test_floods_and_huge_windows_are_refused_and_a_stalled_guest_holds_nobody_up(teacher):
    assert teacher.guest("wide", size=(limits.MOST_COLUMNS + 1, 24)).is_sent_away("the limit is 400 by 150")
    ada, typist, noisy = (teacher.guest(name).wait_for("First words.") for name in ("ada", "typist", "noisy"))
    assert typist.send("r" * 3 * limits.TYPING).is_sent_away("more than the limit") and typist.restored
    for _ in range(5_000):
        noisy.do(noisy.channel.change_terminal_size, 81, 24)
    until(lambda: noisy.has_left)

    stalled = teacher.guest("stalled", size=(400, 150), window=4_096).wait_for("First words.")
    stalled.do(stalled.channel.pause_reading).send("t" * 30)
    with socket.create_connection((HOST, teacher.port)):  # and one that never speaks
        teacher.send(NEXT)
        ada.wait_for("Which is it?").send("\r")
        teacher.wait_for("1 of 2 have answered")
    assert "Which is it?" not in stalled.text
    stalled.do(stalled.channel.resume_reading).wait_for("Which is it?")

    ada.screen.resize(40, 130)
    ada.do(ada.channel.change_terminal_size, 130, 40)
    until(lambda: "q quit" in ada.text.split("\n")[39])


def test_connections_that_only_wait_cannot_shut_others_out(teacher):
    idle = [socket.create_connection((HOST, teacher.port)) for _ in range(limits.MOST_WAITING + 5)]
    teacher.guest("ada").wait_for("First words.")
    assert b"Too many are waiting" in idle[0].makefile("rb").read()
    for each in idle:
        each.close()


@needs_ssh
@pytest.mark.parametrize("ending", ["q", signal.SIGTERM, "hang-up"])
def test_quitting_leaves_no_process_and_restores_every_terminal(teacher, ending):
    ada, bob, cy = teacher.openssh("ada"), teacher.guest("bob"), teacher.openssh("cy")
    for student in (ada, bob, cy):
        student.wait_for("First words.")
    processes = teacher.processes
    cy.send("q")
    assert cy.wait_for("You have left").exit_code() == 0 and cy.restored
    if ending == "q":
        teacher.send("q")
        assert teacher.exit_code() == 0 and teacher.restored
    else:
        teacher.hang_up() if ending == "hang-up" else teacher.process.send_signal(ending)
    assert ada.wait_for("The class has ended.").exit_code() == 0 and ada.restored
    assert bob.is_sent_away("The class has ended.") and bob.restored and len(processes) == 4
    until(lambda: not any(each.is_running() and each.status() != "zombie" for each in processes))


def test_what_stops_a_class_from_starting_is_named(teacher, tmp_path):
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/.roster.json").write_text("[1")
    for flags, cause in (
        (["--port", teacher.port], "already in use"),
        (["--port", "0", "--marks", teacher.marks], "another class"),
        (["--port", "0", "--marks", "quiz.toml"], "cannot keep the marks"),
        (["--port", "0", "--marks", "damaged"], "the marks stay"),
    ):
        with Terminal(*BVTUI, "class", *flags, cwd=tmp_path, size=(300, 24)) as second:
            assert second.wait_for(cause).exit_code() == 2
    piped = subprocess.run([*BVTUI, "class", "--code", CODE], capture_output=True, text=True, cwd=tmp_path)
    assert piped.returncode == 2 and "needs a terminal" in piped.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--port 70000", "port"), ("--code abc", "code must"), ("mystery", "alone"), ("nothing", "lesson must be")],
)
def test_bad_flags_are_refused(command, flags, cause):
    code, _, said = command("class", *flags.split())
    assert code == 2 and cause in said
