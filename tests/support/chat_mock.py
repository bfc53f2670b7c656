"""An OpenAI-compatible endpoint on loopback that answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from doxa.models import chat


def proposal(quote, subject, predicate, object, **more):
    return {"quote": quote, "subject": subject, "predicate": predicate, "object": object, "holds": "now"} | more


def saying(content, finish="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish}]}


def proposing(*proposals):
    return saying(json.dumps({"claims": proposals}))


def writing(*sentences):
    """Each is a text and the numbers of the records that it cites."""
    return saying(json.dumps({"sentences": [{"text": text, "records": records} for text, records in sentences]}))


def complaining(status, message="No.", **headers):
    return status, {"error": {"message": message}}, {name.replace("_", "-"): each for name, each in headers.items()}


class MockChat(ThreadingHTTPServer):
    """A reply is a status, a body and perhaps headers; or a function of the handler that gives those, or None."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.asked = [proposing()], []
        self.over = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.over.set()
        self.shutdown()
        self.server_close()

    def answer(self, *replies):
        """In turn, and then the last again and again."""
        self.replies = list(replies)

    def texts(self):
        return [each.text for each in self.asked]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.text = self.body["messages"][-1]["content"].partition("Message:\n")[2]
        replies = self.server.replies
        self.server.asked.append(self)
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        with suppress(ConnectionError):
            if reply := reply(self) if callable(reply) else reply:
                self.reply(*reply)

    def reply(self, status, body, headers=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


KEY = "k3y-of-the-tests"
TEXT = "Good news. I live in Oslo."
HOME = proposal("I live in Oslo.", "I", "livesIn", "Oslo")


def tell(memory, *texts, **more):
    turns = [{"text": text, "speaker": "Ada", "source": "chat", "observedAt": "2025-06-15"} | more for text in texts]
    return [each["id"] for each in memory.record(observations=turns, select="observations { id }")["observations"]]


@contextmanager
def mock_model(monkeypatch):
    """Doxa's settings point at it, and it proposes HOME until it is told otherwise."""
    with MockChat() as mock:
        for name, value in {"URL": mock.url, "MODEL": "tiny", "API_KEY": KEY, "PARALLEL": "1"}.items():
            monkeypatch.setenv(f"DOXA_LLM_{name}", value)
        monkeypatch.setattr(chat, "FIRST_PAUSE_SECONDS", 0)
        mock.answer(proposing(HOME))
        yield mock
