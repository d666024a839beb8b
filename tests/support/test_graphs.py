"""Folding a tree loses no leaf and no row."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import trees

from classeval_weka.support.graphs import Node, Tree


@given(trees(), st.integers(1, 6))
def test_a_folded_tree_sums_up_what_it_hides(tree, depth):
    folded = tree.folded(depth)
    assert max(folded.depths) == min(depth, max(tree.depths))
    assert sum(leaf.hidden_leaves or 1 for leaf in folded.leaves) == len(tree.leaves)
    assert sum(leaf.rows for leaf in folded.leaves) == sum(leaf.rows for leaf in tree.leaves)
    assert sum(leaf.errors for leaf in folded.leaves) == sum(leaf.errors for leaf in tree.leaves)
    assert tree.folded(depth + 1).folded(depth) == folded


@given(trees(), st.integers(1, 20))
def test_the_depth_for_so_many_leaves_is_the_greatest(tree, most):
    depth = tree.depth_for(most)
    assert depth <= 1 or len(tree.folded(depth).leaves) <= most
    assert depth == max(tree.depths) or len(tree.folded(depth + 1).leaves) > most


@pytest.mark.parametrize("parents", [(), (0,), (None, 1), (None, None)])
def test_a_node_comes_after_its_parent(parents):
    with pytest.raises(ValueError, match="after its parent"):
        Tree(tuple(Node("", parent) for parent in parents))
