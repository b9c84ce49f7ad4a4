"""Imports point one way."""

import ast
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "explainer"
LAYERS = (
    ("model",),
    ("language", "position"),
    ("rules", "techniques", "proof"),
    ("engine",),
    ("pictures", "formats"),
    ("guide",),
)
RANK = {package: rank for rank, layer in enumerate(LAYERS) for package in layer}


def imports(path):
    """All that a file imports, at any depth, as dotted names."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def reached(package):
    files = sorted((SOURCE / package).rglob("*.py"))
    assert files
    return {
        (str(path.relative_to(SOURCE)), name.split(".")[1])
        for path in files
        for name in imports(path)
        if name.startswith("explainer.")
    }


@pytest.mark.parametrize("package", RANK)
def test_no_package_imports_a_later_one(package):
    upward = {(file, other) for file, other in reached(package) if RANK.get(other, len(LAYERS)) > RANK[package]}
    assert upward <= {("model/inference.py", "position")}  # for a type annotation alone


def test_the_checker_shares_no_code_with_the_techniques():
    assert {other for _, other in reached("proof")} == {"model", "proof"}


def test_only_the_proofs_import_z3():
    users = {path.parent.name for path in SOURCE.rglob("*.py") if any(n.split(".")[0] == "z3" for n in imports(path))}
    assert users == {"proof"}
