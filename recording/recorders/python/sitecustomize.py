"""`sendlab record` puts this folder first on Python's path, so this runs before the program.

Any Python that the program starts reads it too, so it keeps to syntax that they all know.
"""

import os
import sys

_FOLDER = os.path.dirname(__file__)
_PARTS = ["frames", "hierarchy", "calls", "recorder"]


def _load():  # type: () -> object
    """Returns the function that starts the recorder, or None in a process that is left out.

    The program may have modules with the names of those that this imports, so they are forgotten.
    It may mock `len` or `type`, so the recorder has its own copy of the built-ins.
    """
    known, searched = set(sys.modules), set(sys.path_importer_cache)
    try:
        import builtins
        from _frozen_importlib_external import SourceFileLoader  # type: ignore[import]

        def load(part):  # type: (str) -> None
            name = "sendlab_" + part
            module = sys.modules[name] = type(sys)(name)
            module.__file__ = os.path.join(_FOLDER, name + ".py")
            vars(module)["__builtins__"] = dict(vars(builtins))
            exec(SourceFileLoader(name, module.__file__).get_code(name), vars(module))

        load("journal")
        import sendlab_journal

        journal = sendlab_journal.claim(os.environ.get("SENDLAB_JOURNAL", ""))
        if not journal:
            return None
        for part in _PARTS:
            load(part)
        import sendlab_recorder

        recorder = sendlab_recorder.Recorder(journal)
        if hasattr(sys, "monitoring"):
            load("monitor")
            from sendlab_monitor import Monitor

            return Monitor(recorder).start
        load("profiler")
        from sendlab_profiler import Profiler

        return Profiler(recorder).start
    finally:
        for name in set(sys.modules) - known:
            del sys.modules[name]
        for folder in set(sys.path_importer_cache) - searched:
            del sys.path_importer_cache[folder]


def _confess_version():  # type: () -> None
    """Sets JOURNAL_OTHER_VERSION, in the lower byte of the journal's omissions."""
    try:
        with open(os.environ.get("SENDLAB_JOURNAL", ""), "r+b", 0) as file:
            omissions = bytearray(file.read(7))[6]
            file.seek(6)
            file.write(bytearray([omissions | 1 << 7]))
    except EnvironmentError:
        pass


sys.path[:] = [folder for folder in sys.path if folder != _FOLDER]
sys.path_importer_cache.pop(_FOLDER, None)
_start = None
if sys.version_info >= (3, 9) and sys.implementation.name == "cpython":
    _start = _load()
else:
    _confess_version()

# Runs the module that this one hides. If there is none, `site` expects the error.
_this = sys.modules.pop(__name__)
try:
    __import__(__name__)
finally:
    if callable(_start):
        _start()
