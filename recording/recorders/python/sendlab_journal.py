"""The writing end of the journal, whose layout is in recording/recorders/journal_format.h."""

from __future__ import annotations

import fcntl
import mmap
import os
import sys
from struct import pack, unpack

SELECTOR, CLASS, METHOD, SEND, SUPER, _, EXEC = range(0x7FFFFF00, 0x7FFFFF07)
FULL, NO_MEMORY, CUT_SHORT = 1, 2, 3
AFTER_EXEC, IN_HANDLERS, IN_HOOKS, NEAR_STACK_LIMIT = 1 << 0, 1 << 1, 1 << 2, 1 << 6

# Places in the journal, counted in words.
_PROCESSES, _TROUBLE, _LENGTH, _HEADER = 0, 1, 2, 4
_HEADER_LAYOUT = "<IHHII"


class Journal:
    """Nothing is buffered, so the journal is whole however the program ends."""

    def __init__(self, memory: mmap.mmap) -> None:
        self._words = memoryview(memory).cast("I")
        halves = self._words[_TROUBLE:_LENGTH].cast("B").cast("H")
        # Open to others, who must be able to set a bit where there is no room for a call.
        self._trouble, self.omissions = halves[:1], halves[1:]
        self._classes = 0
        self._steps: dict[tuple[int, int, str, int, str], int] = {}
        self._step_count = 0
        self._selectors: dict[str, int] = {}
        self._selector_count = 0
        if self._words[_LENGTH]:
            self._write(EXEC, (0, 0, 0, 0, 0), "")

    def count_process(self) -> None:
        self._words[_PROCESSES] += 1

    def add_class(self, superclass: int, name: str) -> int:
        """Returns its number, which is even. The next stands for its class side."""
        self._classes += 2
        self._write(CLASS, (self._classes, 0, 0, self._classes + 1, superclass), name)
        return self._classes

    def add_method(self, side: int, selector: str, body: int) -> None:
        self._write(METHOD, (side, self._key(selector), body, 0, 0), "")

    def add_step(self, tag: int, side: int, selector: str, body: int, site: str) -> int:
        """Writes a send, and returns the step with which to repeat it."""
        step = (tag, side, selector, body, site)
        if step in self._steps:
            self.repeat(self._steps[step])
        else:
            self._write(tag, (side, self._key(selector), body, 0, 0), site)
            self._steps[step] = self._step_count - 1
        return self._steps[step]

    def repeat(self, step: int) -> None:
        words = self._words
        try:
            words[_HEADER + words[_LENGTH]] = step
            words[_LENGTH] += 1
        except IndexError:
            self.report(FULL)

    def report(self, trouble: int) -> None:
        if self._trouble[0] in (0, CUT_SHORT):
            self._trouble[0] = trouble

    def _key(self, selector: str) -> int:
        if selector not in self._selectors:
            self._selector_count += 1
            self._write(SELECTOR, (0, self._selector_count, 0, 0, 0), selector)
            self._selectors[selector] = self._selector_count
        return self._selectors[selector]

    def _write(self, tag: int, fields: tuple[int, ...], text: str) -> None:
        name = text.encode("utf-8", "backslashreplace").replace(b"\0", b"?")
        count = len(name) // 4 + 1
        record = memoryview(pack(f"<2I5Q{4 * count}s", tag, count, *fields, name)).cast("I")
        start = _HEADER + self._words[_LENGTH]
        end = start + len(record)
        if end > len(self._words):
            self.report(FULL)
            return
        self._words[start:end] = record
        # No call comes between these, at which a signal's exception could part them.
        self._step_count += tag == SEND or tag == SUPER
        self._words[_LENGTH] = end - _HEADER


def _map(descriptor: int) -> mmap.mmap:
    """Holds no descriptor, for the program would see it, or close it and use its number."""
    if sys.version_info >= (3, 13):
        return mmap.mmap(descriptor, 0, trackfd=False)
    copy = os.dup(descriptor)
    os.close(copy)
    memory = mmap.mmap(descriptor, 0)
    os.close(copy)
    # It would close that number again if it were freed. A cycle through code is never collected.
    cycle: list[object] = [memory]
    cycle.append(_map.__code__.replace(co_consts=(cycle,)))
    return memory


def claim(path: str) -> Journal | None:
    """The journal is the first process's, and that of each program which it becomes by exec. Any
    other process is only counted, and so is a second interpreter in the first."""
    try:
        with open(path, "r+b", buffering=0) as file:
            fcntl.lockf(file, fcntl.LOCK_EX)
            processes, trouble, omissions, length, owner = unpack(_HEADER_LAYOUT, file.read(16))
            file.seek(0)
            if processes and not (owner == os.getpid() and omissions & AFTER_EXEC):
                file.write(pack("<I", processes + 1))
                return None
            header = (processes or 1, trouble, omissions & ~AFTER_EXEC, length, os.getpid())
            file.write(pack(_HEADER_LAYOUT, *header))
            try:
                return Journal(_map(file.fileno()))
            except OSError:
                os.pwrite(file.fileno(), pack("<H", NO_MEMORY), 4 * _TROUBLE)
                return None
    except OSError:
        return None
