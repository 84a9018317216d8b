"""What one guest, and all of them, may take. docs/class.md states these."""

import time

MOST_GUESTS = 120
MOST_COLUMNS, MOST_ROWS = 400, 150
LONGEST_NAME = 32

# At the door
MOST_WAITING = 300  # connections that have no seat yet
SECONDS_TO_GET_IN = 120
TRIES = 3  # at the code, and then at the PIN, on one connection
MOST_WRONG_PINS = 10  # for one name, until the teacher releases it
WRONG_CODES_A_SECOND = 10  # from all addresses together
PAUSE_AFTER_A_MISTAKE = 1.0

# In bytes a second. A moving mouse sends about a third of each.
TYPING, TRAFFIC = 4_000, 32_000

# For simulations
SECONDS, MEGABYTES = 5, 400

_BURST = 2  # seconds' worth may come at once


class Allowance:
    """So many bytes a second."""

    def __init__(self, rate: int) -> None:
        self._rate, self._left, self._last = rate, float(_BURST * rate), time.monotonic()

    def covers(self, count: int) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._last) * self._rate, _BURST * self._rate) - count
        self._last = now
        return self._left >= 0
