"""The low-rank adapter (LoRA) that makes a tagger of the entailment model. `training/` makes it."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

ADAPTER = Path(__file__).parent
WEIGHTS, _SETTINGS, _CARD = "adapter_model.safetensors", "adapter_config.json", "card.json"


class AdapterCard(NamedTuple):
    labels: list[str]
    """The properties, in the order of the scores that a token gets. The first is empty, and stands for none."""
    layers: int
    """How many of the model's layers are kept."""
    base: str
    """The fingerprint of the model that it was trained on. On any other, its results would be noise."""

    @classmethod
    def read(cls) -> "AdapterCard":
        return cls(**json.loads((ADAPTER / _CARD).read_text(encoding="utf-8")))

    def write(self) -> None:
        (ADAPTER / _CARD).write_text(json.dumps(self._asdict(), indent=1) + "\n", encoding="utf-8")


def adapter_digest() -> str:
    """By its contents, so that every copy of Doxa can use one converted model."""
    return hashlib.sha256(b"".join((ADAPTER / name).read_bytes() for name in (WEIGHTS, _SETTINGS, _CARD))).hexdigest()


def fingerprint(model: Any) -> str:
    """A digest of some of a torch model's weights, which the adapter leaves as they are."""
    return hashlib.sha256(model.get_input_embeddings().weight[:100].detach().numpy().tobytes()).hexdigest()[:16]
