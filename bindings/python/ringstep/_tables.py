"""Tables of networks."""

from collections.abc import Iterable
from os import PathLike
from typing import IO

from . import _core
from ._circulant import AboutNetwork, Circulant
from ._result import Result

Columns = str | Iterable[str | int] | None


class Finding(AboutNetwork):
    """A published figure that is wrong."""

    file: str
    line: int
    figure: str
    published: str
    computed: int | float | None


class Check(Result):
    """What a check found. `compared` counts the figures, and `unreadable` has a message each."""

    files: int
    rows: int
    compared: int
    unreadable: list[str]

    @property
    def findings(self) -> list[Finding]:
        """Every wrong figure, in the order of the input."""
        return [Finding(record) for record in self._record["findings"]]


def _listed(columns: Columns) -> str | None:
    return columns if columns is None or isinstance(columns, str) else ",".join(map(str, columns))


def read(
    table: str | PathLike[str] | IO[str] | IO[bytes],
    *,
    directed: bool = False,
    ring: bool = False,
    columns: Columns = None,
) -> list[Circulant]:
    """The networks in a file, in any layout that the command line reads.

    >>> import io
    >>> ringstep.read(io.StringIO("nodes;g1;g2\\n64;1;14\\n"))
    [Circulant(64, [1, 14])]
    """
    contents: str | bytes
    if hasattr(table, "read"):
        contents = table.read()
    else:
        with open(table, "rb") as file:
            contents = file.read()
    data = contents.encode() if isinstance(contents, str) else contents
    networks = _core.read(data, directed, ring, _listed(columns))
    return [Circulant(*network.parts()) for network in networks]


def check(
    *paths: str | PathLike[str],
    directed: bool = False,
    ring: bool = False,
    columns: Columns = None,
    threads: int | None = None,
) -> Check:
    """Compares the figures in files and folders of published tables with computed ones."""
    return Check(_core.check(paths, directed, ring, _listed(columns), threads))
