"""The `gunbai` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would wait for a bytecode that never comes.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The workbench starts the command again. `-m` would let the user's own files hide modules.
    again = f"import sys; sys.path[:] = {sys.path!a}; from gunbai.__main__ import main; main()"
    return _native.main(["gunbai", *sys.argv[1:]], [sys.executable, "-c", again])


if __name__ == "__main__":
    sys.exit(main())
