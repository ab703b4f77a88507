"""Writes classes as chains in their method resolution order, and keeps them up to date.

A class has a link for each different chain above it. One whose bases change, or that loses a
method, gets new links. Classes are known by identity, since hashing may run the program's code.
"""

from __future__ import annotations

from types import ClassMethodDescriptorType, FunctionType, MethodDescriptorType

from sendlab_journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

INSTANCE_SIDE, CLASS_SIDE = 0, 1

# From a side and a selector to a function or a built-in method's descriptor.
Methods = dict[tuple[int, str], object]

# As good as `id`, which calls every audit hook.
identity: Callable[[object], int] = object.__hash__

# A metaclass may override how attributes are read.
bases_of: Callable[[type], tuple[type, ...]] = vars(type)["__mro__"].__get__
attributes_of: Callable[[type], Mapping[str, object]] = vars(type)["__dict__"].__get__
_name_of: Callable[[type], str] = vars(type)["__qualname__"].__get__


def _methods_in(name: str, value: object) -> Iterator[tuple[tuple[int, str], object]]:
    kind = type(value)
    if kind is FunctionType or kind is MethodDescriptorType:
        yield (INSTANCE_SIDE, name), value
    elif kind is ClassMethodDescriptorType:
        yield (CLASS_SIDE, name), value
    elif kind is classmethod or (kind is staticmethod and name == "__new__"):
        yield (CLASS_SIDE, name), getattr(value, "__func__")
    elif kind is property:
        for selector, accessor in (name, "fget"), (name + "=", "fset"):
            if getattr(value, accessor) is not None:
                yield (INSTANCE_SIDE, selector), getattr(value, accessor)


def body_of(method: object) -> int:
    """Functions that share their code share a body."""
    return identity(method.__code__ if type(method) is FunctionType else method)


class Table:
    """The methods that a class itself has, and its links by the link above each."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.methods: Methods = {}
        self.by_body: dict[int, list[tuple[int, str]]] = {}
        self.links: dict[Link | None, Link] = {}
        self.attribute_ids: list[int] = []

    def fill(self, methods: Methods) -> None:
        by_body: dict[int, list[tuple[int, str]]] = {}
        for key, method in methods.items():
            by_body.setdefault(body_of(method), []).append(key)
        self.methods, self.by_body = methods, by_body


class Link:
    """A class at one place in a chain: a class of the trace."""

    def __init__(self, number: int, table: Table, parent: Link | None) -> None:
        self.number = number
        self.table = table
        self.upwards: list[Link] = [self, *(parent.upwards if parent else ())]


class Hierarchy:
    def __init__(self, journal: Journal, forget: Callable[[str | None], None]) -> None:
        """`forget` is told each selector whose sends may now go elsewhere, or None for all."""
        self._journal = journal
        self._forget = forget
        self._tables: dict[int, Table] = {}
        self._shapes: dict[tuple[str, int], Table] = {}
        self._kept: list[object] = []  # So that no identity is used twice.

    def chain(self, cls: type) -> Link:
        """Where a search starts for this class, after writing whatever has changed."""
        link = None
        for base in reversed(bases_of(cls) or (cls,)):
            link = self._link(self._current_table(base), link)
        assert link
        return link

    def with_own_method(self, chain: Link, selector: str, function: FunctionType) -> Link:
        """The class of those instances that hold this function as a method of their own."""
        key = (selector, body_of(function))
        if key not in self._shapes:
            self._shapes[key] = Table(f"<own:{selector}>")
            self._shapes[key].fill({(INSTANCE_SIDE, selector): function})
        return self._link(self._shapes[key], chain)

    def _current_table(self, cls: type) -> Table:
        attributes = attributes_of(cls)
        table = self._tables.get(identity(cls))
        if not table:
            table = self._tables[identity(cls)] = Table(f"{_module_of(attributes)}{_name_of(cls)}")
            self._kept.append(cls)
        ids = list(map(identity, attributes.values()))
        if ids != table.attribute_ids:
            named = [item for item in list(attributes.items()) if type(item[0]) is str]
            self._update(table, dict(entry for item in named for entry in _methods_in(*item)))
            table.attribute_ids = ids
        return table

    def _update(self, table: Table, methods: Methods) -> None:
        before = table.methods
        if before.keys() - methods.keys():
            table.links.clear()
            self._forget(None)
        for (side, selector), method in methods.items():
            if before.get((side, selector)) is not method:
                self._kept.append(method)
                for link in table.links.values():
                    self._journal.add_method(link.number + side, selector, body_of(method))
                    self._forget(selector)
        # Last, so that work which a signal's exception interrupts is done again.
        table.fill(methods)

    def _link(self, table: Table, parent: Link | None) -> Link:
        if parent not in table.links:
            number = self._journal.add_class(parent.number if parent else 0, table.name)
            for (side, selector), method in table.methods.items():
                self._journal.add_method(number + side, selector, body_of(method))
            table.links[parent] = Link(number, table, parent)
        return table.links[parent]


def _module_of(attributes: Mapping[str, object]) -> str:
    module = attributes.get("__module__")
    return f"{module}." if type(module) is str and module != "__main__" else ""
