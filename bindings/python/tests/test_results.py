"""Each result is the command's, and behaves as a Python value."""

import pickle

import numpy as np
import pytest
import ringstep
from ringstep import Circulant, balling, cards, watch

NETWORK = Circulant(64, [1, 14, 20])
QUERIES = {
    "balling 1e18 1e6": lambda: balling.best(10**18, 10**6),
    "balling score 1e18 7": lambda: balling.report(10**18, 7),
    "watch 47 11": lambda: watch.report(47, 11),
    "watch best 1e15": lambda: watch.best(10**15),
    "watch route 47 11 --from 3 --to 35": lambda: watch.route(47, 11, 3, 35),
    "cards 52 3": lambda: cards.report(52, 3),
    "cards plan 27 3 --to 11 --reverse": lambda: cards.plan(27, 3, 11, reverse=True),
    "cards deal 6 2 --card 1 --deck 4,2,1,5,6,3 --slots top,2": lambda: cards.deal(
        6, 2, 1, deck=(4, 2, 1, 5, 6, 3), slots=["top", 2]
    ),
    "net stats 64 1 14 20": NETWORK.stats,
    "net stats 12 2 4 --directed": Circulant(12, [2, 4], directed=True).stats,
    "net assess 64 1 14 20 --compare": lambda: NETWORK.assess(compare=True),
    "net route 64 1 14 20 --from 3 --to 40": lambda: NETWORK.route(3, 40),
    "net route 64 1 14 20 --from 3 --to 40 --balanced": lambda: NETWORK.route(3, 40, balanced=True),
}
SEARCHES = {
    "net search 312 --step-count 3": lambda: ringstep.search(312, step_count=3),
    "net search 64 --degree 7 --by mean --max-step 12": lambda: ringstep.search(
        64, degree=7, by="mean", max_step=12
    ),
    "net largest --degree 3 --diameter 6 --directed": lambda: ringstep.largest(3, 6, directed=True),
}


@pytest.mark.parametrize("query", QUERIES | SEARCHES)
def test_a_result_has_the_keys_of_the_json_and_is_a_value(query, answers):
    ask = (QUERIES | SEARCHES)[query]
    result = ask()
    (expected,) = answers(query)
    assert result.as_dict() == expected == {key: getattr(result, key) for key in expected}
    declared = set()
    for kind in type(result).__mro__:
        declared.update(vars(kind).get("__annotations__", ()))
    assert set(expected) <= {key.removesuffix("_") for key in declared}
    copy = pickle.loads(pickle.dumps(result))
    assert {result, copy, ask()} == {result}
    assert result != balling.best(5, 4)
    assert copy.explain() == result.explain()
    assert copy.svg().startswith("<svg")
    with pytest.raises(AttributeError):
        result.n = 1


@pytest.mark.parametrize("query", QUERIES)
def test_explanations_and_pictures_are_the_commands(query, command, answers):
    result = QUERIES[query]()
    assert result.explain().strip()
    assert command(f"{query} --explain").stdout.endswith(result.explain())
    assert result.as_dict() | result.explain().facts == answers(f"{query} --explain")[0]
    assert command(f"{query} --svg -").stdout == result.svg()._repr_svg_()


def test_changing_a_list_changes_no_result():
    found = ringstep.search(64, step_count=2)
    found.steps.append(3)
    found.as_dict()["steps"].append(3)
    assert found.steps == [1, 14]


def test_the_formulas_give_exact_integers():
    n = 10**18
    assert type(watch.worst_case(np.int32(5), 3)) is int
    assert balling.score(n, n - 1) == sum_of(n - 1) - sum_of(n // 2)


def sum_of(count):
    return count * (count + 1) // 2


@pytest.mark.parametrize("formula", [balling.score, watch.worst_case, cards.deals])
def test_arrays_broadcast_and_stay_exact(formula):
    for firsts, seconds in [
        (np.arange(1, 300, dtype=np.uint16)[:, None], np.arange(2, 260)[::2]),
        ([5, 10**18, 10**10], 7),
        (np.array([10**18], dtype=object), np.array([], dtype=np.int8)),
    ]:
        pairs = np.broadcast(firsts, seconds)
        found = formula(firsts, seconds)
        assert found.shape == pairs.shape
        assert found.ravel().tolist() == [formula(int(n), int(k)) for n, k in pairs]
    assert watch.best(np.array([[450, 47]])).k.tolist() == [[59, watch.best(47).k]]


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda: watch.worst_case(0, 1), ValueError, "n is 0"),
        (lambda: watch.worst_case(5, -3), ValueError, "-3"),
        (lambda: watch.worst_case(10**30, 3), ValueError, "10\\^18"),
        (lambda: watch.worst_case([5, -2], 3), ValueError, "-2"),
        (
            lambda: watch.worst_case(np.array([2**63 + 5], dtype=np.uint64), 3),
            ValueError,
            "10\\^18",
        ),
        (lambda: watch.worst_case(5.0, 3), TypeError, "integer"),
        (lambda: watch.worst_case("5", 3), TypeError, "integer"),
        (lambda: watch.worst_case(np.array([5.5]), 3), TypeError, "integer"),
        (lambda: cards.deal(6, 2, 1, slots=["middle"]), ValueError, "middle"),
        (lambda: Circulant.parse("C(64"), ValueError, None),
        (lambda: Circulant(10**15, [1, 2, 3]).stats(), ValueError, "10\\^9"),
        (lambda: Circulant(10**18, [1]).links(), ValueError, "10\\^9"),
        (lambda: Circulant(12, [2]).route(0, 1), ValueError, "no route"),
        (lambda: NETWORK.export("png"), ValueError, "one of edges"),
        (lambda: ringstep.sweep(range(9, 20)), ValueError, "step_count or degree"),
        (lambda: ringstep.search(31, degree=5), ValueError, "even"),
        (lambda: ringstep.search(64, degree=4, time_limit=float("nan")), ValueError, "NaN"),
        (lambda: ringstep.search(64, degree=4, threads=0), ValueError, "threads"),
        (lambda: ringstep.search(20000, degree=16), ValueError, "time_limit or force"),
        (lambda: ringstep.largest(18, 5), ValueError, "time_limit or force"),
        (lambda: ringstep.merge([3]), TypeError, "not a result"),
    ],
)
def test_bad_input_names_its_cause(ask, error, message):
    with pytest.raises(error, match=message):
        ask()
