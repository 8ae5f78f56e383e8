"""What `solve` shows with no option."""

import re

import pytest

from jabuka_solver import Solver
from jabuka_solver.cli.text.terminal import HEIGHT, WIDTH

THIRTY = "a a e e e i o o s s t t r r l l n c d p h g e i nd or u w y b"
LAID = ["--theirs", "cat", "house", "plant", "--mine", "dog"]


def parts(screen):
    """Each tip's line with its reason, and the other words."""
    top, _, rest = re.sub(r"Beyond \w+ reach\n", "", screen).partition("Other words\n")
    tips = re.findall(r"(?m)^ *([+-]\d+  .*)\n((?: {6}.*\n)+)", top)
    paragraphs = re.sub(r"(?m)^  (make|(take|extend) \S+)", "", re.match(r"( .*\n)*", rest)[0])
    others = [re.sub(r"\W", "", word) for word in paragraphs.split() if word[0] != "+"]
    return [(line, " ".join(reason.split())) for line, reason in tips], others


def test_a_small_pool_shows_every_word_and_says_nothing_twice(jabuka):
    screen = jabuka("solve", "--beans", "a o nd r m").out
    tips, others = parts(screen)
    assert len({reason for _, reason in tips}) == len(tips) > 1
    words = [re.sub(r"\W", "", line.split()[2]) for line, _ in tips] + others
    assert sorted(words) == sorted(Solver(engine="plain").makeable("a o nd r m"))
    assert "Score" not in screen and "To see the other" not in screen


@pytest.mark.parametrize(("reach", "longest"), [("child", 7), ("family", 9)])
def test_a_large_pool_fills_one_screen_within_reach(jabuka, reach, longest):
    screen = jabuka("solve", "--beans", THIRTY, *LAID, "--reach", reach).out
    lines, (tips, others) = screen.splitlines(), parts(screen)
    assert HEIGHT - 4 <= len(lines) < HEIGHT and max(map(len, lines)) <= WIDTH
    assert "Score: you 3, them 13" in lines
    assert len(others) > 30 and max(map(len, others)) <= longest
    total, hidden = re.search(r"([\d,]+) plays. To see the other ([\d,]+),", screen).groups()
    assert int(total.replace(",", "")) - int(hidden.replace(",", "")) == len(tips) + len(others)


def test_a_take_that_ranks_below_a_make_says_why(jabuka, tmp_path):
    (tmp_path / "w.txt").write_text("fizzy\ncats\ncasts\n")
    ask = ("solve", "f i z z y s s", "--theirs", "cat", "--add", 1, "--words", tmp_path / "w.txt")
    [(best, _), (take, why)], _ = parts(jabuka(*ask).out + "Other words\n")
    assert best.split()[1] == "make" and take.split()[1] == "take"
    assert why.startswith('They can take it as "casts".')


def test_words_past_the_reach_come_last_and_are_called_so(jabuka):
    only = ["--theirs", "plant", "--action", "take", "--reach", "child"]
    within, _, past = jabuka("solve", "e s r d", *only).out.partition("Beyond child reach\n")
    assert max(map(len, parts(within)[1])) == 6 and "planets" in past


def test_after_the_final_flip_the_other_words_say_how_they_end(jabuka):
    table = ["--theirs", "frog", "quick", "tiger", "--mine", "jump", "--face-down", 0]
    screen = jabuka("solve", "--beans", "s", *table).out
    assert re.search(r"take tiger +\+11 wins: .*tribes", screen)
    assert re.search(r"extend jump +\+1 loses: jumps", screen)


def test_more_laid_words_than_lines_still_fit(jabuka):
    words = Solver(vocab="common", engine="plain").words(length=4)[::40][:20]
    screen = jabuka("solve", "--beans", "s e r t", "--theirs", *words).out
    assert len(screen.splitlines()) < HEIGHT and parts(screen)[1]
