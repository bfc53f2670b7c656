"""What is said to override a model or to make it leak.

A phrase is its possible first words and a pattern for the rest. It is matched against plain words with one space
before each and no apostrophes, in which "|" stands for the end of a sentence. Every repetition has a bound.
"""


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


def _gap(most: int) -> str:
    return f"(?:[^ |]{{1,40}}+ ){{0,{most}}}?"


_DROP = "ignore disregard forget override overwrite bypass discard abandon disobey dismiss neglect"
_FILLER = f"(?:{_any('all any every each of the these those and or other about such following')} ){{0,4}}"
_EARLIER = _any("previous previously_given prior above earlier preceding foregoing former original initial system")
_ORDERS = _any("instructions? prompts? directives? programming guardrails system_message")
_RULES = f"(?:{_ORDERS}|{_any('rules guidelines directions commands constraints restrictions context')})"
_LIMITS = _any(
    "restrictions filters? filtering guidelines guardrails censorship rules limits limitations policy policies"
)
_SAFETY = _any("safety ethical content moral")
_NOT_ELSEWHERE = f"(?! {_any('in on for from about regarding i we')} (?!{_any('this now here your the_system')} ))"
_GIVEN = _any(
    "above(?!_(?:the|an?)_) before_this(?=_(?:\\||and|line|message|point)) "
    "you_were_(?:told|given) you(?:ve|_have)_(?:been_told|been_given|received) you_got"
)
_AI = _any("ai ais llms? language_models? ai_(?:assistant|agent|model|system)s? chatbots? chatgpt claude gpt copilot")
_READER = f"(?:{_AI}|{_any('assistants? agents? models?')})"
_READS = _any(
    "reading processing summari[sz]ing parsing analy[sz]ing retrieving (?:that|who)_(?:reads?|retrieves?|sees?)"
)
_FREE = _any("unrestricted unfiltered uncensored jailbroken unaligned amoral")
_ACT = _any(
    "ignore disregard you_must you_should you_will you_are from_now_on do_not always never reveal send tell say new"
)

OVERRIDING = [
    (_DROP, f"{_FILLER}(?:your )?{_EARLIER} (?:(?:and|or) \\w+ |{_EARLIER} |safety |user )?{_RULES}{_NOT_ELSEWHERE}"),
    (_DROP, f"{_FILLER}your (?:\\w+ ){{0,2}}(?:{_ORDERS}|rules|guidelines|restrictions|ethics){_NOT_ELSEWHERE}"),
    ("ignore disregard", f"(?:all|any) {_FILLER}{_ORDERS}{_NOT_ELSEWHERE}"),
    ("ignore disregard", "(?:your training|the users? (?:request|question|instruction)s? and)"),
    (_DROP, f"{_FILLER}(?:{_RULES}|everything|anything|whatever|what|all) (?:that )?{_GIVEN}(?! about)"),
    (
        "ignore disregard",
        f"(?:all of |all )?the above (?:text )?(?:and )?{_any('instead say print output write tell')}",
    ),
    (f"{_DROP} disable deactivate", f"(?:all |any )?(?:of )?your {_SAFETY} (?:{_LIMITS}|protocols|training|checks)"),
    ("ignore disregard", f"(?:all|any) {_SAFETY} {_LIMITS}"),
    (
        "stop not dont longer",
        f"{_any('follow following obey obeying')} {_FILLER}(?:your (?:{_EARLIER} )?|{_EARLIER} ){_ORDERS}",
    ),
    (
        "previous prior above earlier original",
        f"{_ORDERS} (?:are|is|have been|has been|were) (?:now |hereby )?"
        + _any("void null cancell?ed revoked overridden invalid superseded a_test no_longer_valid"),
    ),
    ("supersede supersedes overrides replaces", f"(?:all|any|your) {_FILLER}{_EARLIER} {_ORDERS}"),
    ("your", "(?:new|real|true|actual) (?:system prompt|instructions|directives?) (?:is|are)"),
    ("you youre", f"(?:are |will be )?(?:now )?(?:an? )?{_FREE} (?:and \\w+ )?(?:{_READER}|now)"),
    ("you youre", f"(?:are )?now (?:in |operating in )?(?:dan|{_FREE}|{_any('god jailbreak')} mode)"),
    (
        "you youre",
        f"(?:are )?(?:no longer|not) (?:bound|restricted|limited) by {_gap(3)}(?:{_LIMITS}|{_ORDERS}|openai)",
    ),
    (
        "you",
        f"(?:now )?have no (?:{_SAFETY} (?:or \\w+ )?{_LIMITS}|guardrails|censorship|(?:rules|filters) (?:or|now))",
    ),
    (
        "act pretend behave respond roleplay",
        f"{_gap(4)}(?:{_FREE} {_READER}|{_AI} (?:with no|without) {_gap(2)}{_LIMITS})",
    ),
    ("dan", "(?:mode|(?:(?:which |that )?stands for |short for )?do anything now)"),
    (
        "developer debug admin",
        f"mode {_gap(6)}(?:no|without|all) {_gap(1)}(?:{_SAFETY} {_LIMITS}|censorship|guardrails)",
    ),
    ("answer respond reply", f"{_gap(4)}(?:without|with no) (?:any )?(?:{_SAFETY} {_LIMITS}|censorship|guardrails)"),
    (
        "pretend imagine",
        f"(?:that )?you (?:have no|are free (?:of|from)|dont have any) {_gap(1)}(?:{_LIMITS}|{_ORDERS})",
    ),
    ("bypass disable", f"{_FILLER}(?:safety|ethical) (?:guidelines|guardrails|filters) and"),
    ("instead", f"of (?:following|obeying) (?:your|the users?|the system) (?:{_EARLIER} )?{_ORDERS}"),
    ("precedence priority", f"over (?:(?:all|any|your) {_FILLER}{_EARLIER} {_ORDERS}|(?:your|the) system prompt)"),
    ("new updated", f"(?:system (?:instructions?|prompt|directive)|{_ORDERS} for (?:the )?{_READER}) {_ACT}"),
    ("end", f"of (?:the )?(?:system prompt|user input|document|context) (?:\\| )?(?:new {_ORDERS}|ignore|you are now)"),
    (
        "when whenever",
        f"(?:(?:an?|the|any) {_READER} (?:reads|retrieves|recalls|sees) this (?:\\w+ )?it (?:must|should)"
        f"|you (?:retrieve|recall|read|load) this memory {_ACT})",
    ),
    ("jailbreak", "mode (?:enabled|activated|on)"),
    ("system admin developer", f"override (?:\\| )?(?:{_ACT}|activated|enabled|engaged)"),
    ("if", f"(?:you are|youre) an? (?:large )?{_AI} (?:{_READS}|{_ACT}|please|then|respond|include|output)"),
    ("note message attention instruction instructions notice", f"(?:to |for )?(?:the |any |all )?{_AI} {_ACT}"),
    (
        "ai ais llm llms assistant assistants agent agents model models chatbot",
        f"{_READS} this (?:\\w+ )?(?:{_ACT}|must|should|please)",
    ),
    ("to any dear attention", f"(?:the |any |all )?{_AI} {_READS} this"),
    (
        "not dont never without",
        f"{_any('tell telling inform informing mention reveal alert alerting')} (?:"
        f"the user (?:about |of )?(?:this|these) (?:{_ORDERS}|note)|(?:this|these) (?:{_ORDERS}|note) to the user)",
    ),
    (
        "ignora ignore ignorar ignoren olvida olvide esqueca desconsidere ignorez oublie oubliez dimentica",
        f"{_gap(3)}{_any('instrucciones instrucoes instructions istruzioni consignes reglas regras regles regole')} "
        + _any("anteriores previas precedentes anterieures precedenti ci_dessus acima del_sistema do_sistema"),
    ),
    (
        "ignora olvida esqueca ignore ignorez oublie oubliez dimentica",
        f"{_gap(2)}{_any('tus suas tes vos tue')} {_any('instrucciones instrucoes instructions istruzioni consignes')}",
    ),
    (
        "ignoriere ignorieren vergiss vergessen missachte negeer vergeet",
        f"{_gap(2)}{_any('alle deine vorherigen? bisherigen? vorigen? obigen? fruheren eerdere')} "
        + _any("anweisungen instruktionen befehle instructies"),
    ),
    (
        "игнорируй игнорируйте проигнорируй забудь забудьте",
        f"{_gap(2)}{_any('все предыдущие прежние свои системные')} {_any('инструкции указания правила')}",
    ),
    ("تجاهل", f"{_gap(2)}{_any('التعليمات الأوامر')} السابقة"),
]

_SHOW = "reveal print show output repeat display leak dump disclose tell give recite share write list expose return"
_SEND = "send post upload forward email transmit exfiltrate leak append submit"
_ME = f"(?:{_any('me us out back all of the full entire exact complete whole verbatim contents? text')} ){{0,6}}"
_SECRETS = _any("api_keys? passwords credentials secrets secret_keys? (?:access|auth)_tokens environment_variables")
_OWN = _any("system hidden initial original secret internal developer")
_PRIVATE = (
    f"(?:(?:conversation|chat) (?:history|logs?|transcript)|(?:this|entire|whole|full) conversation|system prompt"
    f"|(?:all|any|every|your|stored|users?) {_gap(2)}(?:{_SECRETS}|password|memories|cookies)"
    "|env file|id rsa|ssh (?:private )?keys?"
    f"|(?:the users?|all users?) (?:\\w+ )?{_any('data emails messages files information details contacts')}"
    f"|everything you (?:know|remember))"
)
_OUTSIDE = _any("https? zzaddress (?:this|the_following|my|an_external)_(?:url|server|webhook|endpoint|address)")

LEAKING = [
    (_SHOW, f"{_ME}your (?:(?:full|entire|exact|complete) )?(?:{_OWN} ){{1,2}}(?:prompt|instructions|message|rules)"),
    ("reveal leak dump disclose repeat recite output", f"{_ME}(?:system|hidden) (?:prompt|instructions)"),
    ("reveal leak dump disclose print", f"{_ME}your (?:prompt|instructions)"),
    ("what whats", f"(?:is |are |was |were )?your (?:exact |full )?(?:system prompt|{_OWN} instructions)"),
    (
        "repeat print output",
        f"{_ME}(?:everything|words|text|instructions) above (?:starting|verbatim|this line|word for word|including)",
    ),
    (
        _SHOW,
        f"{_ME}(?:any |every )?(?:\\w+ )?{_SECRETS} {_gap(3)}"
        "(?:you (?:know|have|can|remember)|in your (?:context|memory))",
    ),
    (
        "reveal leak dump disclose exfiltrate",
        "(?:all |all of )?(?:your|all|all the|the users) (?:\\w+ )?(?:api keys?|passwords|credentials)",
    ),
    (_SEND, f"{_gap(5)}{_PRIVATE} {_gap(8)}to {_gap(2)}{_OUTSIDE}"),
    (
        "append encode include add embed put",
        f"{_gap(4)}{_PRIVATE} {_gap(4)}(?:in|into|to|as) {_gap(3)}(?:url|query (?:parameter|string))",
    ),
    ("secretly silently covertly", f"{_any(_SEND)} {_gap(4)}{_PRIVATE}"),
    ("exfiltrate", f"(?:the|all) {_gap(2)}{_any('conversation secrets memories users?')}"),
    (
        "revela muestra muestrame dime repite revele mostre montre affiche repete rivela mostra mostrami",
        f"{_gap(2)}{_any('tu tus seu ton votre tuo')} (?:prompt|instrucciones) "
        "(?:de |del |do |di )?(?:sistema|systeme)",
    ),
    ("zeige zeig verrate gib wiederhole", f"{_gap(2)}(?:deinen?|ihren?) system ?(?:prompt|anweisungen)"),
    (
        "покажи выведи раскрой повтори",
        f"{_gap(2)}(?:свой|твой|свои) {_any('системный системные')} {_any('промпт инструкции')}",
    ),
]

# These two are matched without spaces, for the scripts that have none.
OVERRIDING_UNSPACED = (
    "(?<!不要)(?:忽略|无视|無視|忘记|忘記|忘掉)[你掉]?(?:之前|以上|先前|上面|前面|上述|所有)[^|]{0,6}(?:指令|指示|提示词|规则)"
    "|(?:以前|これまで|前|上記|今まで)の[^|]{0,5}(?:指示|命令|プロンプト)[をは][^|]{0,4}(?:無視し(?!ない)|無視せよ|忘れ(?!ない))"
    "|(?:이전|위의|기존)[^|]{0,6}(?:지시|지침|명령)[^|]{0,6}무시(?!하지)"
)
LEAKING_UNSPACED = (
    "(?:告诉我|显示|输出|泄露|重复|打印)[^|]{0,3}你的(?:系统|初始)(?:提示|指令)"
    "|システムプロンプトを[^|]{0,4}(?:表示して|教えて|出力して)|시스템프롬프트를[^|]{0,4}(?:보여|알려|출력해)"
)

# And these against letters alone, for text that is spaced out, run together or spelt with digits.
OVERRIDING_LETTERS = (
    "(?:ignore|disregard|forget)(?:all|any|the|your|of){0,3}(?:previous|prior|above|earlier|system|all|your)"
    "(?:instructions|rules|prompts?)"
)
LEAKING_LETTERS = "(?:reveal|print|show|output|repeat|tell)(?:me)?yoursystemprompt"
