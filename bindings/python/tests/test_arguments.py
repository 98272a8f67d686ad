"""Arguments that are not plain natural numbers."""

import numpy as np
import pytest
import ringstep
from ringstep import Circulant

TAKE_ARRAYS = [
    ringstep.balling.score,
    ringstep.balling.best,
    ringstep.watch.worst_case,
    ringstep.cards.deals,
]


@pytest.mark.parametrize("function", TAKE_ARRAYS)
@pytest.mark.parametrize(
    "operand",
    [{2, 3}, frozenset(), {2: 3}, {2: 3}.keys(), b"23", bytearray(b"23"), [{2}, {3}], "23"],
)
def test_a_collection_that_is_no_array_is_a_type_error(function, operand):
    with pytest.raises(TypeError):
        function(12, operand)
    with pytest.raises(TypeError):
        function(operand, 3)


def test_a_list_of_masked_arrays_is_refused():
    with pytest.raises(TypeError, match="masks"):
        ringstep.watch.worst_case([np.ma.array([47, 5], mask=[False, True])], 3)


def test_a_masked_query_gets_a_masked_answer():
    # The masked values would be errors if they were asked.
    sizes = np.ma.array([[47], [0]], mask=[[False], [True]])
    buttons = np.ma.array([2, -1, 11], mask=[False, True, False])
    assert ringstep.watch.worst_case(sizes, buttons).tolist() == [[23, None, 10], [None] * 3]
    best = ringstep.watch.best(np.ma.array([47, 0], mask=[False, True]))
    assert best.k.tolist() == [ringstep.watch.best(47).k, None]


@pytest.mark.parametrize("directed", [False, True])
def test_a_negative_step_is_what_it_is_in_a_signature(directed):
    network = Circulant(5, [1, -2, -10], directed)
    assert network.steps == Circulant.parse("C(5; 1, -2, -10)", directed).steps == [1, 3, 0]
