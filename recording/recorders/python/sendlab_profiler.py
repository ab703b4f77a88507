"""Tells a recorder of calls through `sys.setprofile`, before Python 3.12."""

from __future__ import annotations

import _thread
import sys
from sys import _getframe, setprofile
from types import BuiltinFunctionType, FrameType

from sendlab_frames import RESUMABLE, guard, has_just_begun
from sendlab_journal import NEAR_STACK_LIMIT
from sendlab_recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_start_thread: Callable[..., int] = _thread.start_new_thread


class Profiler:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        recorder.detach = self.stop
        self._omissions = recorder.journal.omissions

    def start(self) -> None:
        for name in "_thread", "threading":
            module = sys.modules.get(name)
            for attribute, value in list(vars(module).items() if module else ()):
                if type(value) is BuiltinFunctionType and value.__self__ is _thread:
                    if value.__name__.startswith("start_new"):
                        setattr(module, attribute, self._start_thread)
        sys.addaudithook(self._audit)
        self.watch_this_thread()

    def stop(self) -> None:
        setprofile(None)

    def watch_this_thread(self) -> None:
        setprofile(self._observe)

    def _audit(self, event: str, _arguments: object) -> None:
        """The interpreter announces each change of profiler, even one that it makes itself."""
        if event == "sys.setprofile":
            try:
                if _getframe(1).f_globals is globals():
                    return
            except ValueError:
                return  # The thread has ended.
            self._recorder.cut_short()

    def _start_thread(self, function: Callable[..., object], /, *arguments: object) -> int:
        return _start_thread(_Entry(self, function) if callable(function) else function, *arguments)

    def _observe(self, frame: FrameType, event: str, function: object) -> None:
        try:
            code = frame.f_code
            _held = guard(frame, code)  # noqa: F841
            if event == "call":
                if not code.co_flags & RESUMABLE or has_just_begun(frame, code):
                    self._recorder.entered(frame, code)
            elif event == "c_call" and isinstance(function, BuiltinFunctionType):
                self._recorder.calls_builtin(frame, function)
            elif event == "c_exception":
                self._recorder.builtin_raised(function)
        except RecursionError:
            self._omissions[0] |= NEAR_STACK_LIMIT


class _Entry:
    """Stands for the function that a new thread runs."""

    def __init__(self, profiler: Profiler, function: Callable[..., object]) -> None:
        self._profiler, self._function = profiler, function

    def __repr__(self) -> str:
        return repr(self._function)

    def __call__(self, /, *arguments: object, **keywords: object) -> None:
        self._profiler.watch_this_thread()
        try:
            self._function(*arguments, **keywords)
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
