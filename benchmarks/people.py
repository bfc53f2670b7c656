"""Fiction, written by a model: people with many kinds of fact, and questions that ask for them in several ways."""

import random
from itertools import product
from typing import NamedTuple

_FIRST = "Amara Bjorn Chloe Dmitri Esther Farid Greta Hiro Ines Jamal".split()
_LAST = "Okafor Lindqvist Baker Novak".split()

# Each predicate with its objects, and its questions. Of those, most avoid the predicate's own words.
_FACTS = {
    "livesIn": (
        "Oslo|Lagos|Lima|Kyoto",
        "Where does X live?|Where does X reside?|What is X's home town?|Where is X based?",
    ),
    "bornIn": ("Quito|Perth|Riga|Accra", "Where was X born?|What is X's birthplace?|What is the place of birth of X?"),
    "worksAt": (
        "Acme|Globex|Initech|Hooli",
        "Where does X work?|Who employs X?|Who is X's employer?|Which company is X with?",
    ),
    "hasJobTitle": (
        "nurse|architect|analyst|chef",
        "What is X's job title?|What is X's profession?|What role does X have?",
    ),
    "reportsTo": ("Pat Quinn|Sam Reyes|Lee Wong", "Who does X report to?|Who is X's boss?|Who manages X?"),
    "graduatedFrom": (
        "Yale|Oxford|McGill",
        "Where did X graduate?|Which university did X attend?|What is X's alma mater?",
    ),
    "speaks": ("Polish|Swahili|Dutch", "What does X speak?|Which language does X know?|What is X fluent in?"),
    "allergicTo": (
        "peanuts|pollen|latex",
        "What is X allergic to?|Does X have any allergies?|What gives X a reaction?",
    ),
    "takesMedication": (
        "metformin|insulin|warfarin",
        "What medication does X take?|Which drugs is X on?|What was X prescribed?",
    ),
    "hasDoctor": ("Kim Adler|Ravi Shah", "Who is X's doctor?|Who is X's physician?|Who treats X?"),
    "followsDiet": ("vegan|keto|halal", "What diet does X follow?|What does X eat?"),
    "likes": ("jazz|sushi|autumn", "What does X like?|What is X fond of?|What does X love?"),
    "dislikes": ("crowds|olives|opera", "What does X dislike?|What does X hate?|What can X not stand?"),
    "hasHobby": ("chess|pottery|climbing", "What is X's hobby?|What is X's pastime?|What does X do for fun?"),
    "hasPet": ("Rex|Mittens|Biscuit", "Does X have a pet?|What is X's dog called?|Which animal does X keep?"),
    "friendOf": ("Noor Aziz|Tom Hale", "Who is X's friend?|Who are X's pals?"),
    "siblingOf": ("Ola Berg|Max Frei", "Who is X's sibling?|Who is X's brother?|Who is the sister of X?"),
    "commutesBy": ("tram|bicycle|ferry", "How does X commute?|How does X get to the office?"),
    "banksWith": ("Monzo|Nordea", "Who does X bank with?|Where does X keep an account?"),
    "hasSalary": ("52000|87000", "What is X's salary?|How much does X earn?|What are X's wages?"),
    "hasBirthday": ("3 March|19 July", "When is X's birthday?|What is X's date of birth?"),
    "visited": ("Crete|Nepal|Iceland", "Which places has X visited?|Where has X travelled?"),
}
# Questions that no rule was made for: looser wordings of a fact, and near misses, which it does not answer.
_LOOSE = {
    "livesIn": (
        "Which city is home to X?|Where does X currently stay?",
        "Where does X want to live?|Where did X grow up?",
    ),
    "bornIn": ("Which city was X born in?|What is X's native city?", "Which hospital was X born in?|Where did X die?"),
    "worksAt": ("Which firm pays X?|What is X's workplace?", "Where does X volunteer?|Which team does X work in?"),
    "hasJobTitle": ("What is X's line of work?|What is X's position?", "What is X's dream job?|What is X's job grade?"),
    "reportsTo": ("Who supervises X?|Who is X's line manager?", "Who is X's mentor?|Who is X's account manager?"),
    "graduatedFrom": ("Where did X get a degree?|Where did X study?", "What did X study?|Where does X teach?"),
    "speaks": (
        "What language can X talk in?|Which tongue does X speak?",
        "Which language is X learning?|Which programming language does X know?",
    ),
    "allergicTo": (
        "What is X's allergy?|What triggers X's allergies?",
        "What is X addicted to?|What is X's allergy medication?",
    ),
    "takesMedication": (
        "Which medicine does X take?|What pills is X taking?",
        "What medication did X refuse?|Which vitamins does X take?",
    ),
    "hasDoctor": ("Who is X's GP?|Which doctor does X see?", "Who is X's dentist?|Who is X's eye doctor?"),
    "likes": ("What does X enjoy?|What is X keen on?", "What does X look like?|What does X need?"),
    "hasHobby": (
        "What is X's leisure activity?|Which hobbies does X pursue?",
        "What is X's habit?|What hobby did X give up?",
    ),
    "banksWith": ("Which bank does X use?|What is X's bank?", "What is X's bank balance?|Who is X's bank manager?"),
    "hasSalary": ("How much is X paid?|What is X's annual salary?", "What is X's bonus?|What is X's target salary?"),
}
_VALUES = {"hasJobTitle", "hasSalary", "hasBirthday"}


class Asked(NamedTuple):
    question: str
    answer: str | None
    """None if the space does not hold it."""


def people() -> tuple[list[dict[str, object]], list[Asked]]:
    """Each question is put about four people who have its fact, one who lacks it, and a cousin whom nobody knows."""
    chance, names = random.Random(1), [" ".join(each) for each in product(_FIRST, _LAST)]
    claims, asked = list[dict[str, object]](), list[Asked]()
    for predicate, (objects, questions) in _FACTS.items():
        known = {name: chance.choice(objects.split("|")) for name in chance.sample(names, len(names) * 3 // 4)}
        field = "value" if predicate in _VALUES else "object"
        claims += ({"subject": name, "predicate": predicate, field: known[name], "validFrom": "2020"} for name in known)
        for question in questions.split("|"):
            *about, relative = chance.sample(list(known), 5)
            about += [chance.choice([name for name in names if name not in known]), f"{relative}'s cousin"]
            asked += (Asked(question.replace("X", name), known.get(name)) for name in about)
    return claims, asked


def loosely_asked(claims: list[dict[str, object]]) -> list[Asked]:
    """Each question is put about three people who have the fact that it is near to."""
    asked = list[Asked]()
    for predicate, (answered, missed) in _LOOSE.items():
        facts = [each for each in claims if each["predicate"] == predicate][:3]
        for wording, miss in zip(answered.split("|"), missed.split("|"), strict=True):
            for fact in facts:
                name, answer = str(fact["subject"]), str(fact.get("object") or fact["value"])
                asked += Asked(wording.replace("X", name), answer), Asked(miss.replace("X", name), None)
    return asked
