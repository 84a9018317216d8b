"""python -m tests.pinned: records what each command gives, for test_pinned.py to hold it to.

Run it only when a result is meant to change. These are no independent answers: they show that nothing moved.
"""

import json
import shlex
from pathlib import Path

import bvtui
from bvtui.cli.flags import parse
from bvtui.core.families import FAMILIES

FILE = Path(__file__).with_name("pinned.jsonl")
COMMANDS = [
    *(f"sweep --family {name} --sets 8 --points 12" for name, each in FAMILIES.items() if not each.needs_labels),
    "sweep penguins --target sex --family logistic --sets 8",
    "sweep --preset textbook",
    "sweep --over points --values 10,50 --sets 8",
    "sweep --over depth --family boosting --values 1,3 --sets 8",
    "sweep --over hidden --reveal --hidden 0.3 --values 0,0.5 --irrelevant 2 --sets 8",
    "sweep --family bagging --averaging fresh --values 1,5 --noise-shape heavy --inputs grid --sets 8",
    "sweep engel --over points --values 50,200 --sets 8",
    "sweep penguins --target sex --family ridge --values 1,100 --sets 8",
    "diagnose --capacity 1 --sets 20",
    "diagnose --family tree --capacity 8 --sets 20",
    "diagnose --evidence dataset --family ridge --degree 3 --sets 20",
    "diagnose --evidence dataset --leak --family knn --capacity 1 --sets 20",
    "diagnose engel",
    "diagnose penguins --target species --family knn --capacity 3 --metric log-loss",
    "diagnose --train 0.9 --validation 0.7 --metric r2",
    "select --points 25 --values 1,4,9",
    "select --family knn --values 1,5",
    "select penguins --values 1,2 --group island",
    "levers --sets 20",
    "levers --family boosting --hidden 0.3 --sets 8",
    "levers engel --sets 8",
    "tournament --sets 8 --values 1,4",
]


def result(command):
    name, given = parse(shlex.split(command))
    if "file" in given:
        given["data"] = given.pop("file")
    return getattr(bvtui, name)(**given).to_dict()


if __name__ == "__main__":
    FILE.write_text("".join(json.dumps([each, result(each)], ensure_ascii=False) + "\n" for each in COMMANDS))
