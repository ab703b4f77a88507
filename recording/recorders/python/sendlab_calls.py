"""Works out which send a call was. Python reports the code that runs, not the attribute read."""

from __future__ import annotations

from types import (
    BuiltinFunctionType,
    ClassMethodDescriptorType,
    CodeType,
    FrameType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
)

from sendlab_frames import ABSENT, last_read, variable
from sendlab_hierarchy import (
    CLASS_SIDE,
    INSTANCE_SIDE,
    Hierarchy,
    Link,
    attributes_of,
    bases_of,
    body_of,
    identity,
)
from sendlab_journal import SEND, SUPER


class Send:
    """The send at `chain` that reaches the method which `owner` has for `key`."""

    def __init__(self, chain: Link, owner: Link, key: tuple[int, str]) -> None:
        side, self.selector = key
        self.method = owner.table.methods[key]
        self.body = body_of(self.method)
        self.step: int | None = None  # Once it is in the journal.
        self.tag, self.side = SEND, chain.number + side
        # A method that another hides is reached by super() or by naming its class.
        for link in chain.upwards[: chain.upwards.index(owner)]:
            if key in link.table.methods:
                self.tag, self.side = SUPER, link.upwards[1].number + side


def _searches(hierarchy: Hierarchy, receiver: object) -> list[tuple[Link, int]]:
    found = [(hierarchy.chain(type(receiver)), INSTANCE_SIDE)]
    if issubclass(type(receiver), type):
        found.insert(0, (hierarchy.chain(receiver), CLASS_SIDE))  # type: ignore[arg-type]
    return found


def _has_closure(function: FunctionType, values: list[object]) -> bool:
    for cell, value in zip(function.__closure__ or (), values):
        try:
            if cell.cell_contents is not value:
                return False
        except ValueError:
            if value is not ABSENT:
                return False
    return True


def _defaults_held(function: FunctionType, frame: FrameType) -> int:
    code = frame.f_code
    names = reversed(code.co_varnames[: code.co_argcount])
    defaults = dict(zip(names, reversed(function.__defaults__ or ())))
    defaults.update(function.__kwdefaults__ or {})
    return sum(variable(frame, name) is value for name, value in defaults.items())


def running(sends: list[Send], callee: FrameType | BuiltinFunctionType) -> Send | None:
    """Tells apart the functions that share their code, as a decorator's wrappers do."""
    if not sends or not isinstance(callee, FrameType):
        return sends[0] if sends else None
    names = callee.f_code.co_freevars
    if len(sends) == 1 and not names:
        return sends[0]
    values = [variable(callee, name) for name in names]
    found = [
        (send, send.method)
        for send in sends
        if type(send.method) is FunctionType and _has_closure(send.method, values)
    ]
    if len(found) > 1:
        held = [_defaults_held(function, callee) for _, function in found]
        return found[held.index(max(held))][0]
    return found[0][0] if found else None


def _own_attributes(receiver: object) -> list[tuple[object, object]]:
    """A class may define __dict__ as anything, and only the interpreter's own is safe to read."""
    for base in bases_of(type(receiver)):
        getter = attributes_of(base).get("__dict__")
        if type(getter) is GetSetDescriptorType or type(getter) is MemberDescriptorType:
            try:
                return list(dict.items(getter.__get__(receiver, type(receiver))))
            except (AttributeError, TypeError):
                break
    return []


def _own_method(receiver: object, code: CodeType) -> tuple[str, FunctionType] | None:
    for name, value in _own_attributes(receiver):
        if type(name) is str and type(value) is MethodType and value.__self__ is receiver:
            function = value.__func__
            if type(function) is FunctionType and function.__code__ is code:
                return name, function
    return None


def find_calls(hierarchy: Hierarchy, receiver: object, frame: FrameType) -> list[Send]:
    """The methods of its first argument that have the code which has just been entered."""
    searches = _searches(hierarchy, receiver)
    sends = [
        Send(chain, link, key)
        for chain, side in searches
        for link in chain.upwards
        for key in link.table.by_body.get(identity(frame.f_code), ())
        if key[0] == side
    ]
    names = {send.selector for send in sends}
    if len(names) > 1 and frame.f_back:
        # Only the caller's code can tell one function's names apart.
        named = last_read(frame.f_back, names)
        sends.sort(key=lambda send: send.selector != named)
    if sends:
        return sends
    own = _own_method(receiver, frame.f_code)
    if not own:
        return []
    shape = hierarchy.with_own_method(searches[-1][0], *own)
    send = Send(shape, shape, (INSTANCE_SIDE, own[0]))
    send.method = own[1]
    return [send]


def find_builtin_call(hierarchy: Hierarchy, function: BuiltinFunctionType) -> list[Send]:
    """Empty if it is no method."""
    receiver = function.__self__
    for chain, side in _searches(hierarchy, receiver):
        key = (side, function.__name__)
        binding = (None, receiver) if side == CLASS_SIDE else (receiver, type(receiver))
        for link in chain.upwards:
            method = link.table.methods.get(key)
            # Only the interpreter's own descriptors can be bound without running the program.
            if type(method) is MethodDescriptorType or type(method) is ClassMethodDescriptorType:
                try:
                    if getattr(method, "__get__")(*binding) == function:
                        return [Send(chain, link, key)]
                except TypeError:
                    continue
    return []
