"""Turns the interpreter's profiling events into sends."""

from __future__ import annotations

import atexit
import opcode
import os
import sys
import threading
from types import BuiltinFunctionType, CodeType, FrameType

from sendlab_calls import Send, find_builtin_call, find_call
from sendlab_hierarchy import Hierarchy
from sendlab_journal import CUT_SHORT, Journal, claim

_VARARGS = 0x04
_RESUMABLE = 0x20 | 0x80 | 0x200  # A generator, a coroutine or an asynchronous generator.
_NO_SEND = -1
_NO_RECEIVER = object()

# The calling code and the offset in it, the receiver's class, and the code or built-in called.
Key = tuple[int, int, int, object]


def _has_just_begun(frame: FrameType) -> bool:
    """A generator's frame is reported each time that it goes on, too."""
    offset, code = frame.f_lasti, frame.f_code.co_code
    return offset < 0 or (code[offset] == opcode.opmap.get("RESUME") and code[offset + 1] == 0)


def _first_argument(frame: FrameType, code: CodeType) -> object:
    if code.co_flags & _RESUMABLE and not _has_just_begun(frame):
        return _NO_RECEIVER
    if code.co_argcount:
        return frame.f_locals.get(code.co_varnames[0], _NO_RECEIVER)
    if code.co_flags & _VARARGS:
        rest = frame.f_locals.get(code.co_varnames[code.co_kwonlyargcount])
        if type(rest) is tuple and rest:
            return rest[0]
    return _NO_RECEIVER


class Recorder:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._hierarchy = Hierarchy(journal, self._forget)
        self._steps: dict[Key, int] = {}
        self._keys: dict[str, list[Key]] = {}  # Of the steps, by selector.
        self._kept: dict[int, CodeType] = {}  # So that no id is used twice.
        self._folder = os.path.join(os.getcwd(), "")
        self._lock = threading.RLock()
        self._recording = True

    def start(self) -> None:
        atexit.register(self._finish)
        os.register_at_fork(after_in_child=self._leave_to_parent)
        threading.setprofile(self._observe)
        sys.setprofile(self._observe)

    def _finish(self) -> None:
        if self._recording and sys.getprofile() != self._observe:
            self._journal.report(CUT_SHORT)
        self._recording = False

    def _leave_to_parent(self) -> None:
        self._recording = False
        claim(self._journal.path)

    def _forget(self, selector: str | None) -> None:
        if selector is None:
            self._steps.clear()
            self._keys.clear()
            return
        for key in self._keys.pop(selector, ()):
            self._steps.pop(key, None)

    def _observe(self, frame: FrameType, event: str, function: object) -> None:
        if event == "call":
            caller, code = frame.f_back, frame.f_code
            receiver = _first_argument(frame, code)
            called: object = id(code)
        elif event == "c_call" and isinstance(function, BuiltinFunctionType):
            caller, receiver, called = frame, function.__self__, function.__name__
        else:
            return
        if receiver is _NO_RECEIVER or not caller or not self._recording:
            return
        cls = type(receiver)
        # The complement keeps a class apart from its instances.
        side = ~id(receiver) if issubclass(cls, type) else id(cls)
        key = (id(caller.f_code), caller.f_lasti, side, called)
        with self._lock:
            step = self._steps.get(key)
            if step is None:
                self._kept.update({id(code): code for code in (caller.f_code, frame.f_code)})
                if isinstance(function, BuiltinFunctionType):
                    self._add(key, caller, find_builtin_call(self._hierarchy, function))
                else:
                    self._add(key, caller, find_call(self._hierarchy, receiver, frame))
            elif step != _NO_SEND:
                self._journal.repeat(step)

    def _add(self, key: Key, caller: FrameType, send: Send | None) -> None:
        if not send:
            self._steps[key] = _NO_SEND
            return
        code = caller.f_code
        parts = (str(caller.f_lasti), code.co_name, code.co_filename.removeprefix(self._folder))
        site = ";".join(part.replace(";", ",") for part in parts) + f":{caller.f_lineno or 0}"
        step = self._journal.add_step(send.tag, send.side, send.selector, send.body, site)
        self._steps[key] = step
        self._keys.setdefault(send.selector, []).append(key)
