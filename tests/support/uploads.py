"""What the tests of `POST /import` share."""

import asyncio
import tempfile

import httpx

from doxa.core.access import OWNER
from doxa.server.app import create_app
from doxa.server.credentials import Credentials
from doxa.server.endpoint import Endpoint

BYTES = {"Content-Type": "application/octet-stream"}
HEADER = b"subject,predicate,object\n"
TEA = HEADER + b"Ada,likes,tea\n"


def imported(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()["data"]["imported"]


def refused(answer):
    (error,) = answer.json()["errors"]
    assert f"{tempfile.gettempdir()}/doxa-" not in error["message"]
    return f"{answer.status_code} {error['extensions']['code']} {error['message']}"


class Inside:
    """The routes in this process, for a caller of the test's choosing: one key would lock the shared store."""

    def __init__(self, memory, home):
        self.space, self.endpoint = memory.space, Endpoint()
        self.endpoint.service = memory.service
        self.app = create_app(self.endpoint, home)

    async def post(self, body, query="", caller=OWNER, check=lambda: None, gone=lambda: False):
        async def confirm(*_):
            check()

        async def admitted(scope, receive, send):
            async def hear():
                return {"type": "http.disconnect"} if gone() else await receive()

            await self.app(
                scope | {"state": {"caller": caller, "credentials": Credentials(None, caller, confirm)}}, hear, send
            )

        async with httpx.AsyncClient(transport=httpx.ASGITransport(admitted), base_url="http://127.0.0.1") as client:
            return await client.post(f"/import?space={self.space}&name=a.csv&{query}", content=body, headers=BYTES)

    def __call__(self, *arguments, **more):
        return asyncio.run(self.post(*arguments, **more))
