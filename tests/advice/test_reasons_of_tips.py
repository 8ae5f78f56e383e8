"""What tips and comparisons say is true of the table, by brute force and by eye."""

import pickle
import random
from collections import Counter
from itertools import permutations

import brute
import pytest
from asking import table

from jabuka_solver import LaidWord, Position, Solver, TableWord
from jabuka_solver.advice.comparing import compare
from jabuka_solver.advice.spotting import Spotter
from jabuka_solver.answers.questions import thinks
from jabuka_solver.game import Game
from jabuka_solver.hints.difficulty import chance_to_find, change_of, difficulty, familiarity_of
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.reasons import in_words
from jabuka_solver.solver import engine_of

BEANS = brute.STANDARD
WORDS = """
    and ant ants art arts band bands bat bats boat boats bond bonds brand cart carts cat cats coat
    coats dart darts dog dogs dot dots drop drops fork forks frog frogs goat goats grand oat oats
    pan pans pant pants part parts pat pats pod pods pond ponds port ports pot pots quart quartz
    rat rats road roads roast rod rods sad sand sandbar sat sport spot stand star stop strand tan
    tar toad toads top tops
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.fixture(scope="module")
def small():
    return Solver(WORDS, engine="plain")


def seeded_table(seed):
    rng = random.Random(seed)
    laid = [brute.random_laid(rng, WORDS, BEANS, blank_chance=0.05) for _ in range(4)]
    words = tuple(TableWord(LaidWord.parse(text), place % 2) for place, text in enumerate(laid))
    pool = tuple(brute.random_pool(rng, WORDS, BEANS, 8))
    blanks = rng.choice([0, 0, 1]), rng.choice([0, 0, 1, 2])
    return Position(("a", "b"), pool, words, blanks, rng.choice([1, 3, 20, 40]))


class Truth:
    """A player's plays, found by trying every way to lay every word."""

    def __init__(self, solver, reach):
        self.engine, self.reach = engine_of(solver), REACHES[reach]

    def plays(self, action, old, pool, blanks=0):
        """For each word, the best chance to find it. `old` is a `TableWord` or None."""
        reach, found = self.reach, {}
        laid, text = (old.laid, brute.Laid(str(old.laid))) if old else (None, brute.Laid(""))
        for word in set(WORDS) - {text.word, *(old.past if old else ())}:
            familiarity = familiarity_of(word, self.engine.lexicon)
            for faces in brute.ways(word, BEANS):
                change = change_of(laid or LaidWord(()), faces, self.engine.bean_set)
                added = len(faces) - len(text.faces)
                short = 0 <= added <= reach.add if old else len(word) <= reach.make_letters
                if not short or familiarity < reach.familiarity:
                    continue
                for spent in range(blanks + 1) if reach.allows(change, len(word)) else ():
                    if brute.can_lay(action, faces, text, pool, spent, BEANS):
                        points = difficulty(laid, len(faces), len(word), spent, familiarity, change)
                        found[word] = max(found.get(word, 0), chance_to_find(reach.skill, points))
        return found

    def takes(self, old, pool, blanks=0):
        return self.plays("take", old, pool, blanks)

    def can_play(self, position, side, word, action=None, old=None):
        olds = [("make", None)]
        olds += [("extend" if w.owner == side else "take", w) for w in position.words]
        return any(
            word in self.plays(its_action, on, position.pool)
            for its_action, on in olds
            if action in (None, its_action) and old in (None, on and on.laid.word)
        )


def face_down_faces(position):
    laid = [face for word in position.words for face in word.laid.lettered]
    unseen = Counter(BEANS.counts) - brute.kinds([*position.pool, *laid], BEANS)
    return [kind.split("/")[0] for kind in unseen.elements()]


def may_be_flipped(face, position):
    return BEANS.kind_of[face] in brute.kinds(face_down_faces(position), BEANS)


def margin(position):
    return position.scores[0] - position.scores[1]


def check_tip(solver, position, tip, best, you, they):
    after = position.after(0, tip.play)
    word, pool, blanks = after.words[-1], after.pool, after.blanks[1]
    takes, taken = they.takes(word, pool, blanks), None
    old = next((w for w in position.words if w.laid == tip.play.source and not w.owner), None)
    for code, facts in ((reason.code, dict(reason.facts)) for reason in tip.why):
        take, beans = facts.get("take"), facts.get("beans")
        if code in ("threat", "threat_with_blanks", "threat_needs_blanks"):
            spent = facts.get("blanks", 0)
            assert take.word in they.takes(word, pool, spent) and spent <= blanks
            assert code != "threat_needs_blanks" or not they.takes(word, pool, spent - 1)
            taken = after.after(1, solver.check(take, pool, blanks=spent, take=word.laid))
            seen = takes
        elif code == "one_bean":
            assert not takes and len(beans) == 1 and may_be_flipped(beans[0], position)
            assert take in (seen := they.takes(word, [*pool, *beans]))
        elif code == "hard_to_see":
            assert max(seen.values()) < 1 / 3
        elif code == "several_beans":
            assert not takes and len(beans) > 1 and take in they.takes(word, [*pool, *beans])
            assert not any(they.takes(word, [*pool, f]) for f in set(face_down_faces(position)))
        elif code in ("never_taken", "never_taken_for_its_bean"):
            assert set(beans or ()) <= set(word.laid.lettered)
            faces = face_down_faces(position)
            flips = [[face] for face in set(faces)] if position.face_down == 1 else [faces]
            assert not any(they.takes(word, [*pool, *flip], blanks) for flip in flips)
        elif code in ("take_back", "take_back_later"):
            assert take in you.takes(taken.words[-1], [*taken.pool, *(beans or ())])
            assert not beans or may_be_flipped(beans[0], position)
        elif code in ("still_ahead", "then_behind"):
            assert facts["margin"] == margin(taken)
            assert tip.win_chance is None or (tip.win_chance >= 0.5) == (margin(taken) > 0)
        elif code == "gift":
            assert facts["worse"] == margin(position) - margin(taken) > 0
            assert tip.gain <= 0 if tip.win_chance is None else tip.win_chance < 0.9
        elif code in ("saves", "saves_from_blank", "race_for_it"):
            take = take.word if take else tip.play.word
            assert take in they.takes(old, position.pool, blanks)
            assert (take == tip.play.word) == (code == "race_for_it")
        elif code == "before_final_flip":
            assert position.face_down <= 4 and facts["margin"] == margin(after)
        elif code == "can_wait":
            then, on = position.after(0, best), {tip.play.action: tip.play.source}
            on.pop("make", None)
            assert solver.check(tip.play.laid, then.pool, blanks=then.blanks[0], **on)
        elif code == "out_of_reach":
            then = position.after(0, best)
            assert facts["word"] == best.word and not they.takes(then.words[-1], then.pool, blanks)
        elif code == "double_guards":
            singles = word._replace(laid=LaidWord(tuple(word.laid.word)))
            assert take in they.takes(singles, pool) and not they.takes(word, pool)
        elif code == "spends_blanks":
            assert facts["blanks"] == tip.play.blanks > 0
        else:
            assert code == "hard_to_spot"
        yield code


@pytest.mark.parametrize("reach", REACHES)
def test_every_claim_of_a_tip_is_true(small, reach):
    said, truth = Counter(), Truth(small, reach)
    for seed in range(40):
        position = seeded_table(seed)
        tips = small.advise(position, reach=reach, limit=4).tips
        for tip in tips:
            said.update(check_tip(small, position, tip, tips[0].play, truth, truth))
    assert len(said) >= 8


def check_comparison(position, played, better, reasons, truth):
    after, after_better = (position.after(0, m) if m else position for m in (played, better))
    word, pool, blanks = after.words[-1], after.pool, after.blanks[1]
    more = margin(after_better) - margin(after)
    for code, facts in ((reason.code, dict(reason.facts)) for reason in reasons):
        take, beans, old = facts.get("take"), facts.get("beans"), facts.get("old")
        if code in ("taken_at_once", "taken_with_blanks"):
            assert take in truth.takes(word, pool, facts.get("blanks", 0))
        elif code in ("taken_if_seen", "taken_if_seen_with_blanks"):
            assert take in truth.takes(word, pool, facts["blanks"])
            assert max(truth.takes(word, pool, blanks).values()) < 1 / 3
        elif code == "out_of_reach":
            assert not truth.takes(after_better.words[-1], after_better.pool, blanks)
        elif code == "keep_blank":
            assert facts["blanks"] == after_better.blanks[0] - after.blanks[0] > 0
        elif code in ("word_saves", "word_gets_there_first"):
            assert take != better.word and better.action == "extend"
            assert truth.can_play(after, 1, take or better.word, "take", old)
        elif "gains" in code:
            assert facts["more"] == more > 0
        elif code == "leads_before_final_flip":
            assert (facts["margin"], facts["other"]) == (margin(after_better), margin(after))
        elif code == "takes_in_time":
            assert truth.can_play(after, 1, facts["reply"], "extend", old)
        elif code.startswith("denies_"):
            reply = facts["reply"], code.removeprefix("denies_"), old
            assert truth.can_play(after, 1, *reply) and not truth.can_play(after_better, 1, *reply)
            assert beans and brute.kinds(beans, BEANS) <= brute.kinds(better.added, BEANS)
            assert set(beans) <= set(better.laid.faces)
        elif code in ("flip_exposes", "flip_exposes_only"):
            assert take in truth.takes(word, [*pool, *beans]) and may_be_flipped(*beans, position)
            assert not (
                better and truth.takes(after_better.words[-1], [*after_better.pool, *beans])
            )
        elif code in ("play_both", "other_order"):
            assert truth.can_play(after_better, 0, played.word) or played.blanks
            again = better.word, better.action, better.source and better.source.word
            assert code == "other_order" or not truth.can_play(after, 0, *again)
        elif code.startswith("then_"):
            assert truth.can_play(after_better, 0, facts["then"], code.removeprefix("then_"), old)
        elif code == "spoils":
            flipped = [each._replace(pool=(*each.pool, *beans)) for each in (position, after)]
            assert [truth.can_play(each, 0, facts["then"]) for each in flipped] == [True, False]
        elif code.startswith("lay_"):
            assert (facts["double"] in better.laid.faces) == (code == "lay_with_double")
        else:
            assert code == "no_one_cause"
        yield code


@pytest.mark.parametrize("reach", ["child", "family", "perfect"])
def test_every_claim_of_a_comparison_is_true(small, reach):
    said, truth = Counter(), Truth(small, reach)
    for seed in range(40):
        position = seeded_table(seed)
        plays = list(small.solve(position))
        moves = [None, *random.Random(seed).sample(plays, min(3, len(plays)))]
        for played, better in permutations(moves, 2):
            reasons = compare(truth.engine, position, 0, truth.reach, played, better).reasons
            said.update(check_comparison(position, played, better, reasons, truth))
    assert len(said) >= 15


def test_a_child_is_told_only_words_that_a_child_knows(solver):
    lexicon, named = engine_of(solver).lexicon, set()
    for seed in range(12):
        spill = Game(solver, seed=seed).position.pool[:9]
        asked = {"theirs": "cat house", "mine": "pond lamp", "their_blanks": seed % 3}
        for tip in solver.advise(spill, **asked, reach="child", their_reach="perfect").tips:
            takes = (dict(reason.facts).get("take") for reason in tip.why)
            named |= {getattr(take, "word", take) for take in takes if take}
    assert len(named) > 30
    assert min(familiarity_of(word, lexicon) for word in named) >= REACHES["child"].familiarity


def reason_for(word, words, beans, **asked):
    asked = {"their_blanks": 0, "limit": None} | asked
    tips = Solver(words.split(), engine="plain").advise(beans, **asked).tips
    return next(tip for tip in tips if tip.play.word == word)


def test_the_reason_names_the_likeliest_take_and_the_threat_is_the_worst():
    tip = reason_for("pond", "pond ponds ponder", "p o n d s e r")
    assert tip.reason.startswith('They can take it as "ponds".') and tip.threat.word == "ponder"


def test_a_take_that_they_will_seldom_find_is_hard_to_see():
    table = "heart threads", "h e a r t d s"
    assert (
        reason_for("heart", *table).reason == 'They can take it as "threads". That is hard to see.'
    )
    assert "hard to see" not in reason_for("heart", *table, their_reach="club").reason


def test_a_safe_word_is_told_with_the_beans_that_would_open_it():
    assert (
        'an s would let them take it as "ponds"' in reason_for("pond", "pond ponds", "pond").reason
    )
    assert 'an l and a y for "quickly"' in reason_for("quick", "quick quickly", "quick").reason
    assert reason_for("fork", "fork fort", "fork").reason.startswith("With a k in it")


def test_a_bean_that_cannot_be_face_down_is_no_danger():
    assert "a k would let" in reason_for("pin", "pin pink", "pin").reason
    assert "whatever is flipped" in reason_for("pin", "pin pink", "pin", theirs="oak").reason


def test_a_word_is_not_said_to_save_itself_from_itself():
    solver = Solver(["avatar", "avatars"], engine="plain")
    position = Position.parse("s", mine="avatar", their_blanks=0)
    [tip] = solver.advise(position).tips
    assert tip.reason.endswith('It stops them adding an s to your "avatar" and taking it.')
    why = compare(engine_of(solver), position, 0, REACHES["family"], None, tip.play).reasons
    assert (
        in_words(why[:1])
        == 'They can add an s to your "avatar" and take it, unless you do that first.'
    )


def test_a_gift_is_told_in_beans_and_never_beside_a_won_game():
    table = "pond ponds", "p o n d s"
    assert reason_for("pond", *table).reason.endswith("leave you 5 beans worse off than now.")
    ahead = reason_for("pond", *table, mine="abracadabra xylophone", face_down=2)
    assert ahead.win_chance > 0.9 and ahead.reason.endswith("You would still be 15 beans ahead.")


def test_a_comparison_names_the_reply_that_the_better_move_stops():
    solver = Solver(["fizz", "kiss", "elephants"], engine="plain")
    position = Position.parse("f i z z k s s", mine="elephant", their_blanks=0)
    fizz, kiss = (solver.check(word, position.pool).play for word in ("fizz", "kiss"))
    why = compare(engine_of(solver), position, 0, REACHES["family"], fizz, kiss).reasons
    assert in_words(why[:1]) == (
        'They can take your "elephant" as "elephants". The word "kiss" stops that, by using an s.'
    )


def test_waiting_after_the_final_flip_names_their_win():
    solver = Solver(["cats", "fizz"], engine="plain")
    position = Position.parse("s f i z z", mine="cat", face_down=0)
    fizz = solver.check("fizz", position.pool).play
    why = compare(engine_of(solver), position, 0, REACHES["family"], None, fizz).reasons
    assert in_words(why[:1]) == 'Waiting lets them win with "cats".'


def test_a_reason_is_searched_for_only_when_it_is_read(solver, monkeypatch):
    with monkeypatch.context() as patched:
        patched.delattr(Spotter, "take")
        advice = solver.advise("s t a r e", theirs="cat")
        assert advice.best and advice.tips[0].reason_code
    assert pickle.loads(pickle.dumps(advice)).tips[0].reason == advice.tips[0].reason


def test_gentle_leads_to_a_win_though_a_tie_is_easier():
    held = table(Solver(["cat", "cats", "dogs"], engine="plain"), "c a t s", theirs="dog")
    held.do("face_down", number=0)
    gentle = held.about("tips", side=0, reach="child", gentle=True)["plays"]
    assert [card["word"] for card in gentle] == ["cats", "dogs"]


def test_with_the_next_flip_final_every_screen_has_win_chances(solver, jabuka):
    held = table(solver, "s", theirs="cat", mine="dog")
    held.do("face_down", number=3)
    answer = held.about("tips", side=0)
    assert "the final flip" in answer["heading"] and "% of games" in answer["plays"][0]["why"]
    out = jabuka("solve", "s", "--theirs", "cat", "--mine", "dog", "--face-down", 3).out
    assert "to the final flip" in out and "Wins " in out


@pytest.mark.parametrize(("face_down", "slow"), [(0, False), (1, True), (4, True), (5, False)])
def test_the_server_knows_which_tips_think_unasked(face_down, slow):
    asked = f'{{"position": {{"face_down": {face_down}, "sides": [{{}}, {{}}]}}}}'
    assert thinks("tips", asked) == slow


def test_a_leader_with_no_play_is_told_to_wait_for_the_win(jabuka):
    ask = ("solve", "s", "--mine", "cat", "--face-down", 0, "--action", "make", "--reach", "child")
    assert "You win unless they find a play." in jabuka(*ask).out
