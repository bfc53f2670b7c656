"""An agent's loop with Doxa as its memory. It needs no model and no key, and the user is fiction.

Run it with `python examples/agent_loop.py [SPACE]`. It starts Doxa if none is running.
"""

import sys
import uuid

from doxa import Doxa, Recall

CHATS = {
    "spring": ["I live in Oslo.", "I work at Fable Labs.", "Where do I live?"],
    "autumn": ["I moved to Lisbon.", "Where do I live?", "Where do I work?"],
}


def reply(said: str, memories: Recall) -> str:
    """Call your model here, with `memories.prompt.text` in its prompt."""
    if not said.endswith("?"):
        return "Noted."
    return memories.answer.text if memories.answer.verdict else "I do not know."


space = sys.argv[1] if len(sys.argv) > 1 else f"example-{uuid.uuid4().hex[:8]}"
with Doxa(space=space, agent="example") as memory:
    for session, turns in CHATS.items():
        for said in turns:
            answer = reply(said, memory.recall(said, max_tokens=500))
            print(f"> {said}\n{answer}")
            turn = [{"role": "user", "content": said}, {"role": "assistant", "content": answer}]
            memory.record(messages=turn, session=session)
        memory.close_session(session)

    print("\nHomes, and why Doxa believes in them:")
    for claim in memory.timeline("user", "livesIn"):
        evidence = memory.explain(claim).evidence[0]
        print(f"{'Before' if claim.valid_until else 'Now'}: {evidence.quote}")
