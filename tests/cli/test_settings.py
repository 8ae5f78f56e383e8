import json

import pytest
from conftest import DATA


def test_a_file_in_format_1_sets_the_table_and_an_option_wins(jabuka):
    ask = ("solve", "s n l", "--mine", "pot", "--theirs", "dot", "--json")
    settings = ("--settings", DATA / "settings-format-1.toml")
    options = "--set printed --min-length 4 --ends-only --no-plurals".split()  # noqa: SIM905
    assert jabuka(*ask, *settings).out == jabuka(*ask, *options, "--words", DATA / "toy.txt").out
    assert json.loads(jabuka(*ask, *settings, "--set", "standard").out)["set"] == "standard"
    assert '"dots"' in jabuka(*ask, *settings, "--plurals").out
    assert '"dots"' not in jabuka(*ask, *settings).out
    assert jabuka("beans", *settings).out.startswith("printed")


def test_a_file_that_is_found_is_announced_and_can_be_ignored(jabuka, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bans.txt").write_text("sand\n")
    (tmp_path / "jabuka.toml").write_text('deny = "bans.txt"', encoding="utf-8-sig")
    ran = jabuka("check", "sand")
    assert ran.status == 1 and "jabuka.toml" in ran.err
    assert jabuka("check", "sand", "--no-settings").status == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("vocab = ", "not valid TOML"),
        ("format = 3", "Upgrade"),
        ("format = 0", "format must be"),
        ('reach = "kid"', "reach must be one of child"),
        ("their-reach = 1", "their_reach must be one of child"),
        ("word = 1", 'key "word" is unknown'),
        ('no-plurals = "yes"', "no_plurals must be true or false"),
        ("min_length = 2", "min_length must be"),
        ("deny = ['a']", "deny must be a file's name"),
        ('words = "gone.txt"', "does not exist"),
    ],
)
def test_a_mistake_gets_its_key_and_its_reason(jabuka, tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text)
    ran = jabuka("solve", "cat", "--settings", tmp_path / "s.toml")
    assert ran.status == 2 and cause in ran.err
