"""The server's log. No line of it holds anything that a caller sent."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path


def _fields(record: logging.LogRecord) -> dict[str, object]:
    """An exception's message, or a library's, may quote a caller. So those give only where they came from."""
    own = record.name.partition(".")[0] in ("doxa", "uvicorn")
    message = record.getMessage() if own else f"A library logged at {Path(record.pathname).name}:{record.lineno}."
    fields: dict[str, object] = {"message": message.strip(), **getattr(record, "fields", {})}
    if record.exc_info and (error := record.exc_info[1]):
        frames = traceback.extract_tb(error.__traceback__)
        fields["exception"] = f"{type(error).__name__} {getattr(error, 'code', '') if own else ''}".strip()
        fields["trace"] = [f"{'/'.join(Path(each.filename).parts[-2:])}:{each.lineno} {each.name}" for each in frames]
    return fields


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return json.dumps({"time": time, "level": record.levelname.lower(), "logger": record.name, **_fields(record)})


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        return " ".join([str(fields.pop("message")), *(f"{name}={json.dumps(each)}" for name, each in fields.items())])


def start_logging(as_json: bool, requests: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if as_json else _Text())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("doxa").setLevel(logging.INFO)
    logging.getLogger("doxa.server.metrics").setLevel(logging.INFO if requests else logging.WARNING)
