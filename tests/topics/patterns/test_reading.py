"""The same baskets and sequences, in every shape in which people keep them."""

import io

import numpy as np
import pandas as pd
import pytest

import tracer
from tracer.cli import main
from tracer.topics.patterns.reading.files import read_baskets, read_sequences

BASKETS = [["bread", "milk"], ["milk"], ["bread", "jam", "milk"], ["jam", "tea"]]
FLAGS = pd.DataFrame([dict.fromkeys(each, True) for each in BASKETS]).notna()
PADDED = pd.DataFrame([[*each, None, None][:3] for each in BASKETS])
PAIRS = [(f"T{n}", item) for n, each in enumerate(BASKETS) for item in each]
HISTORIES = ["<{a b}{c}>", "<{b}{a}{c}>"]


def contents(run):
    data = run.model.data
    return [run.model.plain(data.contents(n) or ((),)) for n in range(len(data))]


def written(run):
    data = run.model.data
    return [data.written(data.contents(n)) for n in range(len(data))]


@pytest.mark.parametrize(
    "data",
    [
        BASKETS,
        [set(each) for each in BASKETS],
        [each[::-1] * 2 for each in BASKETS],
        [", ".join(each) for each in BASKETS],
        dict(zip("wxyz", BASKETS, strict=True)),
        pd.Series(BASKETS),
        PADDED,
        pd.DataFrame({"tid": range(4), "bought": BASKETS}),
        pd.DataFrame({"bought": list(map(str, BASKETS))}),
        pd.DataFrame(PAIRS),
        pd.DataFrame(PAIRS, columns=["who", "what"]),
        pd.DataFrame(PAIRS, columns=["order_id", "product"]).assign(price=2.5),
        FLAGS,
        FLAGS.astype(int),
        FLAGS.astype(int).assign(remarks="checked"),
        FLAGS.astype(pd.SparseDtype(bool, False)),
        FLAGS * [1, 2, 3, 1],
        (FLAGS * [1, 1, 1, 2]).assign(rice=0, oil=0, salt=0, remarks="checked"),
        FLAGS.astype(int).assign(bread=[1, "N/A", 1, 0]),
        FLAGS.astype(int).reset_index(names="TID"),
        FLAGS.map({True: "Yes", False: "no"}.get),
    ],
)
def test_baskets_in_memory(data):
    assert contents(tracer.apriori(data)) == list(map(tuple, BASKETS))


@pytest.mark.parametrize(
    "text",
    [
        "bread,milk\nmilk\nbread,jam,milk\njam,tea\n",
        "bread, milk,\nMilk ,,\n\nbread,jam,milk\njam,tea,\n",
        "Sales in May\n\nbread,milk\nmilk\nbread,jam,milk\njam,tea\n",
        "bread milk\nmilk\nbread jam milk\njam tea\n",
        "bread、milk\nmilk\nbread、jam、milk\njam、tea\n",
        "{bread, milk}\n{milk}\n{bread, jam, milk}\n{jam, tea}\n",
        "T1 bread milk\nT2 milk\nT3 bread jam milk\nT4 jam tea\n",
        "1,bread,milk\n2,milk\n3,bread,jam,milk\n4,jam,tea\n",
        "T1: bread, milk\nT2: milk\nT3: bread, jam, milk\nT4: jam, tea\n",
        "tid,items\nT1,bread,milk\nT2,milk\nT3,bread,jam,milk\nT4,jam,tea\n",
        'Sales\n\ntid,items\n1,"bread,milk"\n2,milk\n3,"bread,jam,milk"\n4,"jam,tea"\n',
        "事务ID\t商品\n1\tbread，milk\n2\tmilk\n3\tbread，jam，milk\n4\tjam，tea\n",
        "Item 1,Item 2,Item 3\nbread,milk,\nmilk,,\nbread,jam,milk\njam,tea,\n",
        "bread;jam;milk;tea\n1;0;1;0\n0;0;1;0\n1;1;1;0\n0;1;0;1\n",
        "bread,jam,milk,tea\nx,,x,\n,,x,\nx,x,x,\n,x,,x\n",
        FLAGS.to_csv(),
        PADDED.to_csv(),
        PADDED.to_csv(index=False),
        pd.DataFrame(PAIRS).to_csv(index=False, header=False),
        pd.DataFrame(PAIRS, columns=["Transaction", "Item"]).to_csv(),
        pd.DataFrame(PAIRS, columns=["who", "what"]).to_csv(index=False),
        "@relation r\n"
        + "".join(f"@attribute {name} {{t}}\n" for name in ("bread", "jam", "milk", "tea"))
        + "@data\nt,?,t,?\n?,?,t,?\nt,t,t,?\n?,t,?,t\n",
    ],
)
def test_baskets_in_files(text):
    assert contents(tracer.apriori(read_baskets(text))) == list(map(tuple, BASKETS))


def test_a_ragged_workbook():
    PADDED.to_excel(file := io.BytesIO(), index=False, header=False)
    assert contents(tracer.apriori(read_baskets(file))) == list(map(tuple, BASKETS))


@pytest.mark.parametrize(
    ("text", "baskets"),
    [
        ("1 2 5\n2 4\n3 4 5\n", ["{1 2 5}", "{2 4}", "{3 4 5}"]),
        ("1,2,5\n2,4\n1,10\n", ["{1 2 5}", "{2 4}", "{1 10}"]),
        ("I1,I2\nI1,I3\n", ["{I1 I2}", "{I1 I3}"]),
        ('tid,items\n1,"1,2"\n2,"007,1"\n3,\n', ["{1 2}", "{1 007}", "{}"]),
        ("tid,item\n1,whole milk\n1,tea\n2,tea\n", ["{tea, whole milk}", "{tea}"]),
        ("a,b,c\nx,u,p\nx,v,q\n", ["{a=x b=u c=p}", "{a=x b=v c=q}"]),
        ("tea,basket\n1,0\n0,1\n", ["{tea}", "{basket}"]),
        ("a,b,c\n2,0,1\n0,1,0\n1,0,0\n", ["{a c}", "{b}", "{a}"]),
    ],
)
def test_what_could_be_misread(text, baskets):
    assert written(tracer.apriori(read_baskets(text))) == baskets


def test_items_keep_their_type_and_empty_baskets_count():
    run = tracer.apriori([[10, 2], [np.int64(2), 10.0, None], [], []])
    assert run.model.itemsets.to_numpy().tolist()[-1] == [(2, 10), 2, 0.5]


def test_the_table_grows_with_the_items_present():
    assert len(tracer.apriori([[n, n + 1] for n in range(1000)]).events.table) == 2000


@pytest.mark.parametrize(
    "text",
    [
        "object,time,events\n,(s),\nA,10,c\nB,1,b\nA,9,b a\nB,2,a\nB,3,c\n",
        "A,1,a,b\nA,2,c\nB,1,b\nB,2,a\nB,3,c\n",
        "event,user,date\na,A,2024-01-09\nb,A,2024-01-09\nc,A,2024-01-10\n"
        "c,B,2024-03-01\na,B,2024-02-01\nb,B,2023-12-31\n",
        "who,what\nA,a b\nA,c\nB,b\nB,a\nB,c\n",
        "<{a,b},{c}>\n<{b},{a},{c}>\n",
        "sid,sequence\n10,<(ab)c>\n20,<bac>\n",
    ],
)
def test_sequences_in_files(text):
    assert written(tracer.gsp(read_sequences(text))) == HISTORIES


def test_an_events_name_may_have_spaces():
    log = pd.DataFrame({"user": [1, 1, 2], "page": ["log in", "add to cart", "pay"]})
    assert written(tracer.gsp(log)) == ["<{log in}{add to cart}>", "<{pay}>"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tracer.apriori([]), "no items"),
        (lambda: tracer.apriori("baskets.csv"), "read_baskets"),
        (lambda: tracer.apriori([[["a"], ["b"]]]), "use gsp"),
        (lambda: tracer.apriori(BASKETS, min_support=20), "Write 20% as 0.2"),
        (lambda: tracer.apriori(BASKETS, min_support=float("nan")), "min_support cannot"),
        (lambda: tracer.apriori(BASKETS, min_support=0.2, min_count=2), "only one"),
        (lambda: tracer.apriori(BASKETS, as_frequent=True), "equally long"),
        (lambda: tracer.apriori(FLAGS.assign(jam=[0, 0, "l", 1])), "Row 3 has 'l' in column 'jam'"),
        (lambda: tracer.apriori(FLAGS, items="mlik"), "Did you mean 'milk'"),
        (lambda: tracer.apriori(read_baskets("tid,item\n1,a\n,b\n")), "Row 2 has no 'tid'"),
        (lambda: read_baskets("tid,items\n"), "no rows"),
        (lambda: tracer.gsp(["<{a}{b>"]), "bracket"),
        (lambda: tracer.gsp([{"a", "b"}]), "no order"),
        (lambda: tracer.gsp(tracer.example("weather")), "object=, time= and events="),
        (lambda: tracer.gsp(read_sequences("id,date,event\nA,01/02/2024,x\n")), "2024-01-31"),
    ],
)
def test_bad_input_names_the_cure(call, message):
    with pytest.raises(tracer.TracerError, match=message):
        call()


def test_the_command_reads_ragged_lines(tmp_path, capsys):
    path = tmp_path / "购物 篮.csv"
    path.write_text("牛奶,面包\n牛奶\n面包,牛奶,茶\n", encoding="utf-8-sig")
    main(["run", "apriori", str(path), "--min-count", "2", "--result"])
    assert "{牛奶 面包}: 2" in capsys.readouterr().out
