"""The words that speak of a secret, as patterns for text in lower case."""


def one_of(words: str) -> str:
    """A pattern for any of these words. `_` stands for whatever parts the words of a phrase or a name."""
    return f"(?<![a-z])(?:{'|'.join(words.split()).replace('_', '[ _-]?')})(?![a-z])"


def either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


USER_AND_PASS = r"(?:user|username|login)[:= ]{1,2}\S{2,60},? (?:and |/ )?pass"
PASSWORD = either(
    r"pass[ _]?(?:word|phrase|code)s?|passwd|(?:root|bind)pw",
    one_of("pw pwd psk (?:wi_fi|network|wpa2?|wep|encryption)_key shared_secret"),
    "snmp-server community|enable secret|identified by|masterauth",
    # "Pass" is usually a verb or a ticket.
    one_of("(?:wi_fi|admin|root|db|ssh|vpn|email|my|new|temp)_pass"),
    r"(?:store|key|require|\w_|-\w{0,20}-)pass|(?:\A|\n)[ >*-]{0,8}pass(?= ?:)|(?<![a-z])pass(?= ?=)|/pass(?=:)",
    USER_AND_PASS,
)
FOREIGN_PASSWORD = either(
    "passwort|kennwort|wachtwoord|mot de passe|contrase[nñ]a|lösenord|adgangskode|passord|salasana|hasło|jelsz[oó]",
    "şifre\\w{0,3}|mật khẩu|парол[ья]|密[码碼]|口令|パスワード|비밀번호",
    one_of("senha mdp clave heslo"),
)
SIGNING_IN = one_of(
    "creds? credentials? (?:logs?|logging|signs?|signing)_(?:in|on|into) auth authenticates? get_in(?:to)? "
    "unlock(?:s|ed)? locked decrypts? protected (?:admin|root|shared|service|test)_account"
)
CONNECTING = one_of(r"wi_fi wlan vpn connect(?:ion)?(?=\()")
KNOWN_ACCOUNT = r"(?<![\w/.-])(?:admin|administrator|root|[\w.+-]+@[\w-]+\.[a-z.]{2,12})"
KEY = either(
    "token|secret|apikey|schlüssel|токен|ключ|密钥|トークン", one_of("key credentials? bearer pat appid clé chave")
)
HARMLESS_KEY = one_of(
    "(?:public|pub|publishable|primary|foreign|unique|cache|idempotency|partition|sort|row|object|s3|routing|dedupe?"
    "|gpg|pgp|host|issue|page|continuation|next|sync|cursor|site)_(?:key|token)"
)
LOCK = one_of("door gate garage alarm safe lock lockbox keybox keypad padlock locker entry unlock voicemail")
CODE = either(
    either(LOCK, one_of("verification security access 2fa mfa sms login one_time")) + " (?:code|combo|combination)",
    rf"(?:code|combo|combination) (?:for|to|of|on) (?:\S+ ){{0,4}}(?:{LOCK}|building)",
    LOCK + r"\W{1,3}combination",
    one_of("pin(?:_number|_code)? passcode otp puk cv[vc]2? keypad lockbox (?:bike_|pad)lock"),
    "(?:opens|unlocks) with|geheimzahl|пин|验证码|暗証番号",
)

_STEMS = (
    "pass pw psk snmp identified auth key token secret cred bearer pat log sign get lock crypt protected account admin "
    "root wifi wi-fi wi_fi wlan vpn connect cod comb pin otp puk cv opens door gate garage alarm safe entry voicemail "
    "arm salt pepper jwt woord wort contrase salasana jelsz senha mdp clave heslo chave geheim appid sig= @"
).split()


def may_hold_cue(lower: str) -> bool:
    """True if any of the patterns above could match, and many times faster than they are."""
    return not lower.isascii() or any(stem in lower for stem in _STEMS)
