"""How the code is put together. import-linter holds the layers, and these hold the rest."""

import ast
import compileall
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from jabuka_solver.support import cache

ROOT = Path(__file__).parents[2]
PACKAGE = Path(cache.PACKAGE)
# The standard library's own public names that begin with an underscore.
NOT_PRIVATE = {"_asdict", "_fields", "_fields_", "_make", "_replace", "_exit"}
NOT_PRIVATE |= {"_getvalue", "_final_module"}  # numba has no other names for an extension to use.
NOT_PRIVATE |= {"_repr_html_"}  # Jupyter's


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


def test_the_cache_key_covers_all_the_code_that_fills_an_entry():
    rules = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    outermost = rules["contracts"][0]["layers"][: len(cache.OUTER_ROOMS)]
    assert sorted(outermost) == sorted(cache.OUTER_ROOMS)
    for room in outermost:
        for path in (PACKAGE / room).rglob("*.py"):
            assert not re.search(r"cache\.key|fast\.compiler", path.read_text("utf-8")), path


@pytest.mark.parametrize(
    ("edited", "outdates"),
    [
        ("index/fast/sifting.py", True),
        ("index/fast/deeper/new_kernels.py", True),
        ("limits.py", True),
        ("cli/dispatch.py", False),
    ],
)
def test_an_edit_changes_the_cache_key_unless_it_is_in_an_outer_room(tmp_path, edited, outdates):
    copy = shutil.copytree(PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc"))
    (copy / edited).parent.mkdir(exist_ok=True)
    with (copy / edited).open("a") as file:
        file.write("# A comment.\n")
    assert (cache.code_digest(str(copy)) != cache.code_digest()) == outdates


@pytest.mark.process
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
