"""An extractive model of question answering: it picks the span of a text that answers a question, or none."""

import warnings
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

_MOST_TOKENS = 256
_ANSWER_TOKENS = 20


class SpanReader:
    """The model must have been trained with unanswerable questions, as those of SQuAD 2.0 are."""

    def __init__(self, name: str, local_files_only: bool = False) -> None:
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name, local_files_only=local_files_only)
        model = AutoModelForQuestionAnswering.from_pretrained(name, local_files_only=local_files_only).eval()
        self._model = _in_eight_bits(model)

    def read(self, question: str, text: str) -> tuple[int, int, float] | None:
        """The best span's start and end, and by how much its logit exceeds that of no answer.

        A pair that is too long gives None, since what is cut off might take back what the rest says. Texts are read
        one at a time, because in eight bits a result would depend on the others in its batch.
        """
        encoded = self.tokenizer(question, text, return_tensors="pt", return_offsets_mapping=True)
        offsets = encoded.pop("offset_mapping")[0].tolist()
        in_text = torch.tensor([part == 1 for part in encoded.sequence_ids(0)])
        if len(offsets) > _MOST_TOKENS or not in_text.any():
            return None
        with torch.inference_mode():
            output = self._model(**encoded)
        starts, ends = output.start_logits[0], output.end_logits[0]
        allowed = (in_text[:, None] & in_text[None, :]).triu().tril(_ANSWER_TOKENS)
        scores = (starts[:, None] + ends[None, :]).masked_fill(~allowed, -torch.inf)
        first, last = divmod(int(scores.argmax()), len(offsets))
        return offsets[first][0], offsets[last][1], float(scores.max() - starts[0] - ends[0])


def _in_eight_bits(model: Any) -> Any:
    """That halves the time on x86. On other processors torch has no engine for it by default."""
    if torch.backends.quantized.engine not in ("x86", "fbgemm"):
        return model
    with warnings.catch_warnings(action="ignore"):  # torch would have us install torchao for the same thing
        return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, torch.qint8, inplace=True)
