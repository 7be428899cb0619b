"""The `nlpstudio` command: one of the batch commands, or else the window."""

import atexit
import gc
import multiprocessing
import os
import sys

from nlpstudio.cli.main import parse_arguments, run_command

_OBJECTS_A_COLLECTION = 200_000  # with Python's 700, collecting is a fifth of a short command


def main() -> int:
    multiprocessing.freeze_support()  # in an installed build, the background compiler is this program again
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)  # or Python's exit would visit every object, several times
    arguments = parse_arguments(sys.argv[1:])
    if arguments.command:
        return run_command(arguments)

    from nlpstudio.ui.system_check import why_no_window

    # Qt aborts, or fails to import, with a misleading message; so check before it is imported.
    if problem := why_no_window():
        print(f"nlpstudio: {problem}", file=sys.stderr)
        return 2

    from nlpstudio.ui import app, preparation

    os.environ["PYTHONSAFEPATH"] = "1"  # or the compiler's process would import a `signal.py` from the user's folder
    application, window = app.start(arguments.files)
    preparation.Preparation(window.frame)
    return app.run(application, window)


if __name__ == "__main__":
    sys.exit(main())
