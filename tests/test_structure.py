"""Rules of the package's shape that import-linter cannot state."""

import ast
from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "csp_engine"
TREES = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}

SHARED_NAMES = {
    "Call": "as written, in `syntax`, and as ground",
    "Entities": "as written, in `syntax`, and as ground",
    "Propagator": "the field's word in the kernel, and the released name for users",
}


def nodes(kind):
    found = [(path, node) for path, tree in TREES.items() for node in ast.walk(tree)]
    return [(path, node) for path, node in found if isinstance(node, kind)]


def test_no_two_classes_share_a_name_without_a_reason():
    names = Counter(node.name for _, node in nodes(ast.ClassDef))
    assert {name for name, count in names.items() if count > 1} == SHARED_NAMES.keys()


def test_only_the_solver_refuels():
    refuelling = {
        path.relative_to(PACKAGE).as_posix()
        for path, node in nodes(ast.Assign)
        if any(getattr(target, "attr", "") == "fuel" for target in node.targets)
    }
    assert refuelling == {"solving/solver.py", "testing/reasons.py"}  # which tests the bare kernel


def test_nothing_reaches_into_a_model():
    reaching = {
        path.relative_to(PACKAGE).as_posix()
        for path, node in nodes(ast.Attribute)
        if node.attr.startswith("_") and getattr(node.value, "id", "") == "model"
    }
    assert reaching == {"api/model.py"}
