"""Shorten a gloss, and tell which meanings are unfit for a child."""

from __future__ import annotations

import re
from collections.abc import Set

from senses import Meanings, Synset

LONGEST = 160
# A clause this short often says too little, as "small brush" does of a toothbrush.
SCANT = 40
AMPLE = 100  # past this, the asides go
UNFIT_USAGES = {"disparagement", "ethnic_slur", "obscenity", "street_name"}
# A meaning is unfit if it is a kind of one that has any of these words.
UNFIT_KINDS = {
    *("sexual_activity", "sexual_desire", "sex_crime", "sex_offender", "copulate", "erotica"),
    *("sexual_attraction", "cocotte", "adulteress", "debauchee"),
    *("controlled_substance", "hallucinogen", "drug_addict", "do_drugs"),
    *("instrument_of_torture", "instrument_of_execution", "self-annihilation"),
}
# A gloss may own up to a slur in any clause, so all are searched for this.
SLUR = re.compile(
    r"""(offensive|derogatory|disparaging|pejorative|insulting|vulgar|obscene|contemptuous
            | dismissive | uncomplimentary)
            \ (\w+\ ){0,3}(term|name|word|slang|reference|epithet)
        | ethnic\ slur | pejorative | derogatory\) | term\ of\ (abuse|contempt|disparage)
        | used\ (disparagingly|offensively|contemptuously) | (considered|now)\ offensive""",
    re.VERBOSE,
)
# Each is the start of a word. The words that the list flags are unfit too.
UNFIT_STEMS = {
    "groups": r"""
        negro | mongoloid | caucasoid | half-?breed | mental(ly)?\ (deficien|defective)
        | subnormal | feeble-?minded | savages | black\ (person|man|woman)
        | a\ savage\ who | uncivilized | mixed\ racial | heathen | minstrel\ (line|show)
        | (ugly|unattractive|scolding|shameless|malicious)\ [\w\ ()-]*(woman|girl)
    """,
    "sex": r"""
        \w*sexual | \w*castrat | erotic | genital | copulat | mistress | amorous | unchast
        | promiscu | seduc | obscen | indecen | illegitima | wedlock | porno | ravish | libertine
        | dissolute | bosom | cohabit | nightclub\ whose | impregnation | runs\ naked
        | without\ clothes
    """,
    "drugs": r"""
        (illegal|illicit|street|recreational|addictive|psychoactive)\ (drug|substance)
        | drug\ (addict|user|dealer|abuse|of\ abuse) | hallucinogen | psychedelic | lsd\b
    """,
    "gore": r"""
        decapitat | behead | dismember | eviscerat | entrails | impal(e|ing) | cannibal
        | human\ flesh | human\ sacrific | (kill\w*|hang\w*)\ (one|your|him|them)sel
        | burn\w*\ (alive|to\ death|at\ the\ stake) | execut(ing|ion)\ (by|people|person)
        | murders\ (by|his|her|their) | slashes\ the | cutting\ the\ head | execution\ instrument
        | cuts\ open\ live | strangle\ with | kills\ by
    """,
}
UNFIT_TEXT = re.compile(rf"\b({'|'.join(UNFIT_STEMS.values())})", re.VERBOSE | re.IGNORECASE)
ASIDE = re.compile(r" ?\([^()]*\)")


def shorten(gloss: str) -> str | None:
    """Give the start of a gloss, without its asides if it is long, or None if it stays too long."""
    # A semicolon inside brackets ends no clause.
    short, *clauses = (each.strip(" ,:") for each in re.split(r";(?![^(]*\))", gloss))
    for clause in filter(None, clauses):
        if len(short) > SCANT or len(f"{short}; {clause}") > LONGEST or '"' in clause:
            break
        short += f"; {clause}"
    if len(short) > AMPLE or re.search(r'\([`"]', short):
        label = ASIDE.match(short)
        start = label.end() if label else 0
        short = short[:start] + ASIDE.sub("", short[start:]).rstrip("; ")
    if len(short) > LONGEST:
        short = short.partition(": ")[0]
    is_whole = short.count("(") == short.count(")") and ASIDE.sub("", short).strip()
    return short.replace("`", "'") if is_whole and len(short) <= LONGEST else None


def unfit_text(text: str, flagged: Set[str]) -> str | None:
    """Give the words that make a text unfit, if it has any."""
    if found := UNFIT_TEXT.search(text):
        return found[0]
    return next((word for word in re.findall("[a-z]+", text.lower()) if word in flagged), None)


def unfit_meaning(synset: Synset, meanings: Meanings) -> str | None:
    """Give the label or the broader meaning that makes a meaning unfit, if it has one."""
    if found := SLUR.search(synset.gloss):
        return found[0]
    for address in synset.targets(";u"):
        if (usage := meanings.synsets[address].name) in UNFIT_USAGES:
            return usage
    for broader in meanings.broader(synset):
        if kinds := UNFIT_KINDS & broader.words.keys():
            return min(kinds)
    return None
