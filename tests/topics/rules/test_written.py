"""Rules that a user writes: reading them, settling their conflicts, and the default."""

import pickle

import pandas as pd
import pytest

import tracer
from tracer import TracerError, example
from tracer.cli import main
from tracer.views.frames import frame

# Day 6 is rainy, cool, normal and windy, so it triggers all four.
RIVALS = """
    humidity = normal -> yes
    windy = true -> no
    temperature = cool & humidity = normal & windy = true -> yes
    outlook = rainy & windy = true -> no
"""


def read(name, text, language="en"):
    return [str(rule) for rule in tracer.apply_rules(example(name, language), text).model.rules]


@pytest.mark.parametrize(
    "text",
    [
        "outlook=sunny&humidity=high->no",
        "IF Outlook == 'Sunny' AND humidity = high THEN play = no",
        'R7: (outlook = "sunny" && humidity = high) => no;',
        ["  outlook = sunny ∧ humidity = high → no  "],
    ],
)
def test_spellings(text):
    assert read("weather", text) == ["outlook = sunny & humidity = high -> no"]


def test_values_that_begin_with_a_sign():
    assert read("buys_computer", "age<=30 -> no; age=>40=>yes; age = 31..40 -> yes") == [
        "age = <=30 -> no",
        "age = >40 -> yes",
        "age = 31..40 -> yes",
    ]


def test_names_with_spaces_and_connectives():
    data = pd.DataFrame({"if team": ["R&D", "black or white", "R"], "y": ["a;b", "then", "a"]})
    written = "if team = R&D -> a;b; if team = black or white -> then; if if team = R then a"
    assert list(tracer.apply_rules(data, written).model.predict(data)) == list(data.y)


@pytest.mark.parametrize(
    ("name", "language"), [("weather", "zh"), ("buys_computer", "en"), ("iris", "en")]
)
def test_the_rules_that_we_print_can_be_read_back(name, language):
    data = example(name, language)
    model = tracer.rules(tracer.cart(data)).model
    again = tracer.apply_rules(data, list(map(str, model.rules))).model
    pd.testing.assert_frame_equal(again.to_frame(), model.to_frame())


def test_and_binds_more_tightly_than_or():
    data = example("weather_numeric")
    run = tracer.apply_rules(data, "outlook != rainy & humidity >= 85 or temperature < 68 -> no")
    expected = data.eval("(outlook != 'rainy' and humidity >= 85) or temperature < 68")
    assert run.model.to_frame()["covered"].item() == expected.sum()


def test_a_missing_value_meets_no_condition_but_an_unseen_one_differs_from_all():
    model = tracer.apply_rules(example("weather"), "outlook != rainy -> no", default="yes").model
    rows = example("weather")[:2].assign(outlook=[None, "foggy"])
    assert list(model.predict(rows)) == ["yes", "no"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rules"),
        ("outlok = sunny -> no", "Did you mean 'outlook'"),
        ("outlook = sunnyish -> no", "Did you mean 'sunny'"),
        ("outlook = sunny -> maybe", "no class 'maybe'"),
        ("outlook = sunny", "at its end, expected '&', 'or' or '->'"),
        ("outlook < sunny -> no", "no order"),
        ("humidity > high -> no", "a number"),
        ("humidity > 1e999 -> no", "a number"),
        ("(outlook = sunny or outlook = rainy) & windy = true -> no", "Brackets"),
        ("outlook = sunny -> no thanks", "the end of the rule"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(TracerError, match=message):
        read("weather_numeric", text)


@pytest.mark.parametrize(
    ("options", "order", "day_6"),
    [
        ({}, "1234", "yes"),
        ({"conflict": "size"}, "3412", "yes"),
        ({"conflict": "class"}, "2413", "no"),  # There are fewer no days.
        ({"conflict": "class", "costs": {"yes": 2}}, "1324", "yes"),
        ({"conflict": "accuracy"}, "4123", "no"),  # 6/7, 3/6, 1/2 and 2/2.
    ],
)
def test_conflicts(options, order, day_6):
    weather = example("weather")
    run = tracer.apply_rules(weather, RIVALS, **options)
    assert "".join(rule.name[1] for rule in run.model.rules) == order
    predicted = run.model.predict(weather)
    assert predicted[5] == run.explain(weather.iloc[5]).events[-1].value == day_6
    assert run.events.singles("set_accuracy")[0].value == (predicted == weather.play).mean()
    assert [event.given["row"] + 1 for event in run.events.singles("conflict")] == [6, 7, 11]


def test_the_default_is_the_commonest_class_among_the_rows_left():
    weather, rules = example("weather"), "humidity = normal or outlook = overcast -> yes"
    assert tracer.apply_rules(weather, rules).model.predict(weather)[0] == "no"
    assert tracer.apply_rules(weather, rules, default="yes").model.predict(weather)[0] == "yes"
    with pytest.raises(TracerError, match="no class 'maybe'"):
        tracer.apply_rules(weather, rules, default="maybe")
    with pytest.raises(TracerError, match="costs= belongs"):
        tracer.apply_rules(weather, rules, conflict="size", costs={"no": 2})


def test_a_question_on_coverage_does_not_show_the_count():
    run = tracer.apply_rules(example("weather"), "humidity = normal -> yes")
    story = run.story()
    for name in ("coverage", "accuracy"):
        step = story.step(int(run.events.steps(name)[0]), predicting=True, hidden=True)
        assert "6/7" not in frame(story, step)["picture"]
    assert "6/7" in frame(story, step._replace(hidden=False))["picture"]


def test_the_command(capsys):
    main(
        ["run", "apply_rules", "weather", "--rules", "outlook in {sunny, rainy} -> no", "--result"]
    )
    assert (
        capsys.readouterr().out == "R1: outlook in {sunny, rainy} -> no (5/10)\notherwise -> yes\n"
    )


def test_the_result_and_the_formulas_are_in_the_readers_language():
    rules = "湿度 = 正常 -> 是; 天气 = 雨 & 有风 = 有 -> 否"
    run = tracer.apply_rules(example("weather", "zh"), rules)
    story = run.story("zh")
    assert story.result().splitlines()[1:] == [
        "R2: 天气 = 雨 & 有风 = 有 -> 否 (2/2; 实际判定 1/1)",
        "否则 -> 是",
    ]
    [formula] = story.formulas(story.step(run.events.steps("coverage")[0]))
    assert formula.text.startswith("覆盖率")


@pytest.mark.parametrize(("conflict", "faint"), [("listed", "R2"), ("size", "R1")])
def test_the_picture_fades_a_row_under_the_rule_that_loses_it(conflict, faint, monkeypatch):
    rules = "humidity = normal -> yes; outlook = rainy & windy = true -> no"
    story = tracer.apply_rules(example("weather"), rules, conflict=conflict).story()
    monkeypatch.setattr(story.chart, "draw", lambda title, bands, *rest: bands)
    day_6 = 1 << 5
    assert {band.name: band.taken for band in story.still() if band.taken} == {faint: day_6}
    asked = story.step(story.log.steps("conflict")[0], predicting=True, hidden=True)
    assert not any(band.taken for band in story.picture(asked))


def test_a_rule_set_that_has_been_used_can_be_pickled():
    model = tracer.apply_rules(example("weather"), "humidity = normal -> yes").model
    text = model.to_text()
    assert pickle.loads(pickle.dumps(model)).to_text() == text
