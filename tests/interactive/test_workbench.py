import re
from datetime import UTC, datetime

import pytest
from ipywidgets.widgets.widget import _instances as open_widgets

import tracer
from tracer import example, workbench
from tracer.algorithms import algorithm
from tracer.interactive.recipe import table_algorithms
from tracer.options import options_of
from tracer.views.wording import sentences_of

AWKWARD = "it's \"x\"\\,<b>y\n1,'); a\n2,{b}\n3,{b}\n"


def press(bench, action, about="", text=""):
    bench.sheet._handle_custom_msg({"action": action, "about": str(about), "text": text}, [])


def fill(bench, drawer, option, text):
    fields = (each.children[0] for each in bench.controls.drawers[drawer].children[0].children)
    next(field for field in fields if field.tooltip == option).value = text


def upload(bench, name, content):
    about = {"type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    bench.controls.upload.value = [{"name": name, "content": memoryview(content), **about}]


def complains(bench):
    return 'role="alert"' in bench.status.html


def repeated(bench, **names):
    exec(bench.python, names)
    return names["run"].events == bench.run.events


def test_an_edit_shows_the_first_decision_that_changes():
    bench = workbench()
    press(bench, "cell", "3 play", "no")
    assert "the old tree asks about <b>outlook</b>" in bench.status.html
    assert "the new tree asks about <b>humidity</b>" in bench.status.html
    press(bench, "undo")
    press(bench, "drop", 3)
    assert len(bench.data) == 13 and "first decision" in bench.status.html


def test_the_python_repeats_everything_that_was_done():
    bench = workbench("weather_numeric", "c45")
    controls = bench.controls
    press(bench, "cell", "1 humidity", "65")
    press(bench, "cell", "2 outlook", "fog'gy")
    press(bench, "drop", 5)
    controls.band_column.value, controls.cuts.value = "temperature", "70，80"
    controls.band.click()
    press(bench, "role", "play", "ignore")
    controls.target.value = "windy"
    fill(bench, "options", "prune", "no")
    fill(bench, "options", "thresholds", "humidity=75")
    press(bench, "new", "humidity", "?")
    table = bench.run.events.table
    assert not complains(bench) and (len(table), table.target.name) == (13, "windy")
    assert [column.numeric for column in table.attributes] == [False, False, True]
    assert bench.run.events.conventions["prune"] == "none"
    assert repeated(bench)


def test_pasted_text_stays_text():
    bench = workbench()
    bench.controls.pasted.value = AWKWARD
    bench.controls.read_pasted.click()
    press(bench, "cell", "2 <b>y", '"""\\')
    bench.tabs.selected_index = 2
    assert bench.data["<b>y"].tolist() == ["'); a", '"""\\', "{b}"]
    assert repeated(bench)
    assert not any("<b>y" in board.html for board in (bench.sheet, bench.result, bench.keep))


def test_an_upload_is_read_again_with_other_options(tmp_path, monkeypatch):
    content = "天气;打球\n晴;A\n雨;a\n阴;b\n".encode("gbk")
    (tmp_path / "我的 表.csv").write_bytes(content)
    monkeypatch.chdir(tmp_path)
    bench = workbench()
    upload(bench, "我的 表.csv", content)
    assert "GBK" in bench.sheet.html
    press(bench, "drop", 3)
    fill(bench, "reading", "encoding", "utf-8")
    assert complains(bench) and len(bench.data) == 2
    fill(bench, "reading", "encoding", "gbk")
    fill(bench, "reading", "keep_case", "yes")
    assert bench.data["打球"].tolist() == ["A", "a"] and repeated(bench)


def test_a_given_frame_is_left_as_it_was():
    data = example("weather")
    bench = workbench(data)
    press(bench, "cell", "1 play", "yes")
    assert data.equals(example("weather")) and repeated(bench, data=data)


def test_columns_named_by_numbers_can_be_edited_and_asked_about():
    data = example("weather").set_axis(range(5), axis=1)
    bench = workbench(data)
    press(bench, "cell", "3 4", "no")
    assert not complains(bench) and bench.data.iloc[2, 4] == "no"
    assert "4 = <b>no</b>" in bench.new_row.html and repeated(bench, data=data)


def test_a_bad_choice_loses_nothing():
    bench = workbench("weather_numeric")
    press(bench, "cell", "1 play", "yes")
    data, run = bench.data, bench.run
    for mistake in (
        lambda: press(bench, "cell", "1 humidity", "damp"),
        lambda: upload(bench, "empty.csv", b""),
        bench.controls.band.click,
        lambda: fill(bench, "options", "max_depth", "deep"),
    ):
        mistake()
        assert complains(bench) and bench.data.equals(data) and bench.run is run
    assert repeated(bench)
    fill(bench, "options", "max_depth", "1")
    assert not complains(bench) and bench.run.model.depth == 1


def test_a_corrected_typo_leaves_no_empty_branch():
    bench = workbench()
    press(bench, "cell", "1 outlook", "suny")
    press(bench, "cell", "1 outlook", "sunny")
    assert bench.run.model.to_text() == tracer.id3(example("weather")).model.to_text()


def test_a_new_row_is_classified():
    bench = workbench()
    assert "play = <b>no</b>" in bench.new_row.html
    press(bench, "new", "humidity", "normal")
    assert "play = <b>yes</b>" in bench.new_row.html


def test_a_long_table_is_paged():
    bench = workbench("iris")
    press(bench, "rows", "", "99")
    assert "Drop row 150" in bench.sheet.html and "Drop row 140" not in bench.sheet.html


def test_old_widgets_are_closed():
    before = set(open_widgets)
    bench = workbench("tenure")
    bench.tabs.selected_index = 1
    player, count = bench.steps.children[0], len(open_widgets)
    press(bench, "drop", 1)
    bench.controls.algorithm.value = "cls"
    press(bench, "language", "zh")
    press(bench, "undo")
    assert player.comm is None and len(open_widgets) == count
    bench.close()
    assert set(open_widgets) - before <= {bench.layout.model_id}


def test_both_languages_have_the_same_sentences():
    english, chinese = (sentences_of("tracer.interactive", each) for each in ("en", "zh"))
    assert set(english) <= set(chinese)
    from_signatures = ("described.", "bench.name.", "bench.value.")
    assert all(key.startswith(from_signatures) for key in chinese.keys() - english.keys())


def test_every_option_in_the_form_is_described_in_chinese():
    chinese = sentences_of("tracer.interactive", "zh")
    options = [o for name in table_algorithms() for o in options_of(algorithm(name)).values()]
    assert {f"described.{option.description}" for option in options} <= chinese.keys()
    in_form = [option for option in options if option.name not in ("target", "ignore")]
    assert {f"bench.name.{option.name}" for option in in_form} <= chinese.keys()
    assert {f"bench.value.{c}" for option in in_form for c in option.choices} <= chinese.keys()


def test_a_chinese_menu_passes_the_value_that_python_takes():
    bench = workbench("weather", "c45", "zh")
    fields = [each.children[0] for each in bench.controls.drawers["options"].children[0].children]
    next(field for field in fields if field.description == "缺失值").label = "最常见的值"
    assert "missing='commonest'" in bench.python


def test_an_added_row_is_a_copy_of_the_last_under_a_new_name():
    bench = workbench("day,wind,play\nD1,weak,yes\nD2,weak,yes\nD3,strong,no\nD4,strong,no\n")
    press(bench, "cell", "4 wind", "calm")
    press(bench, "add")
    press(bench, "cell", "4 wind", "strong")
    press(bench, "cell", "5 play", "yes")
    assert bench.data.loc[5].tolist() == ["D5", "calm", "yes"]
    assert [column.name for column in bench.run.events.table.attributes] == ["wind"]
    assert repeated(bench)


def test_without_a_tree_the_first_choice_that_changes_is_shown():
    bench = workbench("x,y\n0,0\n10,0\n1,0\n2,0\n9,0\n", "kmeans")
    fill(bench, "options", "start", "1, 2")
    press(bench, "cell", "4 x", "8")
    was, now = re.findall(r"Point <b>(\d)</b> goes to <b>(\w+)</b>", bench.status.html)
    assert (was, now) == (("4", "C1"), ("4", "C2"))
    press(bench, "drop", 3)  # The other points go where they went before.
    assert "first decision" not in bench.status.html


def test_baskets_are_read_by_their_own_reader_and_can_be_edited():
    bench = workbench(algorithm="apriori")
    bench.controls.pasted.value = "milk,bread\nmilk\nbread,jam,tea"
    bench.controls.read_pasted.click()
    fill(bench, "options", "min_count", "2")
    press(bench, "cell", "2 items", "milk, bread")
    assert {"milk", "bread"} in [set(items) for items in bench.run.model.itemsets["items"]]
    assert repeated(bench)


SUITS = {"prune_counts": "pruning_counts", "confusion": "cancer_screening", "roc": "roc10"}
SUITS |= {"boolean_tree": "fgjk", "apriori": "transactions", "gsp": "sequences"}
NEEDS = {"apply_rules": {"rules": "windy = false -> yes"}}
NEEDS |= {"apriori": {"min_count": "2"}, "gsp": {"min_count": "3"}}


@pytest.mark.parametrize("name", table_algorithms())
def test_every_algorithm_runs_on_an_edited_table(name):
    by_topic = {"concepts": "playing_cards", "clusters": "points8"}
    table = SUITS.get(name, by_topic.get(tracer.ALGORITHMS[name], "weather"))
    bench = workbench(table, name)
    for option, text in NEEDS.get(name, {}).items():
        fill(bench, "options", option, text)
    press(bench, "drop", 2)
    assert not complains(bench) and 'role="alert"' not in bench.new_row.html
    assert len(bench.data) == len(example(table)) - 1 and repeated(bench)
    bench.close()


def test_an_edit_does_not_turn_the_points_numbers_into_a_coordinate():
    bench = workbench("点,x,y\n1,2,10\n2,2,5\n3,8,4\n4,5,8\n", "kmeans")
    press(bench, "drop", 2)
    assert [column.name for column in bench.run.events.table.attributes] == ["x", "y"]


@pytest.mark.parametrize(
    "matrix",
    [
        "point,A,B,C,D\nA,0,1,2,9\nB,1,0,3,8\nC,2,3,0,7\nD,9,8,7,0\n",
        "point,A,B,C,D\nA,0,,,\nB,1,0,,\nC,2,3,0,\nD,9,8,7,0\n",
        "A,B,C,D\n0,1,2,9\n1,0,3,8\n2,3,0,7\n9,8,7,0\n",
    ],
)
def test_a_matrix_of_distances_without_one_point_is_still_a_matrix(matrix):
    bench = workbench(matrix, "pam")
    press(bench, "drop", 2)
    assert not complains(bench) and bench.run.events.conventions["matrix"]
    assert bench.run.events.table.to_frame()["C"].tolist() == [2, 0, 7] and repeated(bench)


def test_what_classifies_nothing_shows_its_whole_result():
    bench = workbench("cancer_screening", "confusion")
    assert bench.tabs.titles[0] == "The result in full"
    assert "0.391" in bench.new_row.html  # The precision, 90 / 230.
    assert "left out" not in bench.sheet.html


def test_a_prediction_can_be_stepped_through_until_its_row_changes():
    bench = workbench(algorithm="naive_bayes", language="zh")
    assert bench.controls.algorithm.label == "朴素贝叶斯"
    press(bench, "working")
    (player,) = bench.working.children
    press(bench, "new", "湿度", "正常")
    assert not bench.working.children and player.comm is None
