"""Students for tests and benchmarks.

They see only the text of their notebook, and work it by hand to three decimals, with none of the
tracer's arithmetic.
"""

import json
import math
import re
from collections import Counter
from itertools import combinations, pairwise, product
from pathlib import Path

# Each kind of student on the example spec "trees", with the verdicts and the total that they earn.
PLANTED = {
    "careful": ({}, 10),
    "natural_log": (
        {"q1": "wrong natural_log", "q2": "repeated natural_log", "q3": "repeated natural_log"},
        9,
    ),
    "unweighted": ({"q2": "wrong unweighted", "q3": "repeated unweighted"}, 9),
    "stopped_early": ({"q3": "wrong stopped_early"}, 9),
    "no_one_minus": ({"q5": "wrong no_one_minus", "q7": "followed"}, 9),
    "two_slips": ({"q3": "wrong reversed", "q6": "wrong plain_sum", "q7": "repeated plain_sum"}, 8),
    "gave_up": ({"q8": "missing", "q9": "missing"}, 7),
}


def tables_in(text):
    blocks = [block.splitlines() for block in text.split("\n\n")]
    grids = [[re.split(r"  +", line) for line in block if "  " in line] for block in blocks]
    return [[dict(zip(g[0], row, strict=True)) for row in g[1:]] for g in grids if len(g) > 2]


def asked(text, pattern):
    return re.search(pattern, text).groups()


def attributes(rows):
    return list(rows[0])[1:-1]


def label(row):
    return list(row.values())[-1]


def entropy_of(counts, log=math.log2):
    return round(sum(round(-n / sum(counts) * log(n / sum(counts)), 3) for n in counts), 3)


def entropy(rows, log=math.log2):
    return entropy_of(Counter(map(label, rows)).values(), log)


def gini(rows):
    return 1 - sum(round((n / len(rows)) ** 2, 3) for n in Counter(map(label, rows)).values())


def split(rows, attribute):
    return {v: [r for r in rows if r[attribute] == v] for v in sorted({r[attribute] for r in rows})}


def left_over(groups, measure=entropy):
    size = sum(map(len, groups))
    return round(sum(round(len(g) / size * measure(g), 3) for g in groups), 3)


def gain(rows, attribute):
    return entropy(rows) - left_over(split(rows, attribute).values())


def best(rows):
    """The last of the tied attributes, where the tracer takes the first."""
    useful = [each for each in attributes(rows) if len(split(rows, each)) > 1]
    return max(reversed(useful), key=lambda each: gain(rows, each))


def two_ways(rows, attribute, values):
    return [[r for r in rows if (r[attribute] in values) == side] for side in (True, False)]


def grow(rows):
    if len(set(map(label, rows))) == 1:
        return label(rows[0])
    return {best(rows): {value: grow(group) for value, group in split(rows, best(rows)).items()}}


def solve_entropy(text, rows):
    branches = re.findall(r"where (\w+) = (\w+)\?", text)
    return [entropy(rows), *(entropy(split(rows, name)[value]) for name, value in branches)]


def solve_gain(text, rows, slip=""):
    groups = split(rows, *asked(text, r"gain of (\w+)\?")).values()
    log = math.log if slip == "natural_log" else math.log2
    before, after = entropy(rows, log), left_over(groups, lambda group: entropy(group, log))
    if slip == "unweighted":
        after = round(sum(map(entropy, groups)) / len(groups), 3)
    fall = {"stopped_early": after, "two_slips": after - before}.get(slip, before - after)
    return [before, after, fall, best(rows)]


def solve_next_split(text, rows):
    root, value = asked(text, r"in the branch (\w+) = (\w+)\.")
    assert gain(rows, root) > gain(rows, best(rows)) - 0.005
    rows = split(rows, root)[value]
    return [entropy(rows), gain(rows, *asked(text, r"gain of (\w+) in")), best(rows)]


def solve_gain_ratio(text, rows):
    def working(attribute):
        information = entropy_of([len(group) for group in split(rows, attribute).values()])
        return [gain(rows, attribute), information, gain(rows, attribute) / information]

    root = max(attributes(rows), key=lambda each: working(each)[2])
    return [*working(*asked(text, r"gain of (\w+)\?")), root]


def solve_gini(text, rows, slip=""):
    def least(attribute):
        values = list(split(rows, attribute))
        ways = (way for size in range(1, len(values)) for way in combinations(values, size))
        return min(left_over(two_ways(rows, attribute, way), gini) for way in ways)

    attribute, values = asked(text, r"into (\w+) (?:=|in) (.+) and the rest")
    groups = two_ways(rows, attribute, re.findall(r"\w+", values))
    before = 1 - gini(rows) if slip == "no_one_minus" else gini(rows)
    after = sum(map(gini, groups)) if slip == "two_slips" else left_over(groups, gini)
    return [before, after, before - after, min(attributes(rows), key=least)]


def solve_cut(text, rows):
    [name] = attributes(rows)
    rows = sorted(rows, key=lambda row: int(row[name]))
    gains = {
        (int(low[name]) + int(high[name])) / 2: entropy(rows) - left_over([rows[:n], rows[n:]])
        for n, (low, high) in enumerate(pairwise(rows), 1)
        if label(low) != label(high)
    }
    return [list(gains), max(gains, key=gains.get), max(gains.values())]


def solve_tree(text, rows):
    return [best(rows), grow(rows)]


def solve_pruning(text, leaves, bounds):
    bound = {(int(row["N"]), int(row["E"])): float(row["U"]) for row in bounds}
    counts = [(int(leaf["cases"]), int(leaf["errors"])) for leaf in leaves]
    yes = sum(n - e if label(f) == "yes" else e for f, (n, e) in zip(leaves, counts, strict=True))
    size = sum(n for n, _ in counts)
    subtree = sum(n * bound[n, e] for n, e in counts)
    leaf = size * bound[size, min(yes, size - yes)]
    return [subtree, leaf, "prune" if leaf <= subtree else "keep"]


def solve_faulty_step(text, rows, lines):
    right = [entropy(rows)]
    for name in attributes(rows):
        right += [left_over(split(rows, name).values()), gain(rows, name)]
    pairs = zip(lines, right, strict=True)
    return next([int(line["line"]), v] for line, v in pairs if abs(float(line["value"]) - v) > 0.01)


def solve_change_a_label(text, rows):
    target, classes = list(rows[0])[-1], set(map(label, rows))
    for row in reversed(rows):
        changed = [r | {target: min(classes - {label(r)})} if r is row else r for r in rows]
        if best(changed) != best(rows):
            return [int(row["id"]), best(changed)]


def solve_version_space(text, rows, new):
    groups = {"black": ("clubs", "spades"), "red": ("diamonds", "hearts"), "face": tuple("JQK")}
    groups["number"] = tuple(map(str, range(1, 11)))

    def above(value):
        return [value, *(g for g in groups if value in groups[g] and "suit" in rows[0]), "any"]

    def covers(hypothesis, row):
        return all(h in above(row[a]) for h, a in zip(hypothesis, attributes(rows), strict=True))

    every = product(*(above(rows[0][each]) for each in attributes(rows)))
    space = [h for h in every if all(covers(h, row) == (label(row) == "yes") for row in rows)]
    torn = [int(row["id"]) for row in new if len({covers(h, row) for h in space}) == 2]
    return [len(space), list(space[0]), torn]


solve_cards = solve_version_space


def solve(name, text, **how):
    answers = globals()[f"solve_{name}"](text, *tables_in(text), **how)
    return [round(each, 3) if isinstance(each, float) else each for each in answers]


def work_through(shown, kind):
    """The answers to the example spec "trees"."""
    _, first, second, third = re.split("Information gain|The Gini index|Find the faulty", shown)
    answers = [*solve("gain", first, slip=kind), *solve("gini", second, slip=kind)[:3]]
    answers += [] if kind == "gave_up" else solve("faulty_step", third)
    return {f"q{n}": answer for n, answer in enumerate(answers, 1)}


class Classroom:
    """Everyone downloads the one notebook."""

    def __init__(self, handout: Path):
        self.text = handout.read_text(encoding="utf-8")
        names = {}
        exec("".join(json.loads(self.text)["cells"][1]["source"]), names)  # Our own first cell.
        self.homework = names["homework"]

    def answers(self, id_, kind="careful"):
        return work_through(str(self.homework.show(id_)), kind)

    def notebook(self, id_, kind="careful", **written):
        """As it is saved after running every cell. `written` replaces some answers' text."""
        notebook = json.loads(self.text)
        answers = {name: repr(value) for name, value in self.answers(id_, kind).items()} | written
        sources = []
        for cell in notebook["cells"]:
            source = "".join(cell["source"]).replace('student_id = ""', f'student_id = "{id_}"')
            source = re.sub(
                r"(q\d+) = \.\.\.", lambda m: f"{m[1]} = {answers.get(m[1], '...')}", source
            )
            cell["source"] = source.splitlines(keepends=True)
            sources.append(source)
            if call := re.search(r"homework.show\(student_id, (\d+)", source):
                shown = self.homework.show(id_, int(call[1]))
                data = {"text/plain": str(shown).splitlines(True), "text/html": shown._repr_html_()}
                cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
        printed = self.homework.confirm(sources[2:], {}).splitlines(keepends=True)
        notebook["cells"][-1]["outputs"] = [
            {"output_type": "stream", "name": "stdout", "text": printed}
        ]
        return notebook

    def hand_in(self, ids, folder: Path):
        """Returns each student's kind."""
        folder.mkdir(parents=True, exist_ok=True)
        kinds = {id_: list(PLANTED)[n % len(PLANTED)] for n, id_ in enumerate(ids)}
        for id_, kind in kinds.items():
            save(self.notebook(id_, kind), folder / f"hw1_{id_}.ipynb")
        return kinds


def save(notebook, path: Path):
    path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8")


def write_roster(path: Path, size: int):
    ids = [f"{n:08}" for n in range(240001, 240001 + size)]
    names = [
        "".join(each)
        for each in product("赵钱孙李周吴郑王冯陈褚卫蒋", *["文明华安宁平志秀兰春海云山"] * 2)
    ]
    lines = ["学号,姓名", *(f"{id_},{name}" for id_, name in zip(ids, names, strict=False))]
    path.write_text("\n".join(lines), encoding="utf-8")
    return ids
