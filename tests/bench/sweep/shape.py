"""A shape is a kind of input that can be made in any size, with the commands to time on it."""
import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

SYNTAXES = ("ent", "json", "xml")


@dataclass
class Run:
    """The program's arguments, in the input's folder, and the exit code that it must give."""
    arguments: str
    status: int = 0


# Fills an empty folder with an input of the given size.
Maker = Callable[[Path, int], Iterable[str | Run]]


@dataclass
class Shape:
    name: str
    usual: int
    make: Maker


SHAPES: list[Shape] = []


def shape(name: str, usual: int, variants: Sequence[str] = ()) -> Callable[[Callable], Callable]:
    """With variants, there is a shape for each, and the maker takes it as a third argument."""
    def add(make: Callable) -> Callable:
        SHAPES.extend([Shape(f"{name}, {variant}", usual, lambda folder, count, variant=variant: make(folder, count, variant))
                       for variant in variants] or [Shape(name, usual, make)])
        return make
    return add


def word(number: int) -> str:
    """Twelve letters, far from those of any other number."""
    return "".join(chr(97 + byte % 26) for byte in hashlib.md5(b"%d" % number).digest()[:12])


def slip(name: str) -> str:
    return name[:-4] + name[-3:]


def in_hundreds(count: int) -> Iterable[range]:
    return (range(first, min(first + 100, count)) for first in range(0, count, 100))
