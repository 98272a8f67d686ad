"""The `ringstep` command."""

import signal
import sys

from . import _core


def main() -> None:
    # The command handles an interrupt itself, or dies of it as any other program does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.run_command(["ringstep", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
