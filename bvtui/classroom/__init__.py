"""A live class over SSH: the server, the roster, the teacher's screen and what a guest may do."""

import bvtui.tui  # noqa: F401 (it sets Textual up, and so must come before it)
