"""Asking the page's questions as the page does, without a browser."""

import json
import subprocess
import sys

from jabuka_solver.answers.questions import reply


def ask(solver, question, /, status=200, **details):
    answer = reply(solver, question, json.dumps(details))
    assert answer.status == status, answer.text
    return json.loads(answer.text)


def in_pieces(ask_one, **details):
    """A whole review. `ask_one` takes a question and its details, and gives the answer."""
    numbers = range(ask_one("review", **details)["moves"])
    findings = [ask_one("examine", **details, number=number) for number in numbers]
    return ask_one("review", **details, findings=findings)


class Held:
    """A game whose record is sent with each move."""

    def __init__(self, solver, question="table", bag=None, **begin):
        self.solver, self.question, self.bag = solver, question, bag
        self.answer = ask(solver, question, bag=bag, **begin)

    @property
    def view(self):
        return self.answer["view"]

    @property
    def pool(self):
        return " ".join(tile["face"] for tile in self.view["pool"])

    @property
    def words(self):
        return [[word["laid"] for word in side["words"]] for side in self.view["sides"]]

    @property
    def blanks(self):
        return [side["blanks"] for side in self.view["sides"]]

    def send(self, *moves):
        details = {"game": self.answer["game"], "moves": moves, "bag": self.bag}
        self.answer = ask(self.solver, self.question, **details)
        return self.answer

    def do(self, action, **details):
        return self.send({"action": action, **details})

    def call(self, side, word):
        return self.do("call", side=side, text=word)["question"]

    def choose(self, card):
        """Answer the open question with one of its cards."""
        instead = self.answer["question"].get("instead")
        return self.send(*({"instead": instead} | move for move in card["moves"]))

    def about(self, question, **details):
        table = {key: self.view[key] for key in ("position", "rules", "bean_set")}
        return ask(self.solver, question, bag=self.bag, **table, **details)


def table(solver, beans="", mine="", theirs="", their_blanks=0, **begin):
    link = {"beans": beans, "mine": mine, "theirs": theirs, "their_blanks": their_blanks}
    return Held(solver, link=link, **begin)


def play_in_the_terminal(typed, *options):
    argv = [sys.executable, "-m", "jabuka_solver", "play", *options]
    return subprocess.run(argv, input=typed, text=True, capture_output=True, check=True).stdout
