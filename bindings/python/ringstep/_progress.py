"""Progress and notes from long work, which the native module passes on."""

import sys
import time

_DELAY = 0.3
_REDRAW_EVERY = 0.1
_WIDTH = 30

_setting: bool | None = None


def show_progress(shown: bool | None = True) -> None:
    """Turns the progress bar on or off. With None it shows on a terminal and in a notebook."""
    global _setting
    _setting = shown


def note(text: str) -> None:
    import logging

    logging.getLogger("ringstep").warning(text)


class Meter:
    """A bar on standard error, once the work has taken a while."""

    def __init__(self) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._is_on = is_watched if _setting is None else _setting
        self._started = time.monotonic()
        self._due = self._started + _DELAY
        self._width = 0

    def show(self, label: str, share: float | None) -> None:
        now = time.monotonic()
        if self._is_on and now >= self._due:
            self._due = now + _REDRAW_EVERY
            bar = "" if share is None else f"[{'=' * int(_WIDTH * share):{_WIDTH}}] {share:.0%}"
            self._draw(f"{label} {bar} {now - self._started:.0f} s".strip())

    def close(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{line:{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)
