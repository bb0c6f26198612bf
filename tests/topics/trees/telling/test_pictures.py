"""The tree stays where it is, and the pictures beside it show the log's own figures."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

import tracer
from tracer import example
from tracer.topics.trees.telling.plots import draw_regions
from tracer.views.frames import frame
from tracer.views.wording import as_plain


def plane(rows, seed=1):
    random = np.random.RandomState(seed)
    data = pd.DataFrame(random.uniform(0, 10, (rows, 2)).round(1), columns=["x", "z"])
    inside = (data.x > 4) & (data.z > 3)
    return data.assign(y=np.where(inside ^ (random.rand(rows) < 0.15), "p", "n"))


def raising():
    random = np.random.RandomState(71)
    data = pd.DataFrame({"x": random.randint(0, 9, 40), "k": random.choice(list("abc"), 40)})
    return tracer.j48(data.assign(y=np.where((data.x > 4) ^ (random.rand(40) < 0.25), "p", "n")))


def gappy():
    data = example("weather_numeric")
    data.loc[11, "outlook"] = data.loc[[1, 4], "humidity"] = None
    return data


@pytest.mark.parametrize(
    "make",
    [
        lambda: tracer.id3(example("teaching_evaluation")),
        lambda: tracer.cart(plane(30), prune=True),
        raising,
    ],
)
def test_no_node_moves_between_steps(make):
    story, places, sizes = make().story(), {}, set()
    for number in range(len(story.log)):
        drawing = story.picture(story.step(number))
        sizes.add((drawing.width, drawing.height))
        for node in ElementTree.fromstring(drawing.svg()).iterfind(".//g[@data-step]"):
            box = node.find("rect")
            places.setdefault(node.get("data-step"), set()).add((box.get("x"), box.get("y")))
    assert len(places) == len(story.history.grown.counts)
    assert all(len(seen) == 1 for seen in places.values())
    assert len(sizes) == 1


def test_a_wide_tree_closes_up_at_the_last_step_only():
    story = tracer.cart(plane(100), prune=True).story()
    first, before, last = (story.picture(story.step(n % len(story.log))) for n in (0, -2, -1))
    assert first.width == before.width > last.width


def test_raising_names_the_tests_that_the_picture_shows():
    story = raising().story()
    step = story.step(int(story.log.steps("raised")[0]))
    assert "x <= 3 moves up from the branch k = c, and replaces the test k" in as_plain(
        story.sentence(step)
    )
    picture = ElementTree.fromstring(story.picture(step).svg())
    assert picture.find(".//g[@class='current']/text").text == "x"
    assert {"x", "a", "b", "c"} <= set(picture.find(".//g[@class='gone']").itertext())


def test_a_pruning_example_is_not_told_as_learning():
    told = tracer.prune_counts(example("pruning_counts"), "replacement").to_text("arithmetic")
    assert "Would one leaf do as well" in told
    assert not re.search("predict|attribute|training", told)


def test_the_strip_scores_every_cut():
    data = example("weather_numeric")

    def gain(threshold):
        sides = data.groupby(data.temperature <= threshold).play
        after = sum(len(side) * entropy(side.value_counts(), base=2) for _, side in sides) / 14
        return entropy([9, 5], base=2) - after

    figures = tracer.show_cuts(tracer.c45(data), "temperature").figures
    expected = [gain(value) for value in sorted(set(data.temperature))[:-1]]
    assert [float(line.split()[-1]) for line in figures] == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize(
    "make",
    [
        lambda: tracer.j48(gappy()),
        lambda: tracer.j48(plane(200)),
        lambda: tracer.c45(gappy(), missing="commonest", cuts="boundaries", cut_by="gain_ratio"),
        lambda: tracer.cart(gappy(), min_rows=2),
    ],
)
def test_the_strip_peaks_where_the_log_cut(make):
    story = make().story()
    steps = story.log.steps("cut").tolist()
    assert steps
    for step in steps:
        given = story.log[step].given
        rows = story.insets.sorted_at(step, story.history.stump(step).attribute)
        best = rows.cuts[rows.scores.round(9).argmax()]
        assert len(rows.cuts) == given["tried"]
        assert rows.values[best - 1 : best + 1].tolist() == [given["below"], given["above"]]


def test_a_criterion_of_your_own_has_a_strip_without_scores():
    run = tracer.id3(example("weather_numeric"), criterion=lambda table: table.max())
    assert tracer.show_cuts(run, "humidity").figures == ()


def test_a_large_node_is_thinned():
    data = pd.DataFrame({"x": np.arange(20_000) / 7, "y": np.arange(20_000) % 997 > 300})
    assert len(tracer.show_cuts(tracer.cart(data, max_depth=1), "x").drawing.svg()) < 25_000


def test_each_region_has_the_colour_of_the_prediction_at_its_centre():
    run = tracer.cart(plane(60))
    plot = draw_regions(run.model, run.story().say, (520, 340))
    boxes = [r for r in ElementTree.fromstring(plot.svg()).iter("rect") if "tint" in r.get("class")]
    assert len(boxes) == run.model.leaves
    left, bottom = plot.at(0, 0)
    for box in boxes:
        x, y, width, height = (float(box.get(key)) for key in ("x", "y", "width", "height"))
        centre = {"x": (x + width / 2 - left) / plot.scale[0]}
        centre["z"] = (bottom - y - height / 2) / plot.scale[1]
        predicted = run.model.examples.class_names.index(run.model.predict(centre).iloc[0])
        assert box.get("class") == f"tint k{predicted}"


def test_errors_by_size_are_those_of_the_trees():
    data, held_out = plane(60), plane(50, seed=2)
    run = tracer.cart(data, prune=True, holdout=held_out)
    told = repr(tracer.show_errors(run))
    for tree in (tracer.cart(data).model, run.model):
        wrong = (tree.predict(held_out) != held_out.y).sum()
        assert f"With {tree.leaves} leaves, the tree gets {wrong} of the 50" in told


def test_a_fraction_of_a_row_is_marked_and_explained():
    story = tracer.c45(gappy()).story()
    step = next(n for n, event in enumerate(story.log) if event.path == ("outlook = sunny",))
    rows = frame(story, story.step(step))["rows"]
    assert "12 ×0.38" in rows  # Five of the 13 days with an outlook are sunny.
    assert "fraction of a row" in rows


def test_a_still_is_saved_as_svg(tmp_path):
    still = tracer.show_regions(tracer.cart(plane(20)))
    assert ElementTree.parse(still.save(tmp_path / "regions.svg")).getroot().tag.endswith("svg")
    with pytest.raises(tracer.TracerError, match="SVG"):
        still.save(tmp_path / "regions.png")


@pytest.mark.parametrize(
    "show, message",
    [
        (lambda run: tracer.show_cuts(run, "outlook"), "numeric attribute"),
        (lambda run: tracer.show_cuts(run, "humidity", "outlook = suny"), "outlook = sunny"),
        (lambda run: tracer.show_cuts(run.model, "humidity"), "run of a tree learner"),
        (lambda run: tracer.show_regions(run), "two numeric attributes"),
        (lambda run: tracer.show_errors(run), "cost_complexity"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_what_it_needs(show, message):
    with pytest.raises(tracer.TracerError, match=message):
        show(tracer.c45(example("weather_numeric")))


def test_the_strip_tells_large_values_apart():
    data = pd.DataFrame({"x": 1e6 + np.arange(1, 5), "y": list("ppqq")})
    still = tracer.show_cuts(tracer.c45(data), "x")
    assert "1000002 | 1000003: 1.000" in still.figures
    assert ">1000004<" in still.drawing.svg()
