import ast
from pathlib import Path

import bvtui

# Each may import only those before it.
LAYERS = ["core", "data", "analysis", "views", "state", "files", "sharing", "lessons", "charts", "tui", "api", "cli"]
HOMES = {"textual": ("tui/app", "tui/bands"), "plotext": ("charts/plot",), "rich": ("charts/", "tui/")}
HOMES |= dict.fromkeys(("pandas", "sklearn", "joblib"), ("data/",))


def imports():
    root = Path(bvtui.__file__).parent
    for path in root.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (
                    (path.relative_to(root).with_suffix("").as_posix(), (prefix + each.name).split("."))
                    for each in node.names
                )


def test_imports_run_one_way():
    found = [(file, name[1]) for file, name in imports() if name[0] == "bvtui" and not file.startswith("__")]
    assert len(found) > 300
    assert [(file, layer) for file, layer in found if LAYERS.index(layer) > LAYERS.index(file.split("/")[0])] == []


def test_each_library_stays_in_its_own_files():
    assert [(file, name[0]) for file, name in imports() if not file.startswith(HOMES.get(name[0], ""))] == []
