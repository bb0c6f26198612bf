"""Predict mode's slips and secrets, and the views of runs too large to show whole."""

from xml.etree import ElementTree

import numpy as np
import pytest

import tracer
from tracer import example
from tracer.views.frames import frame
from tracer.views.questions import question_for

APRIORI, GSP = tracer.apriori(example("transactions")), tracer.gsp(example("sequences"))


def posed(run, name, subject):
    story = run.story()
    return story, story.step(run.step(name, subject).number, predicting=True, hidden=True)


@pytest.mark.parametrize(
    ("run", "name", "subject", "slips"),
    [
        (APRIORI, "count", "{I1 I3}", {"any_item": 8, "share_for_count": 4 / 9}),
        (APRIORI, "support", "{I1 I3}", {"count_for_share": 4}),
        (APRIORI, "level", "L2", {"strictly": 3}),
        (APRIORI, "candidates", "C3", {"every_pair": 15, "pruned_early": 2}),
        (APRIORI, "survivors", "C3", {"no_pruning": 6}),
        (APRIORI, "confidence", "{I1 I2} → {I5}", {"reversed": 1, "support_for_confidence": 2 / 9}),
        (GSP, "count", "<{2}{4}>", {"any_order": 4, "every_time": 5, "share_for_count": 0.75}),
        (GSP, "candidates", "C2", {"no_repeats": 30, "none_at_once": 25}),
    ],
)
def test_slips(run, name, subject, slips):
    story, step = posed(run, name, subject)
    assert story.slips(step) == pytest.approx(slips)
    assert len(question_for(story, step).slips) == len(slips)


@pytest.mark.parametrize(
    ("run", "name", "subject", "secret"),
    [
        (APRIORI, "count", "{I2}", "0.778"),
        (APRIORI, "count", "{I2}", ">7<"),
        (APRIORI, "candidates", "C3", "{I1 I2 I3}"),
        (APRIORI, "prune", "{I1 I3 I5}", "{I3 I5}"),
        (APRIORI, "survivors", "C3", "×"),
        (APRIORI, "level", "L2", "faint"),
        (APRIORI, "confidence", "{I2} → {I1 I5}", "0.286"),
        (APRIORI, "lift", "{I1 I2} → {I5}", "2.250"),
        (GSP, "count", "<{1}{2 3}>", "contains it"),
        (GSP, "join", "<{1}{2 3}>", "{1}{2 3}"),
    ],
)
def test_a_question_does_not_show_its_answer(run, name, subject, secret):
    story, step = posed(run, name, subject)
    assert secret in "".join(frame(story, step._replace(hidden=False, predicting=False)).values())
    assert secret not in "".join(frame(story, step, question_for(story, step)).values())


@pytest.mark.parametrize("search", [tracer.apriori, tracer.gsp])
def test_a_large_run_has_small_frames(search):
    random = np.random.RandomState(0)
    data = [[f"product {n}" for n in random.zipf(1.2, 9) % 40] for _ in range(300)]
    run = search(data, min_support=0.03)
    story = run.story()
    assert len(run.events) > 3000
    assert len(story.steps("scores")) < 40
    for name in run.events.names:
        for number in run.events.steps(name)[[0, -1]].tolist():
            for hidden in (False, True):
                html = "".join(frame(story, story.step(number, hidden, hidden)).values())
                assert len(html) < 60_000
                ElementTree.fromstring(f"<div>{html}</div>")


def test_a_confidence_just_under_the_minimum_is_not_rounded_up_to_it():
    run = tracer.apriori(example("transactions"), min_confidence=0.667)
    assert "0.6667 is below 66.7%" in repr(run.step("rule", "{I1} → {I2}"))


def test_a_level_of_a_hand_calculation_is_named_in_full():
    level = repr(tracer.apriori(["A B C D E"] * 2).step("level", "L2"))
    assert level.count("{") == 10
