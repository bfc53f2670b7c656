"""Trains the tagger, which marks the objects of the facts that a speaker states about themselves."""

import random
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file, save_file
from transformers import AutoTokenizer, get_linear_schedule_with_warmup

from doxa.models.runner import DEFAULT_ENTAILMENT_MODEL
from doxa.models.tagger import ADAPTER, WEIGHTS, AdapterCard, fingerprint
from doxa.models.torch_model import token_classifier
from training.marked_text import MarkedText

_EPOCHS, _LEARNING_RATE, _RANK, _BATCH = 3, 1e-3, 16, 24
_SORTED_TOGETHER = 50 * _BATCH
_LAYERS = 8
"""Of the model's 12. All of them would cost half as much again, for every turn."""
_HEAD_START = 6.5
"""In logits, for having no label. Without it, the first steps make all tokens alike, and the model learns no more."""
_PADDING = -100


def read_examples() -> list[MarkedText]:
    paths = sorted(Path(__file__).with_name("examples").glob("*.txt"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [MarkedText.parse(line.strip()) for line in lines if line.strip()]


def with_new_adapter(labels: list[str]) -> Any:
    """Only the adapter and the last layer learn. Dropout is off, to save time."""
    no_dropout = {"attention_probs_dropout_prob": 0, "hidden_dropout_prob": 0}
    base = token_classifier(DEFAULT_ENTAILMENT_MODEL, len(labels), _LAYERS, **no_dropout)
    adapted = r".*\.(query|key|value|dense)(_proj)?"
    model = get_peft_model(base, LoraConfig(task_type="TOKEN_CLS", r=_RANK, lora_alpha=_RANK, target_modules=adapted))
    with torch.no_grad():
        model.classifier.modules_to_save["default"].bias[0] = _HEAD_START
    return model


def batches_of(examples: list[MarkedText]) -> list[list[MarkedText]]:
    """Examples of like length go together, since each is padded to the longest of its batch."""
    shuffled, batches = random.sample(examples, len(examples)), []
    for start in range(0, len(shuffled), _SORTED_TOGETHER):
        ordered = sorted(shuffled[start : start + _SORTED_TOGETHER], key=lambda each: len(each.text))
        batches += [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
    return random.sample(batches, len(batches))


def loss_of(model: Any, tokenizer: Any, labels: list[str], batch: list[MarkedText]) -> torch.Tensor:
    tokens = tokenizer([each.text for each in batch], padding=True, return_offsets_mapping=True, return_tensors="pt")
    offsets = tokens.pop("offset_mapping")
    wanted = torch.where(tokens["attention_mask"] == 1, 0, _PADDING)
    for row, example in enumerate(batch):
        for start, end, label in example.marks:
            wanted[row, (offsets[row, :, 0] < end) & (offsets[row, :, 1] > start)] = labels.index(label)
    with torch.autocast("cpu", torch.bfloat16):
        scores = model(**tokens).logits
    return torch.nn.functional.cross_entropy(scores.flatten(0, 1).float(), wanted.flatten(), ignore_index=_PADDING)


def fit(model: Any, labels: list[str], epochs: list[list[list[MarkedText]]]) -> None:
    tokenizer = AutoTokenizer.from_pretrained(DEFAULT_ENTAILMENT_MODEL)
    learning, steps = [each for each in model.parameters() if each.requires_grad], sum(map(len, epochs))
    optimizer = torch.optim.AdamW(learning, lr=_LEARNING_RATE, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 20, steps)
    model.train()
    for number, batches in enumerate(epochs, 1):
        began, total = time.monotonic(), 0.0
        for batch in batches:
            loss = loss_of(model, tokenizer, labels, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(learning, 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            total += loss.item()
        seconds = time.monotonic() - began
        print(f"Epoch {number}: a mean loss of {total / len(batches):.3f}, in {seconds:.0f} s", flush=True)


def save(model: Any, labels: list[str]) -> None:
    """In 16 bits, which halves its size."""
    model.save_pretrained(ADAPTER)
    (ADAPTER / "README.md").unlink()
    save_file({name: each.half() for name, each in load_file(ADAPTER / WEIGHTS).items()}, ADAPTER / WEIGHTS)
    (ADAPTER / WEIGHTS).chmod(0o644)
    AdapterCard(labels, _LAYERS, fingerprint(model)).write()


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    examples, objects = read_examples(), defaultdict[str, list[str]](list)
    for example in examples:
        for start, end, label in example.marks:
            objects[label].append(example.text[start:end])
    labels = ["", *sorted(objects)]
    model = with_new_adapter(labels)
    varied = [[each.varied(objects) for each in examples] for _ in range(_EPOCHS)]
    fit(model, labels, [batches_of(each) for each in varied])
    save(model, labels)


if __name__ == "__main__":
    main()
