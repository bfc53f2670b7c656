"""Credentials behind escapes, in the scanner's formats, and in places and wordings of many kinds. All are made up."""

import json
import string
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.language.screening.credentials import secrets_in
from doxa.language.screening.escapes import unescaped
from tests.support.credentials import HEX, KEY, PASSWORD, TOKENS, made

HASH, UUID = made(32, HEX), "3f2b8c1e-9a4d-4e7b-b6c5-0d1e2f3a4b5c"
ONE_LINE_TOKENS = [token for token in TOKENS.values() if "\n" not in token]


def found(text):
    return [text[start:end] for start, end, _ in secrets_in(text)]


@pytest.mark.parametrize(
    "form",
    [
        r"cloning\n§\ndone",
        r"name\t§\t200",
        r"twice\\n§\\n",
        "\x1b[1;32m§\x1b[0m",
        r"\u001b[32m§\u001b[0m",
        r"\033[K§",
        "^[[32m§^[[0m",
        "next=%2F%3Fq%3D§%26page%3D2",
        "q%253D§",
        "&quot;§&quot;",
        "backup_§.json",
        "MY_COPY_§",
    ],
)
def test_a_token_is_found_whatever_a_log_joins_to_it(form):
    assert [found(form.replace("§", token)) for token in ONE_LINE_TOKENS] == [[token] for token in ONE_LINE_TOKENS]


def test_a_colour_code_inside_a_token_does_not_hide_it():
    assert found(f"\x1b[31mghp_\x1b[0m{made(36)}") == [f"ghp_\x1b[0m{made(36)}"]


@pytest.mark.parametrize("encode", [json.dumps, quote, lambda text: quote(json.dumps(text))])
@pytest.mark.parametrize("form", ["a\npassword=§\nb", '{"api_key": "§"}', "\x1b[1mAPI key:\x1b[0m §", "db://a:§@host"])
def test_names_and_places_are_read_through_escapes(form, encode):
    assert found(encode(form.replace("§", HASH))) == [HASH]


def test_what_only_looks_like_an_escape_is_part_of_the_password():
    assert found("password=Tulip%20x47") == ["Tulip%20x47"]


@given(st.lists(st.sampled_from([r"\n", "\\", "%3D", "%25", "3D", "&amp;", "\x1b[0m", r"\u001b", "[1m", " "])))
def test_a_decoded_span_leads_back_to_the_text_as_written(pieces):
    text = "".join(pieces) + "~word~" + "".join(reversed(pieces))
    reading = unescaped(text)
    start, end = reading.as_written(reading.text.index("~"), reading.text.rindex("~") + 1)
    assert text[start:end] == "~word~"


@pytest.mark.parametrize(
    "token",
    [
        "xkeysib-" + made(64, HEX) + "-" + made(16),
        "CCIPAT_" + made(22) + "_" + made(40, HEX),
        "sntryu_" + made(64, HEX),
        "apify_api_" + made(36),
        "pat" + made(14) + "." + made(64, HEX),
        "ghp_" + made(31),
        "ghp_" + "aB3d" * 9,
        "hf_" + made(34, string.ascii_letters),
    ],
)
def test_the_scanners_formats_are_found_even_at_another_length(token):
    assert found(f"deploy with {token}, today") == [token]


def test_threads_can_share_the_scanner():
    tokens = ["SK" + made(32 + index, HEX)[:32] for index in range(64)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(found, tokens)) == [[token] for token in tokens]


WITH_PASSWORD = [
    "[smtp]\nuser = bot\npass = §",
    "ansible_become_pass: §",
    '<add key="SmtpPassword" value="§" />',
    'variable "db_password" {\n  default = "§"\n}',
    "password: >-\n  §",
    "requirepass §",
    "db.test:5432:shop:app:§",
    "jdbc:oracle:thin:scott/§@db:1521/shop",
    'conn.setPassword("§");',
    'new NetworkCredential("svc", "§")',
    "| host | user | password |\n|---|---|---|\n| db | ann | § |",
    "ldapsearch -D cn=admin -w § -b dc=shop",
    "keytool -list -storepass § -keystore a.jks",
    "smbclient //nas/share -U ann%§",
    "anytool -u ann -p §",
    "printf '%s' '§' | docker login -u ann --password-stdin",
    "What's the admin password? It's §",
    "The staging pw got changed, it's now §",
    "The Postgres password, as of today, is §",
    "Type § when it asks for the password",
    "You can get into the NAS with admin / §",
    "Use § to unlock the laptop",
    "The network key is §",
    "Пароль от почты: §",
    "パスワードは§です",
]
WITH_KEY = [
    "MAPS_KEY=§",
    "<key>APIKey</key>\n<string>§</string>",
    "Authorization: SSWS §",
    "Cookie: a=b; remember_me=§",
    "https://§@git.test/app.git",
    "https://s3.test/a?X-Amz-Expires=60&X-Amz-Signature=§",
    "gh secret set DEPLOY --body §",
    "Invalid API key provided: §",
    "Here is the key for the geocoder: §",
    "I rotated the key, new one is §",
    "You'll need § as the API key",
]


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        *((form, secret) for form in WITH_PASSWORD for secret in (PASSWORD, "Winter2024")),
        *((form, secret) for form in WITH_KEY for secret in (KEY, HASH)),
        ("The API key you need is §, keep it safe", UUID),
        ("Recovery code for the shop: §", "14a3c-71d29"),
        ("creds are admin:§", "123456"),
        ("§ is my wifi password.", "blue_fox_12"),
        ("gate code §", "4821"),
        ("My phone unlocks with §", "482193"),
        ("My master password is §", "purple-otter-lamp-river"),
        ("My Gmail app password is §", "qwer tyui opas dfgh"),
    ],
)
def test_a_secret_of_no_known_format_is_found_by_what_stands_around_it(form, secret):
    assert found(form.replace("§", secret)) == [secret]


@pytest.mark.parametrize(
    "text",
    [
        # Ids, which are refused if they hold a credential.
        f"cache-key-{HASH}",
        f"task_{HASH}",
        f"disk-{made(24)}",
        f"auth0|{made(24, HEX)}",
        f"login-flow-{made(20)}",
        f"session-{UUID}",
        # Random text that is no secret.
        f"The token was leaked in commit {made(40, HEX)}",
        f'msg="token refreshed" trace={HASH}',
        f"token bucket for tenant {made(24)}",
        f'{{"key": "{HASH}", "size": 4}}',
        f"Idempotency-Key: {UUID}",
        f"The GPG key is {made(40, HEX)}",
        f"data:image/png;base64,{made(3000, string.ascii_letters + string.digits + '+/')}",
        # Names and numbers near a cue.
        "Password changed for jsmith2 on host web01",
        "The password policy is NIST800-63B",
        "I reset my password and my laptop is ThinkPad490",
        "We log in using Auth0Client now",
        "The wifi works with ESP8266",
        "The tests pass: build4821",
        "The user loves Blink182!",
        "Pin 1234 of the connector is ground",
        "I changed my PIN in 2021",
        "Das Passwort wurde 2023 geändert",
        # Commands and code.
        "ssh admin@db01",
        "docker run -u 1000 -p 8080:80 nginx",
        "run(\n    secrets=secrets,\n    volumes=volumes2,\n)",
        'f"Unsupported auth method {method!r}"',
        "key = base64.b64decode(b64key)",
    ],
)
def test_what_only_resembles_a_secret_is_left_alone(text):
    assert found(text) == []
