"""One network, and the results that are about one."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core
from ._result import Explanation, Result, Svg

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Format = Literal[
    "edges",
    "graphml",
    "dot",
    "booksim",
    "next-hop",
    "routes",
    "booksim-routing",
    "verilog",
    "cables",
    "booksim-config",
]

# Above this, the picture of three or more steps is too slow to draw unasked.
_MOST_SHOWN_NODES = 10**8

# A step takes about 100 bytes in the lists of Python and of the library, so these take 1 GB.
_MOST_STEPS = 10**7


def _listed_steps(steps: Iterable[int]) -> list[int]:
    """The steps as a list. Too many are refused before they can use up the memory."""
    too_many = ValueError("steps has too many entries: the limit is 10^7")
    if isinstance(steps, range) and steps[_MOST_STEPS:]:
        raise too_many
    listed = list(islice(steps, _MOST_STEPS + 1))
    if len(listed) > _MOST_STEPS:
        raise too_many
    return listed


class AboutNetwork(Result):
    """A result whose explanation and picture are those of its network, unless it has its own."""

    n: int
    steps: list[int]
    directed: bool

    @property
    def network(self) -> Circulant:
        """The network that it is about."""
        return Circulant(self.n, self.steps, self.directed)

    def _answer(self) -> _core.Answer:
        return self.network._native.stats()


class Stats(AboutNetwork):
    """The distances in a network. They are None if it is disconnected."""

    connected: bool
    degree: int
    diameter: int | None
    distance_sum: int | None
    mean_distance: float | None
    lower_bound: int


class Assessment(Stats):
    """A designer's figures. `compare` and `moore_bound` are there if a comparison was asked for."""

    link_load: int | None
    link_load_bound: int | None
    bisection_at_least: int
    bisection_at_most: int
    diameter_after_link_failure: int | None
    diameter_after_node_failure: int | None
    longest_step: int
    shortest_steps: list[int]
    multiplier: int
    spectral_gap: float
    compare: list[dict[str, Any]]
    moore_bound: dict[str, Any] | None

    def _answer(self) -> _core.Answer:
        return self.network._native.assess("compare" in self._record)


class Placement(AboutNetwork):
    """A tile for each node. `compare` has the mesh and the folded torus on the same grid."""

    grid: list[int]
    seed: int
    longest_wire: int
    longest_wire_at_least: int
    total_wire: int
    mean_wire: float
    compare: list[dict[str, Any]]
    tiles: list[list[int]]

    def __getstate__(self) -> dict[str, Any]:
        return {"_record": self._record, "_question": self._question}

    def _answer(self) -> _core.Answer:
        found: _core.Answer | None = vars(self).get("_found")
        if found is not None:
            return found
        # A pickle loses the native answer. The seed gives it again, unless it was timed.
        found = self.network._native.place((self.grid[0], self.grid[1]), self.seed, None)
        if found.record() != self._record:
            raise ValueError("a timed placement cannot be explained or drawn after pickling")
        return found


class Route(AboutNetwork):
    """A signed count for each step. A balanced route also has `path` and `channels`."""

    from_: int
    to: int
    hops: int
    counts: list[int]
    path: list[int]
    channels: list[int]

    def _answer(self) -> _core.Answer:
        return self.network._native.router("path" in self._record).route(self.from_, self.to)


class Circulant:
    """The network in which node v links to v + s for each step s, and unless directed to v - s.

    >>> network = ringstep.Circulant(64, [1, 14])
    >>> network == ringstep.Circulant.parse("C(64;1,14)")
    True
    >>> network.stats().distance_sum, int(network.distances().sum())
    (238, 238)
    """

    __slots__ = ("_native", "_routers")

    def __init__(self, n: int, steps: Iterable[int], directed: bool = False) -> None:
        self._native = _core.Network(n, _listed_steps(steps), directed)
        self._routers: dict[bool, _core.Router] = {}

    @classmethod
    def parse(cls, text: str, directed: bool = False) -> Circulant:
        """Reads a signature, in any spelling that the command line takes."""
        return cls(*_core.Network.parse(text, directed).parts())

    @property
    def n(self) -> int:
        """The number of nodes."""
        return self._native.n()

    @property
    def steps(self) -> list[int]:
        """The steps, as they were given. A negative one has become its remainder modulo n."""
        return self._native.parts()[1]

    @property
    def directed(self) -> bool:
        """Whether the links go one way only."""
        return self._native.is_directed()

    @property
    def degree(self) -> int:
        """The number of other nodes one hop on from any node."""
        return self._native.degree()

    def stats(self) -> Stats:
        """Connectivity, degree, diameter and mean distance."""
        return Stats(self._native.stats().record())

    def assess(self, *, compare: bool = False) -> Assessment:
        """Link load, bisection, failures, the longest step and the spectral gap.

        `compare` adds the mesh, the torus, the hypercube and the Moore bound.

        >>> ringstep.Circulant(256, [1, 92]).assess().shortest_steps
        [11, 12]
        """
        return Assessment(self._native.assess(compare).record())

    def place(
        self, grid: tuple[int, int], *, seed: int = 0, time_limit: float | None = None
    ) -> Placement:
        """Puts each node on a tile of a grid of (rows, columns), with short wires.

        >>> ringstep.Circulant(16, [1, 4]).place((4, 4)).longest_wire
        2
        """
        rows, columns = grid
        found = self._native.place((rows, columns), seed, time_limit)
        placement = Placement(found.record())
        vars(placement)["_found"] = found
        return placement

    def route(self, from_: int, to: int, *, balanced: bool = False) -> Route:
        """A shortest route. The network keeps any table that the first one needs.

        >>> ringstep.Circulant(64, [1, 14]).route(0, 27, balanced=True).path
        [0, 63, 13, 27]
        """
        if balanced not in self._routers:
            self._routers[balanced] = self._native.router(balanced)
        return Route(self._routers[balanced].route(from_, to).record())

    def lattice(self) -> list[list[int]]:
        """A reduced basis of the hop counts that lead back to node 0, for up to 32 steps.

        There are as many rows as `steps`, and each has a signed count for every step, in that
        order. The basis is LLL-reduced with delta = 99/100, in exact integers, and the first
        nonzero count of each row is positive. The direction makes no difference.

        >>> ringstep.Circulant(25, [1, 7]).lattice()
        [[4, 3], [3, -4]]
        """
        return self._native.lattice()

    def canonical(self) -> Circulant:
        """The same network, with the least steps that multiplying them all by a unit gives.

        The steps are distinct and sorted, and unless directed at most n/2. Networks with the same
        canonical form are isomorphic, but the converse can fail.

        Up to 16 distinct steps have no limit. For k above that, k * k * g is at most 10^6, where g
        is the least gcd(step, n) divided by the gcd of n and all the steps.

        >>> ringstep.Circulant(25, [3, 4]).canonical()
        Circulant(25, [1, 7])
        """
        return type(self)(*self._native.canonical().parts())

    def distances(self) -> NDArray[np.int64]:
        """The distance from node 0 to each node, or -1 for one that is out of reach."""
        from ._arrays import integers

        return integers(self._native.distances())

    def links(self) -> NDArray[np.int64]:
        """A row of two nodes for each link. A two-way link stands once."""
        from ._arrays import integers

        return integers(self._native.links()).reshape(-1, 2)

    @overload
    def export(
        self,
        format: Format,
        out: None = None,
        *,
        force: bool = False,
        grid: tuple[int, int] | None = None,
        seed: int | None = None,
    ) -> str: ...
    @overload
    def export(
        self,
        format: Format,
        out: str | os.PathLike[str],
        *,
        force: bool = False,
        grid: tuple[int, int] | None = None,
        seed: int | None = None,
    ) -> None: ...
    def export(
        self,
        format: Format,
        out: str | os.PathLike[str] | None = None,
        *,
        force: bool = False,
        grid: tuple[int, int] | None = None,
        seed: int | None = None,
    ) -> str | None:
        """The network or its routes for another program, as text or in a file.

        With a `grid` of (rows, columns), "cables", "booksim" and "booksim-config" give each link
        its length in the placement for that grid and `seed`, which is 0 by default.

        >>> ringstep.Circulant(3, [1]).export("edges")
        '0 1\\n0 2\\n1 2\\n'
        """
        if seed is None:
            seed = 0
        elif grid is None:
            raise ValueError("seed chooses a placement, so it needs a grid")
        if out is not None:
            self._native.export(format, out, force, grid, seed)
            return None
        from tempfile import TemporaryDirectory

        # By way of a file, so that too much text is a MemoryError and ends nothing else.
        with TemporaryDirectory() as folder:
            path = os.path.join(folder, "export")
            self._native.export(format, path, False, grid, seed)
            with open(path, encoding="utf-8", newline="") as file:
                return file.read()

    def to_networkx(self) -> Any:
        """A `networkx.Graph`, or a `DiGraph` if it is directed."""
        import networkx

        links = self.links().tolist()
        graph = (networkx.DiGraph if self.directed else networkx.Graph)(name=str(self))
        graph.add_nodes_from(range(self.n))
        graph.add_edges_from(links)
        return graph

    def to_igraph(self) -> Any:
        """An `igraph.Graph`."""
        import igraph

        return igraph.Graph(self.n, self.links().tolist(), self.directed, {"name": str(self)})

    def as_dict(self) -> dict[str, Any]:
        """The arguments that make it."""
        return dict(zip(("n", "steps", "directed"), self._native.parts(), strict=True))

    def explain(self) -> Explanation:
        """The nodes at each distance, against the ideal."""
        return AboutNetwork(self.as_dict()).explain()

    def svg(self) -> Svg:
        """The ring with its links, or for a large one the histogram of distances."""
        return AboutNetwork(self.as_dict()).svg()

    def _repr_svg_(self) -> str | None:
        return str(self.svg()) if len(self.steps) < 3 or self.n <= _MOST_SHOWN_NODES else None

    def __reduce__(self) -> tuple[type[Circulant], tuple[int, list[int], bool]]:
        return type(self), self._native.parts()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Circulant):
            return NotImplemented
        return self._native.parts() == other._native.parts()

    def __hash__(self) -> int:
        return hash((self.n, *self.steps, self.directed))

    def __str__(self) -> str:
        return self._native.signature()

    def __repr__(self) -> str:
        return f"Circulant({self.n}, {self.steps}{', directed=True' if self.directed else ''})"
