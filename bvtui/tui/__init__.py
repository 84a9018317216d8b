"""The Textual app. `commands` change the session, `panes` say what to show, and `widgets` are what they are made of."""

import os

# Nothing animates, so this only shortens the wait for a frame that follows close on another. It is read on import.
os.environ.setdefault("TEXTUAL_FPS", "500")
