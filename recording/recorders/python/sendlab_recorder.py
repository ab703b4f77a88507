"""Turns calls into sends. Whatever it needs of Python's library it takes before the program runs,
since the program may replace any of it."""

from __future__ import annotations

from _signal import signal  # type: ignore[import]
from _thread import RLock  # type: ignore[attr-defined]
from os import execv, execve, getcwd, getpid
from sys import is_finalizing, setprofile, settrace
from types import BuiltinFunctionType, CodeType, FrameType, ModuleType

from sendlab_calls import Send, find_builtin_call, find_calls, running
from sendlab_frames import ABSENT, first_argument
from sendlab_hierarchy import Hierarchy, identity
from sendlab_journal import AFTER_EXEC, CUT_SHORT, IN_HANDLERS, IN_HOOKS, Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The calling code and the offset in it, the receiver's class, and the code or built-in called.
Key = tuple[int, int, int, object]

_OWN_FILES = __file__.removesuffix("recorder.py")
_MOST_SECONDS_WAITED = 5
_EXECS: tuple[object, ...] = (execv, execve)
_HOOK_SETTERS: tuple[object, ...] = (settrace, setprofile)


class Recorder:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.detach: Callable[[], None] = lambda: None
        self._hierarchy = Hierarchy(journal, self._forget)
        self._sends: dict[Key, list[Send]] = {}  # All that a call may be.
        self._keys: dict[str, set[Key]] = {}  # Of those, by selector.
        self._kept: dict[int, object] = {}  # So that no identity is used twice.
        self._lock = RLock()
        self._process = getpid()
        self._stopped = False
        try:
            self._folder = getcwd().rstrip("/") + "/"
        except OSError:
            self._folder = ""

    def entered(self, frame: FrameType, code: CodeType) -> None:
        receiver = first_argument(frame, code) if self._is_recording() else ABSENT
        if receiver is not ABSENT:
            self._observe(frame.f_back, receiver, identity(code), frame)

    def calls_builtin(self, caller: FrameType, function: BuiltinFunctionType) -> None:
        if not self._is_recording():
            return
        receiver = function.__self__
        if type(receiver) is not ModuleType or function.__module__ is None:
            self._observe(caller, receiver, function.__name__, function)
        elif function in _EXECS:
            self.journal.omissions[0] |= AFTER_EXEC
        elif function is signal:
            self.journal.omissions[0] |= IN_HANDLERS
        elif function in _HOOK_SETTERS:
            self.journal.omissions[0] |= IN_HOOKS

    def builtin_raised(self, function: object) -> None:
        if type(function) is BuiltinFunctionType and function in _EXECS and self._is_recording():
            self.journal.omissions[0] &= ~AFTER_EXEC

    def cut_short(self) -> None:
        if getpid() == self._process:
            self.journal.report(CUT_SHORT)

    def _is_recording(self) -> bool:
        """A forked child shares the journal, and runs Python before any handler could warn it."""
        if not self._stopped and getpid() != self._process:
            self._stopped = True
            self.journal.count_process()
            self.detach()
        return not self._stopped

    def _observe(
        self,
        caller: FrameType | None,
        receiver: object,
        called: object,
        callee: FrameType | BuiltinFunctionType,
    ) -> None:
        cls = type(receiver)
        # The complement keeps a class apart from its instances.
        side = ~identity(receiver) if issubclass(cls, type) else identity(cls)
        place = (identity(caller.f_code), caller.f_lasti) if caller else (0, 0)
        try:
            # A daemon thread may have died with the lock. And a finalizer or a signal handler that
            # runs inside the recorder may wait for this thread.
            if is_finalizing() or self._lock.acquire(True, _MOST_SECONDS_WAITED):
                self._write((*place, side, called), caller, receiver, callee)
            else:
                self._stopped = True
                self.journal.report(CUT_SHORT)
        finally:
            if self._lock._is_owned():
                self._lock.release()

    def _write(
        self,
        key: Key,
        caller: FrameType | None,
        receiver: object,
        callee: FrameType | BuiltinFunctionType,
    ) -> None:
        sends = self._sends.get(key)
        if sends == []:
            return
        send = running(sends, callee) if sends else None
        if not send:
            send = running(self._find(key, caller, receiver, callee), callee)
            if not send:
                return
        if send.step is None:
            site = self._site(caller)
            send.step = self.journal.add_step(send.tag, send.side, send.selector, send.body, site)
        else:
            self.journal.repeat(send.step)

    def _find(
        self,
        key: Key,
        caller: FrameType | None,
        receiver: object,
        callee: FrameType | BuiltinFunctionType,
    ) -> list[Send]:
        _need_room(10)
        if caller:
            self._kept[key[0]] = caller.f_code
        if isinstance(callee, FrameType):
            own = callee.f_code.co_filename.startswith(_OWN_FILES)
            self._kept[identity(callee.f_code)] = callee.f_code
            sends = [] if own else find_calls(self._hierarchy, receiver, callee)
        else:
            own = caller is not None and caller.f_code.co_filename.startswith(_OWN_FILES)
            sends = [] if own else find_builtin_call(self._hierarchy, callee)
        for send in sends:
            self._keys.setdefault(send.selector, set()).add(key)
        self._sends[key] = sends
        return sends

    def _forget(self, selector: str | None) -> None:
        if selector is None:
            self._sends.clear()
            self._keys.clear()
            return
        for key in self._keys.pop(selector, ()):
            self._sends.pop(key, None)

    def _site(self, caller: FrameType | None) -> str:
        if not caller or caller.f_code.co_filename.startswith(_OWN_FILES):
            return "<interpreter>"
        code = caller.f_code
        parts = (str(caller.f_lasti), code.co_name, code.co_filename.removeprefix(self._folder))
        return ";".join(part.replace(";", ",") for part in parts) + f":{caller.f_lineno or 0}"


def _need_room(frames: int) -> None:
    """Meets the limit of recursion now, and not when a class is half written."""
    if frames:
        _need_room(frames - 1)
