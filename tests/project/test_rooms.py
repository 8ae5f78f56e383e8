"""How the code is put together. import-linter holds the layers, and these hold the rest."""

import ast
import compileall
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

from jabuka_solver.support import code_digest

ROOT = Path(__file__).parents[2]
PACKAGE = Path(code_digest.PACKAGE)
# The standard library's own public names that begin with an underscore.
NOT_PRIVATE = {"_asdict", "_fields", "_make", "_replace", "_exit"}


def others_private_names(source):
    """The underscore names that a module imports, or reaches for without defining them."""
    own, used = set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
            ):
                own.add(name)
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                own.add(name)
            case ast.Attribute(attr=name) | ast.alias(name=name):
                used.add(name)
    return {name for name in used - own - NOT_PRIVATE if name[0] == "_" and name[-2:] != "__"}


def test_the_check_for_private_names_finds_them():
    source = "from a import _b\nclass C:\n def f(self, d):\n  self._e = d._f\n  d._g = d._e"
    assert others_private_names(source) == {"_b", "_f", "_g"}


def test_no_module_uses_anothers_private_names():
    folders = ("jabuka_solver", "yubibo_sim", "wordlists", "benchmarks", "tests")
    found = {
        str(path.relative_to(ROOT)): names
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        if (names := others_private_names(path.read_text(encoding="utf-8")))
    }
    assert found == {}


def test_brute_force_imports_only_the_standard_library():
    nodes = ast.walk(ast.parse((ROOT / "tests" / "helpers" / "brute.py").read_text()))
    lines = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {line.split()[1] for line in lines} == {"re", "collections", "itertools", "pathlib"}


@pytest.mark.parametrize(
    ("kind", "fillers"),
    [
        ("beans", ["rules.bean_files"]),
        ("index", ["index.building"]),
        ("nodes", ["index.node_building", "lexicon.vocabulary"]),
        ("games", ["advice.fast.game_kernels"]),
        ("graph", ["analysis.fast.graph_kernels"]),
        ("kernels", ["index.fast.hint_kernels", "index.fast.analysis_kernels"]),
        ("kernels", [f"index.fast.{job}_kernels" for job in ("best", "count", "play")]),
        ("kernels", ["index.fast.take_kernels", "index.fast.odds_kernels"]),
    ],
)
def test_a_cache_key_covers_all_the_code_that_fills_its_entry(kind, fillers):
    graph = grimp.build_graph("jabuka_solver", cache_dir=None)
    modules = {f"jabuka_solver.{name}" for name in fillers}
    modules |= {above for name in modules for above in graph.find_upstream_modules(name)}
    # The key of an index's nodes holds the key of that index.
    kinds = [kind, "index"] if kind == "nodes" else [kind]
    covered = {
        ".".join(Path(path).relative_to(PACKAGE.parent).with_suffix("").parts)
        for each in kinds
        for part in code_digest.CODE_BEHIND[each]
        for path in code_digest.source_files(str(PACKAGE / part))
    }
    packages = {name.removesuffix(".__init__") for name in covered}
    assert modules - covered - packages == set()


@pytest.mark.parametrize(
    ("edited", "changed"),
    [
        ("index/fast/sifting.py", {"kernels", "games"}),
        ("index/fast/deeper/new_kernels.py", {"kernels", "games"}),
        ("lexicon/readers/lines.py", {"index"}),
        ("index/format.py", {"index", "kernels", "games"}),
        ("advice/value.py", {"games"}),
        ("analysis/fast/graph_plays.py", {"graph"}),
        ("advice/fitted.py", set()),
        ("solver.py", set()),
        ("lexicon/definitions.py", set()),
        ("rules/judge.py", set()),
    ],
)
def test_an_edit_changes_only_the_keys_that_depend_on_it(tmp_path, edited, changed):
    copy = shutil.copytree(PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc"))
    (copy / edited).parent.mkdir(exist_ok=True)
    with (copy / edited).open("a") as file:
        file.write("# A comment.\n")
    digest = code_digest.code_digest
    assert {k for k in code_digest.CODE_BEHIND if digest(k, str(copy)) != digest(k)} == changed


def test_an_installation_that_is_stripped_to_its_bytecode_still_answers(tmp_path):
    copy = shutil.copytree(
        PACKAGE, tmp_path / "jabuka_solver", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copytree(ROOT / "wordlists", copy / "wordlists")
    compileall.compile_dir(copy, quiet=1, legacy=True)
    for source in copy.rglob("*.py"):
        source.unlink()
    program = (
        "import jabuka_solver as j;"
        "print(j.__file__, *j.Solver(['cat'], engine='plain').makeable('tan'))"
    )
    out = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert out == f"{copy / '__init__.pyc'} cat\n"
