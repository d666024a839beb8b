"""A model's structure as plain data: a tree, or a Bayesian network."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias


@dataclass(frozen=True)
class Node:
    """A test or a leaf. `parent` is a position among the tree's nodes; the root has None."""

    label: str
    """The attribute that is tested, or the whole leaf as the model prints it: "yes (5.0/1.0)"."""
    parent: int | None = None
    branch: str | None = None
    """The outcome of the parent's test that leads here: "<= 75"."""
    prediction: str | None = None
    """A leaf's class, its number, or the name of its linear model."""
    rows: float | None = None
    """The weight of the training rows that reach a leaf, if the model says."""
    errors: float | None = None
    remark: str = ""
    """What else a leaf says of itself."""
    hidden_leaves: int = 0
    """The number of leaves that the node stands for in a folded tree."""


def _total(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) if len(known) == len(values) else None


def _standing_for(node: Node, leaves: Sequence[Node]) -> Node:
    return replace(
        node,
        rows=_total([leaf.rows for leaf in leaves]),
        errors=_total([leaf.errors for leaf in leaves]),
        hidden_leaves=sum(leaf.hidden_leaves or 1 for leaf in leaves),
    )


@dataclass(frozen=True)
class Tree:
    """A decision tree. The root is the first node, and each node comes after its parent."""

    nodes: tuple[Node, ...]

    def __post_init__(self) -> None:
        parents = [node.parent for node in self.nodes]
        later = all(p is not None and 0 <= p < place for place, p in enumerate(parents) if place)
        if parents[:1] != [None] or not later:
            raise ValueError("A tree starts with its root, and each node comes after its parent.")

    @cached_property
    def children(self) -> list[list[int]]:
        """The positions of each node's children."""
        found: list[list[int]] = [[] for _ in self.nodes]
        for place, node in enumerate(self.nodes):
            if node.parent is not None:
                found[node.parent].append(place)
        return found

    @cached_property
    def depths(self) -> list[int]:
        """The number of tests above each node."""
        found: list[int] = []
        for node in self.nodes:
            found.append(0 if node.parent is None else found[node.parent] + 1)
        return found

    @property
    def leaves(self) -> list[Node]:
        """The nodes without children."""
        return [node for node, below in zip(self.nodes, self.children, strict=True) if not below]

    def folded(self, depth: int) -> Tree:
        """The tree cut to `depth` tests on the way to any node.

        A cut subtree sums up its leaves.
        """
        holder: list[int] = []
        hidden: dict[int, list[Node]] = {}
        for place, node in enumerate(self.nodes):
            is_cut = node.parent is not None and self.depths[place] > depth
            holder.append(holder[node.parent or 0] if is_cut else place)
            if is_cut and not self.children[place]:
                hidden.setdefault(holder[place], []).append(node)
        renumbered = {old: new for new, old in enumerate(dict.fromkeys(holder))}
        kept = []
        for old in renumbered:
            node = self.nodes[old]
            if leaves := hidden.get(old):
                node = _standing_for(node, leaves)
            kept.append(
                node if node.parent is None else replace(node, parent=renumbered[node.parent])
            )
        return Tree(tuple(kept))

    def heaviest_branches(self, count: int) -> Tree:
        """Folded at depth 1, with one more node for all but so many of the root's branches."""
        root, *branches = self.folded(1).nodes
        by_rows = sorted(range(len(branches)), key=lambda place: -(branches[place].rows or 0))
        kept = [branches[place] for place in sorted(by_rows[:count])]
        if rest := [branches[place] for place in by_rows[count:]]:
            kept.append(_standing_for(Node("…", 0, f"{len(rest):,} other branches"), rest))
        return Tree((root, *kept))

    def depth_for(self, most_leaves: int) -> int:
        """The greatest depth, at least 1, at which the folded tree has at most so many leaves."""
        gained = [0] * (max(self.depths) + 1)
        for depth, below in zip(self.depths, self.children, strict=True):
            gained[depth] += max(0, len(below) - 1)
        leaves = 1
        for depth, more in enumerate(gained):
            leaves += more
            if leaves > most_leaves:
                return max(1, depth)
        return len(gained) - 1


@dataclass(frozen=True)
class Variable:
    """A node of a Bayesian network."""

    label: str
    values: tuple[str, ...]
    parents: tuple[int, ...]
    """Positions among the network's variables."""
    probabilities: tuple[tuple[float, ...], ...]
    """A row for each combination of the parents' values; the last parent's changes fastest."""


@dataclass(frozen=True)
class Network:
    """A Bayesian network: each variable depends on its parents."""

    variables: tuple[Variable, ...]

    def best_connected(self, count: int) -> Network:
        """The network of the `count` variables with most arrows.

        It is for drawing, so has no tables.
        """
        arrows = Counter(parent for variable in self.variables for parent in variable.parents)
        arrows.update({place: len(one.parents) for place, one in enumerate(self.variables)})
        kept = sorted(place for place, _ in arrows.most_common(count))
        renumbered = {old: new for new, old in enumerate(kept)}
        variables = []
        for variable in (self.variables[place] for place in kept):
            parents = tuple(renumbered[p] for p in variable.parents if p in renumbered)
            variables.append(replace(variable, parents=parents, probabilities=()))
        return Network(tuple(variables))


Graph: TypeAlias = Tree | Network
