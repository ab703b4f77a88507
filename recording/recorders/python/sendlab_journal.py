"""The writing end of the journal, whose layout is in recording/recorders/journal_format.h."""

from __future__ import annotations

import fcntl
import mmap
import struct

SELECTOR, CLASS, METHOD, SEND, SUPER = range(0x7FFFFF00, 0x7FFFFF05)
FULL, NO_MEMORY, CUT_SHORT = 1, 2, 3

# Places in the journal, counted in words. The length never needs its upper word.
_TROUBLE, _LENGTH, _HEADER = 1, 2, 4
_MOST_NAME_BYTES = 300


class Journal:
    """Nothing is buffered, so the journal is whole however the program ends."""

    def __init__(self, path: str, memory: mmap.mmap) -> None:
        self.path = path
        self._words = memoryview(memory).cast("I")
        self._steps = 0
        self._selectors: dict[str, int] = {}

    def add_class(self, number: int, superclass: int, name: str) -> None:
        """A class's number is even, and the next stands for its class side."""
        self._write(CLASS, (number, 0, 0, number + 1, superclass), name)

    def add_method(self, side: int, selector: str, body: int) -> None:
        self._write(METHOD, (side, self._key(selector), body, 0, 0), "")

    def add_step(self, tag: int, side: int, selector: str, body: int, site: str) -> int:
        """Writes a send, and returns the step with which to repeat it."""
        self._write(tag, (side, self._key(selector), body, 0, 0), site)
        self._steps += 1
        return self._steps - 1

    def repeat(self, step: int) -> None:
        words = self._words
        try:
            words[_HEADER + words[_LENGTH]] = step
            words[_LENGTH] += 1
        except IndexError:
            self.report(FULL)

    def report(self, trouble: int) -> None:
        self._words[_TROUBLE] = self._words[_TROUBLE] or trouble

    def _key(self, selector: str) -> int:
        if selector not in self._selectors:
            self._selectors[selector] = len(self._selectors) + 1
            self._write(SELECTOR, (0, len(self._selectors), 0, 0, 0), selector)
        return self._selectors[selector]

    def _write(self, tag: int, fields: tuple[int, ...], text: str) -> None:
        name = text.encode("utf-8", "backslashreplace").replace(b"\0", b"?")
        if len(name) > _MOST_NAME_BYTES:
            half = _MOST_NAME_BYTES // 2
            name = name[:half] + b"..." + name[-half:]
        count = len(name) // 4 + 1
        record = memoryview(struct.pack(f"<2I5Q{4 * count}s", tag, count, *fields, name)).cast("I")
        start = _HEADER + self._words[_LENGTH]
        end = start + len(record)
        if end > len(self._words):
            self.report(FULL)
            return
        self._words[start:end] = record
        self._words[_LENGTH] += len(record)


def claim(path: str) -> Journal | None:
    """Counts this process. Only the first gets the journal."""
    try:
        with open(path, "r+b", buffering=0) as file:
            fcntl.lockf(file, fcntl.LOCK_EX)
            (earlier,) = struct.unpack("<I", file.read(4))
            file.seek(0)
            file.write(struct.pack("<I", earlier + 1))
            try:
                return None if earlier else Journal(path, mmap.mmap(file.fileno(), 0))
            except OSError:
                file.write(struct.pack("<I", NO_MEMORY))
                return None
    except OSError:
        return None
