"""The formula and the network are the function that the table was made from."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import tracer
from tracer import TracerError, example


def every_input(count):
    return pd.DataFrame(product((0, 1), repeat=count), columns=[f"v{n}" for n in range(count)])


def test_the_lectures_example():
    run = tracer.boolean_tree(tracer.cls(example("boolean_dnf"), order=["x3", "x2", "x4", "x1"]))
    truth = run.model.truth_table
    wanted = (truth.x3 & truth.x2) | ((1 - truth.x3) & truth.x4 & truth.x1)
    assert len(truth) == run.events[-1].value == 16
    for column in ("tree", "formula", "network"):
        assert list(truth[column]) == list(wanted)


def test_the_formula_and_units_of_a_small_tree():
    data = every_input(2)
    model = tracer.boolean_tree(data.assign(y=data.v0 ^ data.v1)).model
    assert model.formula == "(¬v0 ∧ v1) ∨ (v0 ∧ ¬v1)"
    assert model.units.to_numpy().tolist() == [[-1, 1, 0.5], [1, -1, 0.5]]


@pytest.mark.parametrize("learner", ["id3", "cart", "rainforest"])
@pytest.mark.parametrize("written", [(0, 1), ("no", "yes"), (False, True)])
def test_random_functions(learner, written):
    for seed in range(4):
        random, inputs = np.random.RandomState(seed), every_input(4)
        wanted = random.randint(0, 2, 16)
        data = inputs.assign(y=wanted).map(written.__getitem__).sample(frac=1, random_state=seed)
        model = tracer.boolean_tree(getattr(tracer, learner)(data)).model
        weights, thresholds = model.units[list(inputs)], model.units["threshold"]
        assert list(((inputs @ weights.T) > thresholds).any(axis=1)) == list(wanted == 1)
        assert (wanted == model.truth_table[["tree", "formula", "network"]].T).all(axis=None)


def test_the_other_class_gives_the_opposite_function():
    one, zero = (tracer.boolean_tree(example("fgjk"), positive=p).model for p in (1, 0))
    assert list(one.truth_table["network"]) == list(1 - zero.truth_table["network"])


def test_a_value_that_is_not_plainly_true_is_named():
    run = tracer.boolean_tree(example("weather"), attributes=["humidity"], positive="no")
    assert run.model.formula in ("[humidity = high]", "¬[humidity = normal]")


def test_refusals():
    parity = every_input(11)
    for given, message in [
        (example("weather"), "not Boolean: it tests 'outlook', which has 3 values"),
        (example("weather_numeric").drop(columns="outlook"), "numbers other than 0 and 1"),
        (example("iris"), "two classes"),
        (parity.assign(y=parity.sum(axis=1) % 2), "limited to 10"),
        (tracer.windowing(example("fgjk")), "does not hold one tree"),
    ]:
        with pytest.raises(TracerError, match=message):
            tracer.boolean_tree(given)


@pytest.mark.parametrize(("no", "yes"), [("阴性", "阳性"), ("无", "有"), ("-", "+"), ("No", "Yes")])
def test_the_value_that_says_yes_is_true_though_it_comes_second(no, yes):
    data = pd.DataFrame({"a": [no, yes] * 2, "y": [no, yes] * 2})
    assert tracer.boolean_tree(data).model.truth_table["network"].tolist() == [0, 1]
    assert tracer.boolean_tree(data).model.formula == "a"
    assert tracer.version_space(data).model.hypotheses == [(yes,)]
