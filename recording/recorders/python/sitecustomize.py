"""`sendlab record` puts this folder first on Python's path, so this runs before the program."""

import os
import sys

import sendlab_journal
import sendlab_recorder


def _step_aside() -> None:
    """Leaves the path as the program expects it, and runs the module that this one hides."""
    sys.path.remove(os.path.dirname(__file__))
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


try:
    _step_aside()
finally:
    _journal = sendlab_journal.claim(os.environ.get("SENDLAB_JOURNAL", ""))
    if _journal:
        sendlab_recorder.Recorder(_journal).start()
