"""Reads a frame without changing what the program does.

Before 3.13, `f_locals` is a copy that keeps its values alive. Before 3.12, the interpreter also
writes the copy back when a profiler returns, which would undo what another thread has stored in a
closure meanwhile.
"""

from __future__ import annotations

import sys
from _operator import attrgetter
from opcode import opmap
from types import CodeType, FrameType

ABSENT = object()

_VARARGS = 0x04
_RESUME = opmap.get("RESUME")
_READS_ATTRIBUTE = (opmap["LOAD_ATTR"], opmap.get("LOAD_METHOD"))
_EXTENDED_ARG = opmap["EXTENDED_ARG"]
_FLAG_BITS = int(sys.version_info >= (3, 12))  # Below the name's index, in LOAD_ATTR's argument.
RESUMABLE = 0x20 | 0x80 | 0x200  # A generator, a coroutine or an asynchronous generator.

_write_back = None
if sys.version_info[:2] == (3, 11):
    try:
        from ctypes import py_object, pythonapi

        _write_back = pythonapi["PyFrame_LocalsToFast"]
    except ImportError:
        pass

_KEEPS_COPY = sys.version_info < (3, 12) and not _write_back
_DROPS_COPY = sys.version_info < (3, 13) and not _KEEPS_COPY


class Refresher:
    """Brings the copy up to date as it is freed, which is as the profiler returns. That runs no
    Python code, so no other thread can come between it and the interpreter's write."""

    __slots__ = ("frame",)
    frame: FrameType
    __del__ = property(attrgetter("frame.f_locals.__len__"))


def guard(frame: FrameType, code: CodeType) -> Refresher | None:
    """A profiler holds this in a variable until it returns."""
    if not _KEEPS_COPY or not (code.co_freevars or code.co_cellvars):
        return None
    refresher = Refresher()
    refresher.frame = frame
    return refresher


def variable(frame: FrameType, name: str) -> object:
    """Only for a function that has just been entered."""
    # This meets the limit of recursion first, if the call that takes it would.
    argument = py_object(frame) if _write_back else None
    variables = frame.f_locals
    try:
        return variables.get(name, ABSENT)
    finally:
        if _DROPS_COPY:
            try:
                variables.clear()
            finally:
                # This writes nothing, and leaves the interpreter nothing to write.
                if _write_back:
                    _write_back(argument, 0)


def first_argument(frame: FrameType, code: CodeType) -> object:
    if code.co_argcount:
        return variable(frame, code.co_varnames[0])
    if code.co_flags & _VARARGS:
        rest = variable(frame, code.co_varnames[code.co_kwonlyargcount])
        if type(rest) is tuple and rest:
            return rest[0]
    return ABSENT


def has_just_begun(frame: FrameType, code: CodeType) -> bool:
    """A profiler is told of a generator's frame each time that it goes on, too."""
    offset, instructions = frame.f_lasti, code.co_code
    return offset < 0 or (instructions[offset] == _RESUME and instructions[offset + 1] == 0)


def last_read(frame: FrameType, names: set[str]) -> str | None:
    """Which of these attributes the frame's code reads last before its present instruction."""
    code = frame.f_code
    instructions = code.co_code
    for offset in range(frame.f_lasti, 0, -2):
        if instructions[offset] in _READS_ATTRIBUTE:
            upper = instructions[offset - 1] if instructions[offset - 2] == _EXTENDED_ARG else 0
            name = code.co_names[(upper << 8 | instructions[offset + 1]) >> _FLAG_BITS]
            if name in names:
                return name
    return None
