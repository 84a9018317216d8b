"""The SSH server: who is let in, and how fast. What it does not grant, such as forwarding, asyncssh refuses."""

import asyncio
import hmac
import os
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import asyncssh

from bvtui.classroom import limits
from bvtui.classroom.room import Room
from bvtui.classroom.roster import checked_name
from bvtui.classroom.visit import Visit
from bvtui.core.errors import BadInput
from bvtui.core.text import quoted
from bvtui.files import write_whole
from bvtui.lessons.progress import default_path

_KEEP_ALIVE = 15  # seconds; three unanswered ones end a connection
_CLOSING = 1.5


class Address(NamedTuple):
    host: str
    port: int


def host_key() -> asyncssh.SSHKey:
    """It is kept, so that students' ssh knows this computer again."""
    path = default_path().with_name("class_host_key")
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            fresh = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            write_whole(path, fresh, overwrite=False, private=True)
        path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise BadInput(f"cannot keep the host key in {quoted(path)}: {getattr(error, 'strerror', error)}") from None


def _as_compared(code: str) -> bytes:
    return "".join(code.casefold().split()).encode()


class Door:
    def __init__(self, room: Room, code: str, key: asyncssh.SSHKey) -> None:
        self.room, self.code, self.key = room, code, key
        self.callers: list[Caller] = []  # the earliest first
        self._one_at_a_time, self._next_try = asyncio.Lock(), 0.0

    async def open(self, address: Address) -> Address:
        """Returns where it listens, with the port that it got."""
        try:
            self._server = await asyncssh.listen(
                *address,
                server_factory=partial(Caller, self),
                server_host_keys=[self.key],
                config=None,
                backlog=limits.MOST_WAITING,
                max_startups=None,  # `make_way` stands in, so that idle connections cannot shut others out
                login_timeout=limits.SECONDS_TO_GET_IN,
                keepalive_interval=_KEEP_ALIVE,
                max_sessions=1,
                public_key_auth=False,
                kbdint_auth=False,
                gss_host=None,
                agent_forwarding=False,
                x11_forwarding=False,
                kex_algs="*25519*,ecdh-sha2-nistp256",  # the others cost the teacher's process far more
                compression_algs=None,  # or a few bytes could stand for a flood
                line_editor=False,
                encoding=None,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            reason = os.strerror(number) if number > 0 else "it is not an address"
            raise BadInput(f"cannot listen on {quoted(address.host)}, port {address.port}: {reason}") from None
        return address._replace(port=self._server.get_port())

    async def close(self) -> None:
        """Each guest is given a moment to get their terminal back."""
        self._server.close()
        self.room.close()
        for caller in [each for each in self.callers if not each.is_seated]:
            caller.connection.close()
        if closing := [asyncio.create_task(each.connection.wait_closed()) for each in self.callers]:
            await asyncio.wait(closing, timeout=_CLOSING)

    def make_way(self) -> None:
        waiting = [each for each in self.callers if not each.is_seated]
        if len(waiting) > limits.MOST_WAITING:
            waiting[0].turn_away("Too many are waiting to get in. Try again.")

    async def takes(self, code: str) -> bool:
        """A wrong code holds up the next try, from whatever address. So guessing is slow, and nobody is locked out."""
        async with self._one_at_a_time:
            await asyncio.sleep(self._next_try - time.monotonic())
            if hmac.compare_digest(_as_compared(code), _as_compared(self.code)):
                return True
            self._next_try = time.monotonic() + 1 / limits.WRONG_CODES_A_SECOND
        await asyncio.sleep(limits.PAUSE_AFTER_A_MISTAKE)
        return False


class Caller(asyncssh.SSHServer):
    """One connection."""

    def __init__(self, door: Door) -> None:
        self._door, self._traffic = door, limits.Allowance(limits.TRAFFIC)
        self._tries, self.is_seated = 0, False
        self._visit: Visit | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        # Counted before asyncssh works on them, so that a flood of any kind of packet costs next to nothing.
        vars(conn)["data_received"] = partial(self._metered, conn.data_received)
        too_long = partial(self.turn_away, "You took too long to get in.")
        self._deadline = asyncio.get_running_loop().call_later(limits.SECONDS_TO_GET_IN, too_long)
        self._door.callers.append(self)
        self._door.make_way()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self in self._door.callers:
            self._door.callers.remove(self)

    def _metered(self, receive: Callable[[bytes], None], data: bytes) -> None:
        if self._traffic.covers(len(data)):
            receive(data)
        else:
            self.turn_away(f"You sent more than the limit of {limits.TRAFFIC:,} bytes a second.")

    def turn_away(self, reason: str) -> None:
        if self._visit:
            self._visit.end(reason, code=1)
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
        self.connection_lost(None)

    def begin_auth(self, username: str) -> bool:
        try:
            checked_name(username)
        except BadInput as error:
            self.turn_away(str(error))
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        self._tries += 1
        if self._tries <= limits.TRIES and await self._door.takes(password):
            return True
        if self._tries >= limits.TRIES:
            self.turn_away("That is not the code. It is on the teacher's screen.")
        return False

    def session_requested(self) -> Visit | bool:
        if self._visit:
            return False
        self._visit = Visit(self._door.room, checked_name(self.connection.get_extra_info("username")), self._seated)
        return self._visit

    def _seated(self) -> None:
        self.is_seated = True
        self._deadline.cancel()
