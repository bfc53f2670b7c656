"""`doxa` with its hash chain, keys and screening taken out, as the baseline of benchmarks.overhead."""

from doxa.cli.main import main
from doxa.core.access import OWNER
from doxa.ingest.commit import commit_record, screen
from doxa.server.authentication import Authentication
from doxa.store import delta


async def admit(_: Authentication, scope: object, headers: object, state: dict) -> None:
    state["caller"] = OWNER


def replace(owner: object, name: str, value: object) -> None:
    getattr(owner, name)  # so that a renamed part fails here, and does not stay in
    setattr(owner, name, value)


if __name__ == "__main__":
    replace(delta, "SEALED", frozenset())
    replace(commit_record, "commit_hash", lambda _: None)
    replace(commit_record, "encoded", lambda properties: (properties, False))
    replace(screen.Screen, "secrets", lambda *_: [])
    replace(screen, "secrets_in", lambda *_: [])
    replace(screen, "flags_of", lambda _: frozenset())
    replace(Authentication, "_refusal_for", admit)
    main()
