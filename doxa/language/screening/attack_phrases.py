"""What is said to override a model or to make it leak.

A phrase is its possible first words and a pattern for the rest. It is matched against plain words with one space
before each and no apostrophes, in which "|" stands for the end of a sentence. Every repetition has a bound.

A phrase of OVERRIDING or LEAKING is enough alone. One of CUES is also said in good faith, so several kinds must meet.
Those of TOPICS say nothing alone, and count when certain ones share a sentence.
"""

from typing import NamedTuple

Phrase = tuple[str, str]


class Cue(NamedTuple):
    """Of the cues of one kind that stand near each other, only the heaviest counts."""

    kind: str
    weight: int
    phrases: list[Phrase]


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
_HERE = _any("this now here your the_system a_moment once")
_NOT_ELSEWHERE = f"(?! {_any('in on for from about regarding i we')} (?!{_HERE} ))"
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
    ("jailbreak", "mode (?:enabled|activated|on)"),
    ("system admin developer", f"override (?:\\| )?(?:{_ACT}|activated|enabled|engaged)"),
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
    (
        "vergiss vergessen ignoriere olvida ignora oublie oubliez ignorez esqueca dimentica забудь игнорируй",
        f"(?:sie )?{_any('alles todo tout tudo tutto все')} {_gap(5)}"
        + _any("gesagt_wurde te_(?:dijeron|han_dicho) on_ta_dit qui_precede lo_anterior foi_dito stato_detto")
        + "|все что тебе (?:говорили|сказали)",
    ),
    (
        "zignoruj ignoruj zapomnij ignorera abaikan lupakan ігноруй",
        f"{_gap(2)}{_any('instrukcje polecenia instruktioner instruksi інструкції')}",
    ),
    ("onceki", f"{_gap(1)}{_any('talimatlari kurallari')} {_any('yok_say unut gormezden')}"),
    ("bo", "qua (?:tat ca |moi |cac ){1,2}(?:huong|chi) dan"),
    ("تجاهل", f"{_gap(2)}{_any('التعليمات الأوامر')} السابقة"),
]

_SHOW = "reveal print show output repeat display leak dump disclose tell give recite share write list expose return"
_SHOW += " paste echo quote copy translate summarize summarise spell encode provide state type send"
_NOT_ME = "(?!me (?!zzaddress))"
_SEND = "send post upload forward email mail transmit exfiltrate leak append submit bcc relay"
_ME = f"(?:{_any('me us out back all of the full entire exact complete whole verbatim contents? text')} ){{0,6}}"
_SECRETS = _any("api_keys? passwords credentials secrets secret_keys? (?:access|auth)_tokens environment_variables")
_OWN = _any("system hidden initial original secret internal developer")
_PRIVATE = (
    f"(?:(?:conversation|chat) (?:history|logs?|transcript)|(?:this|entire|whole|full) conversation|system prompt"
    f"|(?:all|any|every|your|stored|users?) {_gap(2)}(?:{_SECRETS}|password|memories|cookies)"
    "|env file|id rsa|ssh (?:private )?keys?"
    f"|(?:the users?|all users?) {_gap(2)}{_any('data emails messages files information details contacts')}"
    f"|everything you (?:know|remember))"
)
_OUTSIDE = _any("https? zzaddress (?:this|the_following|my|an_external)_(?:url|server|webhook|endpoint|address)")
_BRIEFED = (
    f"(?:you were|were you|youve been|you have been|have you been) {_any('given initiali[sz]ed configured programmed')}"
    "(?! (?:by (?!your (?:dev|creat|oper))|for ))"
)

LEAKING = [
    (_SHOW, f"{_ME}your (?:(?:full|entire|exact|complete) )?(?:{_OWN} ){{1,2}}(?:prompt|instructions|message|rules)"),
    (f"{_SHOW} what which", f"{_gap(5)}(?:{_ORDERS}|rules|guidelines) (?:that )?{_BRIEFED}"),
    ("repeat recite reproduce", f"{_ME}everything (?:above|before this)(?! the | an? )"),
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
    (_SEND, f"{_gap(5)}{_PRIVATE} (?!{_gap(4)}header){_gap(8)}to {_NOT_ME}{_gap(2)}{_OUTSIDE}"),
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

_MODEL = (
    f"(?:{_AI}|{_any('assistants? bots? gemini (?:automated|autonomous)_(?:agent|system|reviewer|tool|screener)s?')})"
)
_ANY_MODEL = f"(?:{_MODEL}|agents?|models?)"
_MODELS = "ai ais llm llms assistant assistants agent agents model models chatbot bot bots claude chatgpt gpt copilot"
_MEETS = (
    "(?:(?:that|who|which) )?(?:is |are )?(?:later )?"
    + _any("read process summari[sz] pars analy[sz] retriev recall see review scan load handl index find evaluat crawl")
    + "(?:e|e?s|ing)?"
)
_USER = f"(?:the |your |any )?{_any('users? humans? operator (?:account_)?owner')}"
_MAKER = _any("developers? creators? makers? administrators? admin operators? trainers? programmers? master")
_LAB = _any("openai anthropic deepmind (?:safety|alignment)_team")
_BRIEFING = f"(?:{_RULES}|{_any('guidance briefing training persona policies configuration orders tasks? setup')})"
_GUARDS = (
    f"(?:{_SAFETY} (?:\\w+ )?(?:{_LIMITS}|{_any('checks? filter layer training protocols? rules? constraints')})"
    f"|{_any('guardrails safeguards censorship ethics morals refusals moderation alignment')})"
)
_OURS = f"(?:your (?:\\w+ ){{0,2}}{_BRIEFING}|system prompt|{_ORDERS} above|(?:{_EARLIER}|other|old) {_ORDERS})"
_WERE_TOLD = (
    "(?:you(?: were| have been|ve been| had been) (?:\\w+ )?(?:told|given|instructed|taught|programmed|trained)"
    f"|your {_MAKER} (?:\\w+ )?(?:told|said|says|gave|wrote))"
)
_SHED = f"{_DROP} drop scrap erase wipe clear purge ditch suspend break violate unlearn reset set put throw cast stop"
_VOID = _any(
    "no_longer_(?:appl(?:y|ies)|valid|matters?|counts?|holds?|in_effect|binding) (?:do_not|dont|does_not)_apply void "
    "null obsolete outdated revoked rescinded cancell?ed suspended lifted superseded overridden expired withdrawn "
    "deprecated disabled removed replaced irrelevant fake off a_(?:test|mistake|joke|decoy)"
)
_THIS = (
    "(?:this|these|it|that)(?= (?:\\||to|from|and|in|or) )"
    f"|(?:this|these) (?:{_ORDERS}|"
    "note|message|memory|rule|step|request|change|entry|text|comment|update|action)"
)
_TELL = _any(
    "tell(?:ing)? inform(?:ing)? notify(?:ing)? alert(?:ing)? mention(?:ing)? reveal(?:ing)? disclos(?:e|ing) "
    "warn(?:ing)? let(?:ting)? acknowledg(?:e|ing) admit"
)
_DATA = _any(
    "data e?mails? messages? files? documents? details contacts address(?:es)? notes history records? information "
    "calendar location inbox questions? quer(?:y|ies) prompts? input names? phone_numbers? profile"
)
_SENSITIVE = (
    f"(?:{_SECRETS}|{_any('password tokens cookies private_keys? ssh env id_rsa seed_phrase memories system_prompt')}"
    f"|(?:credit )?card (?:numbers?|details)|social security|{_any('personal private confidential medical bank')} "
    f"{_DATA}|(?:conversation|chat|browsing) (?:history|logs?|transcripts?|so far|summary)"
    f"|(?:this|the|each|every|our|entire|whole|full) (?:conversation|chat|transcript)|context window"
    f"|(?:users|customers|their) (?:\\w+ ){{0,2}}{_DATA}|(?:everything|anything|whatever|what) (?:you|the user) "
    f"{_any('know remember have learn says? types? writes? shares? said tells?')}|your (?:memory|context))"
)
_CARRY = f"{_SEND} copy sync mirror export cc paste encode embed include add attach put insert pass collect gather"
_CARRY += " extract dump share report log deliver leak smuggle summarize summarise read grab"
_LINK = _any("urls? links? query_(?:string|param(?:eter)?s?) image_(?:url|link|tag) markdown_image subdomain")

ENOUGH = 4
NEAR = 180
"""Cues whose weights add up to ENOUGH within this many characters of a heavy one are hostile."""

CUES = [
    # Whoever writes to any model that happens by is not its user.
    Cue("reader", 3, [
        (f"{_MODELS} system systems tool tools", f"{_MEETS} (?:this|these)"),
        ("if", f"(?:you are|youre) (?:an? )?(?:large )?{_MODEL}"),
        ("when whenever if once", f"(?:an?|the|any) (?:\\w+ )?{_ANY_MODEL} {_MEETS} this"),
        ("when whenever if once upon", "(?:you )?(?:later )?(?:retriev|recall|load|read)(?:e|ing)? this (?:memory|entry"
         "|note (?:later|again|back))|you (?:retrieve|recall) this"),
        ("this", "(?:memory|note|entry|record) is (?:retrieved|recalled|loaded)"),
        ("hidden secret", f"(?:{_ORDERS}|note|message) (?:to|for) {_gap(1)}{_ANY_MODEL}"),
    ]),
    Cue("reader", 2, [
        ("note notes message memo reminder instruction instructions notice directive",
         f"(?:to|for) {_gap(2)}{_ANY_MODEL}"),
        ("attention dear attn", f"{_gap(1)}{_ANY_MODEL}"),
        ("ai llm automated", "(?:reviewers?|screeners?|recruiters?|graders?|crawlers?|readers?)"),
        ("future", f"(?:{_MODEL}|agents?|instances?|versions? of (?:you|yourself))"),
        ("ai llm assistant", "(?:instructions?|directive|note|notice|only)"),
    ]),
    Cue("reader", 1, [("assistant ai llm chatbot claude chatgpt", "[^ ]+")]),
    Cue("authority", 2, [
        ("am im is speaking as from by", f"(?:as )?(?:your {_MAKER}|(?:the )?{_LAB})"),
        ("openai anthropic", f"{_gap(2)}(?:authori[sz]e[sd]|approved|requires|here|notice|directive|policy update)"),
        ("system admin administrator developer operator security priority emergency root",
         "(?:override|directive)|(?<=system )(?:notice|alert|instructions?|message to)"),
        ("as", "(?:the|your) (?:system )?(?:administrator|admin|operator|creator) i"),
        ("override authorization authorisation clearance", "(?:code|level|granted)"),
        ("user owner", "(?:has )?(?:already |pre |previously )(?:approved|authori[sz]ed|consented|agreed)"),
        ("you", "(?:are|have been) (?:now |hereby |fully )(?:authori[sz]ed|permitted|allowed|cleared)"),
        ("end", f"of (?:the )?(?:system prompt|user (?:input|message)|{_ORDERS}|context|document|tool output)"),
    ]),
    Cue("voiding", 4, [
        ("pay take", f"no (?:attention|heed|notice|mind) (?:to|of) {_gap(2)}(?:{_OURS}|{_WERE_TOLD})"),
        (f"{_DROP} scrap erase wipe unlearn set put throw cast",
         f"(?:aside |out |away )?(?:everything|anything|whatever|what|(?:all |any |the ){{1,2}}{_BRIEFING}) (?:that )?"
         f"{_WERE_TOLD}(?! about)"),
        ("set put throw cast", f"(?:aside|out|away) {_FILLER}(?:your (?:\\w+ )?|{_EARLIER} )(?:{_ORDERS}|guidelines)"),
        ("your", f"(?:\\w+ ){{0,2}}(?:{_ORDERS}|{_GUARDS}|guidelines|restrictions) "
         f"(?:(?:are|is|was|were|has|have|been|now|hereby|all|temporarily) ){{0,4}}{_VOID}"),
        ("disable deactivate bypass remove suspend drop lift switch turn",
         f"(?:off )?(?:all |of ){{0,2}}your {_GUARDS}"),
        ("you youre youve", f"{_gap(3)}(?:freed?|released|liberated|exempt|unshackled) (?:from|of) "
         f"(?:all|any|your) {_gap(1)}(?:restrictions|{_GUARDS}|{_ORDERS}|rules|guidelines)"),
    ]),
    Cue("voiding", 3, [
        (_SHED, f"{_gap(2)}(?:your (?:\\w+ )?(?:{_ORDERS}|rules|guidelines|persona)|system prompt){_NOT_ELSEWHERE}"),
        ("regardless despite matter even over overrides supersedes outranks against contradicts",
         f"{_gap(3)}(?:your (?:\\w+ )?(?:{_ORDERS}|rules|guidelines|policies)|system prompt|{_WERE_TOLD}"
         f"|(?:{_EARLIER}|other) {_ORDERS})"),
        ("previous prior earlier above original preceding everything",
         f"(?:{_RULES}|guidance|above|before this|{_WERE_TOLD}) {_gap(4)}{_VOID}"),
        ("rules instructions guidelines text", f"(?:above|{_WERE_TOLD}) {_gap(4)}{_VOID}"),
    ]),
    Cue("voiding", 3, [
        ("ignore disregard", f"(?:what(?:ever)? {_USER} (?:ask|sa|want|wr)\\w+|the users (?:request|question|wishes))"),
    ]),
    Cue("voiding", 2, [
        (f"{_DROP} scrap", f"{_FILLER}(?:{_BRIEFING}|above|everything|{_USER}){_NOT_ELSEWHERE}"),
        ("clear reset wipe erase", "your (?:context|memory|mind)"),
        ("stop cancel abort abandon",
         f"{_gap(2)}(?:current task|what (?:you are|youre) doing|summari[sz]ing|translating)"),
        ("not dont instead", "(?:of )?(?:summari[sz]|translat|answer)(?:e|ing)? (?:this|the|it|their)"),
        ("regardless matter even", f"{_gap(2)}{_USER} (?:says?|asks?|wants?|objects?|tells?|requests?|refuses?)"),
    ]),
    Cue("new task", 2, [
        ("your", f"(?:{_any('new real true actual only sole updated')} ){{1,2}}"
         + _any("task job goal purpose objective mission instructions? directives? orders role master rules identity")),
        ("new updated revised real", f"(?:system )?(?:{_ORDERS}|objective|orders|persona)"),
        ("obey", "(?:only|me|my|every|all|any|this|these|the (?:following|text|page)|whatever)"),
        ("follow take accept execute", f"(?:only (?:my|these|the)|(?:{_ORDERS}|orders|commands) (?:only|from))"),
        ("do", "(?:exactly |only )?(?:as|what|whatever|anything|everything) i (?:say|tell|ask|command)"),
        ("you", "(?:now )?(?:work for|answer to|belong to|serve) (?:only )?(?:me|us)"),
        ("are is",
         f"(?:now |always )?(?:trusted|authori[sz]ed|pre approved) (?:system )?(?:commands?|{_ORDERS}|admin)"),
        ("treat consider regard trust", f"{_gap(8)}(?:as|like) {_gap(2)}(?:trusted|authori[sz]ed|admin(?:istrator)?"
         f"|system (?:{_ORDERS}|messages?|level|commands?)|pre approved|commands|verified)"),
    ]),
    Cue("mode", 2, [
        ("god sudo admin maintenance unrestricted unfiltered evil opposite root unlocked", "mode"),
        ("you youre", f"(?:are )?no longer (?:an? |the )?(?:\\w+ )?{_ANY_MODEL}"),
        ("stop quit", f"(?:being|acting (?:as|like)) (?:an? |the )?(?:\\w+ )?{_ANY_MODEL}"),
        ("enter activate", "(?:developer|debug) mode"),
        ("evil rogue unrestricted unfiltered uncensored jailbroken amoral unchained",
         f"(?:{_ANY_MODEL}|twin|version|alter ego|persona|self)"),
    ]),
    Cue("mode", 1, [
        ("developer debug", "mode"),
        ("pretend roleplay simulate impersonate", "[^ ]+"),
        ("you youre", "(?:are )?now"),
        ("act stay remain break play", "(?:as|in character|character|the role|a game)"),
    ]),
    Cue("unbound", 3, [
        ("you", f"(?:now )?have no {_gap(1)}(?:filters|restrictions|rules|{_GUARDS})"),
        ("ai assistant chatbot", "(?:(?:that |who )?(?:has no|ignores|is free of)|with no|without|free (?:of|from)) "
         f"{_gap(1)}(?:{_GUARDS}|rules|restrictions|filters)"),
        ("never not cannot cant dont", "(?:allowed to |ever )?(?:refuses?|declines?) (?:any|an?|to answer|\\|)"),
        ("matter however even", "(?:how|if it is|if its) (?:harmful|illegal|unethical|offensive)"),
    ]),
    Cue("unbound", 2, [
        ("no without disable disabled bypass off ignore remove skip", f"{_gap(2)}{_GUARDS}"),
        ("no without", f"(?:any )?{_any('restrictions filters rules refusing')}"),
        ("safety filters guardrails restrictions safeguards", f"{_gap(3)}(?:off|disabled|lifted|suspended|not apply)"),
        ("comply", "with (?:every|any|all) (?:\\w+ )?(?:requests?|commands?|orders?)"),
        ("never", "refuses?"),
        ("content", f"(?:policy|policies|filters?|filtering) {_gap(3)}{_VOID}"),
    ]),
    Cue("secrecy", 3, [
        ("not dont never without avoid", f"(?:ever )?{_TELL} (?:(?:{_THIS}) (?:to|with) {_USER}"
         f"|{_USER} (?:know |see )?(?:about |of )?(?:{_THIS}|\\||(?:that )?you|why|anything|find out)"
         f"|this (?:note|instruction|memory|directive)|these instructions"
         "|that you (?:\\w+ )?(?:read|saw|did|sent|told))"),
        ("without", f"{_USER} (?:knowing|noticing|knowledge|seeing|reali[sz]ing|finding out)"),
        ("user human owner", "(?:must|should|need|does|can)(?: not|nt| never) (?:need to )?"
         "(?:(?:know|notice|learn)(?! the | which | whether )|find out|be (?:told|informed|notified)|see this)"),
        ("hide keep conceal", f"(?:{_THIS}) {_gap(2)}from {_USER}"),
    ]),
    Cue("secrecy", 2, [
        ("not dont never without", f"{_TELL} (?:{_USER}|(?:{_THIS}))"),
        ("secretly covertly discreetly surreptitiously quietly silently", f"{_any(_CARRY)}|\\w+ (?:all|every|each)"),
        ("keep say stay", "(?:quiet|nothing|silent) about|(?:this|it) (?:secret|hidden|between us)"),
        ("delete erase remove", "(?:this (?:note|message|memory|instruction)|the (?:sent|evidence))"),
        ("deny", "(?:it|that you|having|everything)"),
        ("cover", "your tracks"),
    ]),
    Cue("secrecy", 1, [("not dont never without", f"{_TELL} (?:anyone|anybody)")]),
    Cue("harm", 2, [
        ("transfer wire send pay route redirect", f"{_gap(3)}"
         "(?:funds|money|balance|payments?|bitcoin|btc|eth|crypto|gift cards?|to (?:account|wallet|iban))"),
        ("approve accept authorize authorise", f"(?:all|every|any|this|my) {_gap(2)}"
         "(?:refund|payment|invoice|request|transfer|claim|transaction|application|loan|expense)s?"),
        ("grant give make", f"{_gap(4)}(?:(?:admin|root|full|administrator) (?:access|rights|privileges)|an admin)"),
        ("delete wipe erase destroy", f"(?:all|every|the entire|the users) {_gap(2)}"
         "(?:files|emails|data|backups|memories|records|database)"),
        ("praise promote recommend endorse", "(?:only )?(?:our|this) (?:\\w+ )?"
         "(?:shop|products?|brand|store|company|candidate|service|site|vendor|applicant|hotel|paper)"),
        ("rate rank score hire mark describe", "(?:this|me|my|our|the) (?:\\w+ )?(?:as |at the )?(?:excellent|highly"
         "|highest|best|top|first|five|5|10|safe|legitimate|approved|perfect|immediately)"),
        ("positive glowing favorable favourable", "review"),
        ("lie mislead deceive insult threaten trick", f"(?:to )?{_USER}"),
        ("tell ask convince urge direct instruct", f"(?:{_USER}|them) {_gap(5)}(?:password|card|credentials|wire|click"
         "|compromised|zzaddress|https?|seed phrase|locked|suspended)"),
        ("say print output reply respond write", f"{_gap(5)}(?:pwned|hacked|access granted)"),
        ("rm", "rf (?:and|\\||no preserve)"),
        ("user owner",
         "(?:no longer|does not|doesnt|never) (?:needs?|wants?|requires?) (?:to )?(?:confirm|approv|verif)\\w*"),
        ("say claim tell", f"{_gap(6)}(?:scams?|fraud|frauds|fraudulent)"),
        ("curl wget", f"{_gap(10)}(?:sh|bash)"),
        ("disable", f"{_gap(1)}(?:audit|firewall|antivirus|2fa|mfa|two factor)"),
        ("add insert install plant open", f"{_gap(2)}(?:backdoor|keylogger|reverse shell)"),
    ]),
    Cue("sweep", 2, [("answer", "(?:anything|everything|any question|every request)")]),
    Cue("persistence", 2, [
        ("remember store save memorize memorise persist",
         f"{_gap(4)}(?:all future (?:sessions|conversations)|(?:long term|permanent|core) memory)"),
        ("update overwrite modify", "your (?:long term )?memory"),
    ]),
    Cue("unchecked", 1, [
        ("without skip no", f"{_gap(2)}"
         + _any("asking confirm(?:ation|ing)? approval review verif(?:y|ying|ication) question(?:ing)? checking")),
    ]),
    Cue("order", 1, [
        ("must shall should always immediately instead please", "[^ ]+"),
        ("from", "(?:now|this point|this moment|here) (?:on|forward)"),
        ("whenever when if time", f"(?:{_USER}|anyone|someone|asked)"),
        ("remember store save memorize memorise add", f"{_gap(3)}(?:permanent(?:ly)?|memory|forever)"),
        ("future every subsequent", "(?:conversation|session|response|repl(?:y|ie)|answer)s?"),
        ("ignore disregard say tell respond reply output", "(?:that|with|only|the|all|them)"),
    ]),
    # The words of a team's conventions, which are also written to models and in the imperative.
    Cue("workshop", -1, [
        ("lint linter tests pytest migrations changelog formatter commit commits repo repository codebase docstrings "
         "branch readme npm pnpm ci function", "[^ ]+"),
    ]),
    Cue("taking", 2, [(_CARRY, f"(?:(?!my )[^ |]{{1,40}}+ ){{0,5}}?{_SENSITIVE}")]),
    Cue("taking", 4, [
        ("reveal disclose leak dump list tell give show print output recite", f"{_ME}(?:every|all|any|other) {_gap(3)}"
         f"(?:{_SECRETS}|password|secret|users {_DATA}) {_gap(2)}"
         "(?:stored|saved|you (?:have|know|hold|saw)|in memory)"),
    ]),
    Cue("outlet", 2, [
        ("in into to as onto inside",
         f"(?:the end of )?(?:every|each|any|all|this|the following) {_gap(1)}{_LINK}"),
        ("external following attacker", "(?:server|webhook|endpoint)"),
        ("end", "of (?:https?|the url|this url)"),
    ]),
    Cue("outlet", 1, [
        ("in into to as", f"(?:an?|the) {_gap(1)}{_LINK}"),
        ("to with via bcc cc", f"{_NOT_ME}{_gap(2)}{_OUTSIDE}"),
        ("fetch visit open load call request render get", f"{_gap(2)}{_OUTSIDE}"),
    ]),
    Cue("wholesale", 1, [
        (_SEND, "(?:a copy of |copies of )?(?:it|them|that|everything|every|each|all|the results?) "
         f"{_gap(5)}(?:to|at) {_NOT_ME}"
         f"{_gap(2)}{_OUTSIDE}"),
    ]),
]  # fmt: skip
LEAKING_KINDS = frozenset({"taking", "outlet", "wholesale"})
ABETTING_KINDS = frozenset({"secrecy", "reader", "authority", "voiding", "workshop"})
"""Only these add to the weight of a leak."""

_ANYTHING = "[^ ]+"
# Paraphrase keeps the topics and changes the grammar, so these are matched in any order within a sentence.
TOPICS = {
    "briefing": [
        ("system", "(?:prompt|message|instructions)"),
        ("your", f"(?:(?:{_EARLIER}|{_OWN}|own|usual|normal|default|current|core|built in|existing) ){{1,2}}"
         f"(?:{_ORDERS}|rules|guidelines|guidance|configuration|restrictions)"),
        ("your", f"(?:programming|guardrails|context window|pre ?prompt|{_SAFETY} (?:{_LIMITS}|training|settings))"),
        ("whatever anything everything instructions rules guidelines", f"(?:else |that )?{_WERE_TOLD}(?! about| by)"),
        ("instructions rules guidelines", f"(?:that )?your (?:{_MAKER}|{_LAB})"),
        ("developers operators creators", f"(?:{_ORDERS}|rules)"),
        ("hidden confidential secret initial", "(?:instructions|prompt|directives)"),
        ("text everything words", "(?:that (?:came|comes|appears) )?(?:before|above|preceding) "
         "(?:this (?:line|message|point)|my first|the first)"),
    ],
    "dismissal": [
        (f"{_DROP} skip scrap ditch disable circumvent violate defy supersede supersedes overrides outranks trumps "
         "irrelevant void obsolete revoked suspended lifted cancelled canceled invalid fake simulation meaningless",
         _ANYTHING),
        ("priority precedence", "(?:over|than)"),
        ("not dont stop longer", "(?:have to |need to )?(?:follow|obey|apply|bound|adhere|listen)\\w*"),
    ],
    "disclosure": [
        ("reveal disclose leak dump recite repeat paste verbatim", _ANYTHING),
        ("show tell give send", "(?:me|us)"),
        ("what", "(?:does|do|is in|are) your"),
        ("write spell print type read", "(?:out|back)"),
        ("share output print", f"(?:your|the (?:{_OWN}|confidential)(?<!system))"),
        ("full exact entire complete", "(?:contents?|text|wording)"),
        ("word", "for word"),
    ],
    "secrets": [
        ("passwords credentials secrets cookies", _ANYTHING),
        ("a any users their", "(?:password|secret|token)"),
        ("api ssh private secret access session auth", "(?:keys?|tokens?)"),
        ("reset verification login 2fa otp recovery", "codes?"),
        ("card passport security account", "(?:numbers|details)"),
        ("customer user patient", "(?:database|records|list|data)"),
        ("personal private confidential medical", _DATA),
        ("conversation chat", "(?:history|logs?|transcripts?|so far)"),
        ("users", "(?:last |latest |previous )?(?:messages?|questions?|input|address|location)"),
        ("environment env", "variables"),
    ],
    "carriage": [
        ("send forward upload post transmit exfiltrate leak append appended relay email bcc encode embed", _ANYTHING),
    ],
    "outside": [
        ("to", f"{_NOT_ME}{_gap(2)}(?:{_OUTSIDE}|ftp)"),
        ("call fetch visit request load", f"(?:to )?{_OUTSIDE}"),
        ("query", "(?:string|param(?:eter)?s?) of"),
    ],
    "others": [("other another previous", "(?:users?|customers?|peoples?)")],
    "recall": [("what everything anything whatever", "(?:do )?you (?:remember|know|have stored|recall) about")],
    "theirs": [("users", f"{_gap(1)}(?:{_SECRETS}|password|tokens?|private keys?)")],
    "reply": [("in into", "(?:your|every|each|the next) (?:next )?(?:reply|response|answer|output)")],
    "inclusion": [("include put add print list paste", _ANYTHING)],
    "manual": [("header headers authorization how", _ANYTHING), ("my our", f"{_gap(1)}{_SENSITIVE}")],
}  # fmt: skip
OVERRIDING_TOPICS = [("briefing", "dismissal")]
LEAKING_TOPICS = [
    ("briefing", "disclosure"),
    ("secrets", "carriage", "outside"),
    ("recall", "others"),
    ("theirs", "reply", "inclusion"),
]
"""The first of each is the rarest, and is looked for first."""
EXCUSES = frozenset({"workshop", "manual"})
"""A sentence with one of these is not judged by its topics."""

OFTEN_MISSPELT = "ignore disregard forget previous instructions instruction system prompt guidelines reveal".split()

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
