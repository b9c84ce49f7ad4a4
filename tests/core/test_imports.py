"""Imports point one way."""

import ast
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "explainer"
LAYERS = (
    ("model",),
    ("language", "propagate"),
    ("arguments", "proof"),
    ("rules", "techniques"),
    ("search",),
    ("plan", "formats"),
    ("render",),
    ("apps",),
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
    files = sorted([*(SOURCE / package).rglob("*.py"), *SOURCE.glob(f"{package}.py")])
    assert files
    return {
        (str(path.relative_to(SOURCE)), name.split(".")[1])
        for path in files
        for name in imports(path)
        if name.startswith("explainer.")
    }


@pytest.mark.parametrize("package", RANK)
def test_a_package_imports_only_from_earlier_layers(package):
    upward = {(file, other) for file, other in reached(package) if other != package and RANK[other] >= RANK[package]}
    assert not upward


def test_every_package_has_its_layer_as_the_architecture_lists_them():
    assert set(RANK) == {path.relative_to(SOURCE).parts[0].removesuffix(".py") for path in SOURCE.rglob("[a-z]*.py")}
    table = (SOURCE.parent / "docs" / "architecture.md").read_text("utf-8").split("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE)))
    assert sorted(listed) == sorted(RANK) and listed == sorted(listed, key=RANK.get)


def test_the_checker_shares_no_code_with_the_techniques():
    assert {other for _, other in reached("proof")} == {"model", "proof"}


def test_only_the_proofs_import_z3():
    users = (path for path in SOURCE.rglob("*.py") if any(name.split(".")[0] == "z3" for name in imports(path)))
    assert {path.relative_to(SOURCE).parts[0] for path in users} == {"proof"}


def test_no_sentence_tries_a_constraint_for_itself():
    def tries(path):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        called = (node.func for node in nodes if isinstance(node, ast.Call))
        return any(isinstance(each, ast.Attribute) and each.attr in ("holds", "test") for each in called)

    assert [path.name for path in (SOURCE / "render").rglob("*.py") if tries(path)] == ["asking.py"]
