"""Made-up credentials, in the formats that screening knows."""

import random
import string


def made(length, letters=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(letters, k=length))


HEX = "0123456789abcdef"
PASSWORD, KEY = "Tulip" + "47!x", made(32)
BLOCK = "-----BEGIN RSA PRIVATE" + f" KEY-----\n{made(64)}\n{made(9)}==\n-----END RSA PRIVATE" + " KEY-----"
TOKENS = {
    "doxa_key": "doxa_" + made(64, HEX),
    "anthropic_key": "sk-" + "ant-api03-" + made(90),
    "openai_key": "sk-" + made(48),
    "aws_key": "AKIA" + made(16, string.ascii_uppercase),
    "github_token": "ghp_" + made(36),
    "gitlab_token": "glpat-" + made(20),
    "google_key": "AIza" + made(35),
    "slack_token": "xoxb-" + made(12, string.digits) + "-" + made(24),
    "stripe_key": "sk_" + "live_" + made(24),
    "sendgrid_key": f"SG.{made(22)}.{made(43)}",
    "twilio_key": "SK" + made(32, HEX),
    "npm_token": "npm_" + made(36),
    "pypi_token": "pypi-" + "Ag" + made(70),
    "huggingface_token": "hf_" + made(34),
    "telegram_token": made(9, string.digits) + ":AA" + made(33),
    "discord_token": f"M{made(23)}.{made(6)}.{made(38)}",
    "jwt": f"eyJ{made(20)}.eyJ{made(40)}.{made(43)}",
    "api_key": "gsk_" + made(52),
    "private_key": BLOCK,
}
