"""Tells a recorder of calls through `sys.monitoring`, in Python 3.12 and later. That covers every
thread, and leaves the program its own profiler and tracer."""

from __future__ import annotations

import sys
from sys import _getframe
from types import BuiltinFunctionType, CodeType, MethodDescriptorType

from sendlab_journal import NEAR_STACK_LIMIT
from sendlab_recorder import Recorder

monitoring = getattr(sys, "monitoring")

# Those that Python reserves for no kind of tool come first.
_TOOLS = (4, 3, 5, 0, 1, 2)
_USE_TOOL, _MISSING = monitoring.use_tool_id, monitoring.MISSING


class Monitor:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        recorder.detach = self.stop
        self._omissions = recorder.journal.omissions
        self._tool: int | None = None
        self._callbacks = {
            monitoring.events.PY_START: self._started,
            monitoring.events.CALL: self._called,
            monitoring.events.C_RAISE: self._raised,
        }

    def start(self) -> None:
        """Takes a tool's number that is free, and gives up any that it has."""
        tool = next((tool for tool in _TOOLS if monitoring.get_tool(tool) is None), None)
        self.stop()
        if tool is None:
            self._recorder.cut_short()
            return
        self._tool = tool
        _USE_TOOL(tool, "sendlab")
        for event, callback in self._callbacks.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, monitoring.events.PY_START | monitoring.events.CALL)

    def stop(self) -> None:
        if self._tool is not None:
            monitoring.set_events(self._tool, 0)
            for event in self._callbacks:
                monitoring.register_callback(self._tool, event, None)
            monitoring.free_tool_id(self._tool)
            self._tool = None

    def _started(self, code: CodeType, _offset: int) -> None:
        try:
            self._recorder.entered(_getframe(1), code)
        except RecursionError:
            self._omissions[0] |= NEAR_STACK_LIMIT

    def _called(self, _code: CodeType, _offset: int, function: object, first: object) -> None:
        try:
            if type(function) is MethodDescriptorType and first is not _MISSING:
                if first is None or not type.__subclasscheck__(function.__objclass__, type(first)):
                    return
                function = function.__get__(first, type(first))
            if function is _USE_TOOL and type(first) is int and first == self._tool:
                self.start()
            elif issubclass(type(function), BuiltinFunctionType):
                self._recorder.calls_builtin(_getframe(1), function)  # type: ignore[arg-type]
        except RecursionError:
            self._omissions[0] |= NEAR_STACK_LIMIT

    def _raised(self, _code: CodeType, _offset: int, function: object, _first: object) -> None:
        try:
            self._recorder.builtin_raised(function)
        except RecursionError:
            pass
