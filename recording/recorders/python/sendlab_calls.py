"""Works out which send a call was. Python reports the code that runs, not the attribute read."""

from __future__ import annotations

from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType

from sendlab_hierarchy import CLASS_SIDE, INSTANCE_SIDE, Hierarchy, Link, body_of
from sendlab_journal import SEND, SUPER


class Send:
    """The send at `chain` that reaches the method which `owner` has for `key`."""

    def __init__(self, chain: Link, owner: Link, key: tuple[int, str]) -> None:
        side, self.selector = key
        self.method = owner.table.methods[key]
        self.body = body_of(self.method)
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


def _is_running(function: object, frame: FrameType) -> bool:
    """Tells apart the functions that share their code, as a decorator's wrappers do."""
    assert isinstance(function, FunctionType)
    cells = zip(frame.f_code.co_freevars, function.__closure__ or ())
    try:
        return all(frame.f_locals.get(name) is cell.cell_contents for name, cell in cells)
    except ValueError:
        return False


def _own_method(receiver: object, code: CodeType) -> tuple[str, FunctionType] | None:
    try:
        attributes = list(object.__getattribute__(receiver, "__dict__").items())
    except Exception:  # A class may define __dict__ as anything.
        return None
    for name, value in attributes:
        if type(value) is MethodType and value.__self__ is receiver:
            function = value.__func__
            if type(function) is FunctionType and function.__code__ is code:
                return str(name), function
    return None


def find_call(hierarchy: Hierarchy, receiver: object, frame: FrameType) -> Send | None:
    """None if the function that has just been entered is no method of its first argument."""
    searches = _searches(hierarchy, receiver)
    sends = [
        Send(chain, link, key)
        for chain, side in searches
        for link in chain.upwards
        for key in link.table.by_body.get(id(frame.f_code), ())
        if key[0] == side
    ]
    if sends:
        named = frame.f_back.f_code.co_names if frame.f_back else ()
        return max(
            sends, key=lambda send: (_is_running(send.method, frame), send.selector in named)
        )
    own = _own_method(receiver, frame.f_code)
    if not own:
        return None
    shape = hierarchy.with_own_method(searches[-1][0], *own)
    return Send(shape, shape, (INSTANCE_SIDE, own[0]))


def find_builtin_call(hierarchy: Hierarchy, function: BuiltinFunctionType) -> Send | None:
    """None if it is a module's function and not a method."""
    receiver = function.__self__
    for chain, side in _searches(hierarchy, receiver):
        key = (side, function.__name__)
        binding = (None, receiver) if side == CLASS_SIDE else (receiver, type(receiver))
        for link in chain.upwards:
            method = link.table.methods.get(key)
            # Only the interpreter's own descriptors can be bound without running the program.
            if type(method).__name__.endswith("method_descriptor"):
                try:
                    if getattr(method, "__get__")(*binding) == function:
                        return Send(chain, link, key)
                except TypeError:
                    continue
    return None
