"""A small real model behind an OpenAI-compatible endpoint, with decoding held to the request's schema.

python -m tests.support.local_model PORT MODEL
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import llguidance
import llguidance.hf
import llguidance.numpy
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

_LAYOUT = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}


class Model:
    def __init__(self, name):
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).eval()
        self.vocabulary = llguidance.hf.from_tokenizer(self.tokenizer)
        self.cache, self.cached = DynamicCache(), []

    def logits_after(self, tokens):
        """Prompts start alike, so what the last one shares with this one is not worked out again."""
        shared = next((n for n, (a, b) in enumerate(zip(self.cached, tokens[:-1], strict=False)) if a != b), None)
        shared = min(len(self.cached), len(tokens) - 1) if shared is None else shared
        if shared < len(self.cached):
            self.cache.crop(shared - len(self.cached))
        self.cached = list(tokens)
        return self.model(torch.tensor([tokens[shared:]]), cache=self.cache, logits_to_keep=1).logits[0]

    @torch.inference_mode()
    def complete(self, request):
        prompt = self.tokenizer.apply_chat_template(request["messages"], add_generation_prompt=True, tokenize=False)
        tokens = self.tokenizer.encode(prompt, add_special_tokens=False)
        schema = request["response_format"]["json_schema"]["schema"]
        grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, overrides=_LAYOUT)
        matcher, made = llguidance.LLMatcher(self.vocabulary, grammar), []
        allowed = llguidance.numpy.allocate_token_bitmask(1, self.vocabulary.vocab_size)
        while not matcher.is_stopped() and len(made) < request["max_tokens"]:
            if not (chosen := matcher.compute_ff_tokens()):
                logits = self.logits_after(tokens + made).numpy()
                llguidance.numpy.fill_next_token_bitmask(matcher, allowed)
                llguidance.numpy.apply_token_bitmask_inplace(logits, allowed)
                chosen = [int(logits.argmax())]
            assert matcher.consume_tokens(chosen), matcher.get_error()
            made += chosen
        message = {"role": "assistant", "content": self.tokenizer.decode(made, skip_special_tokens=True)}
        return {"choices": [{"message": message, "finish_reason": "stop" if matcher.is_stopped() else "length"}]}


def serve(port, name):
    torch.set_num_threads(1)
    model = Model(name)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(model.complete(request)).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", int(port)), Handler) as server:
        print("ready", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    serve(*sys.argv[1:])
