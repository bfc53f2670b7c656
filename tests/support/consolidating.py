"""What the tests of consolidation share. The texts are fiction."""

from collections import Counter

from tests.support.memory import Word

RUN = """id state attempts watermark revision more report gate { recalls before after }
    steps { step read notes } items { step fate why summary about }"""
KILN = (
    "Hi there! The studio kiln fires stoneware glaze at cone ten.",
    "The studio kiln fires stoneware glaze on Fridays. Thanks!",
    "Wow. The studio kiln cracked a stoneware glaze yesterday.",
)
TRAIN = (
    "The night train to Bergen leaves platform four.",
    "The night train to Bergen has a sleeper platform.",
    "Our night train to Bergen was late at the platform.",
)


def observe(memory, *texts, **more):
    commit = memory.record(observations=[{"text": text, **more} for text in texts], select="observations { id }")
    return [each["id"] for each in commit["observations"]]


def consolidate(memory, *steps, **arguments):
    named = {"steps": list(map(Word, steps))} if steps else {}
    return memory.mutate("consolidate", RUN, **named, **arguments)


def fates(run):
    return dict(Counter(each["fate"] for each in run["items"]))


def summaries(memory, snapshot=None, **arguments):
    fields = "id text writer version previous standing outdated citations { observation quote } claims { id }"
    return memory.read("summaries", fields, snapshot, **arguments)
