"""What an English sentence does: thank, promise, ask for something. The guards are built on it."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.I)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLER = _words(
    """a an the this that these those it its is are was were be been am do does did to of for in on
    at by with and so as i me my we us our you your please kindly now then again once also just
    can could would will shall should s ll d m re ve here there some main key very really sure okay
    ok well first let lets need want like asked ask said provide give list tell name what which"""
)
COURTESY = _any_of(
    # These take the rest of their clause with them.
    r"(I hope|I wish you|wishing you|I('m| am) (\w+ )?(glad|happy|pleased|grateful))[^,;:\d]*",
    r"it('s| is| was| has)( been)? (an? |so )?(great|wonderful|nice|fun|lovely) \w+ing with you.*",
    r"^happy \w+ing|until we meet again|no worries",
    r"thank(s| you|ful)|grateful|gratitude|appreciate\w*|obliged|cheers|likewise|same to you",
    r"(you'?re|you are)( \w+){0,2} welcome|pleasure|any ?time|no problem|don'?t mention it",
    r"(glad|happy|pleased|delighted) (to|I|we|it|that|you)|you too|too kind|honou?r",
    r"good-?bye|bye|farewell|take care(?! of)|see you|all the best|(good|best of) luck|best wishes",
    r"have an? \w+ (day|one|time|trip|evening|week)|until next time|safe travels|talk soon",
    r"(great|good|nice|excellent|wonderful|fantastic|amazing) (job|work|working)|well done",
    r"let me know (if|should) (you|there|I)|feel free|don'?t hesitate|here to help",
    r"look(ing)? forward|enjoyed working",
    r"could(n't| not) have done (it|this) without you|I owe you",
    r"you('ve| have)? (been|were|are) (an? |so |very )?(great|wonderful|amazing|helpful)",
)
# The words that go with courtesy. A sentence with many others says something too.
PLEASANTRIES = _words(
    """thank thanks much many lot all help helping helpful helped assistance assist support work
    working together kind kindness words time effort efforts everything anything else further more
    any other questions question if have has had no too great good wonderful excellent amazing
    fantastic truly most such day future project task collaboration guidance patience today
    always hear service mine friend dear reach out clear instructions hard again but not"""
)
ASSENT = re.compile(
    r"\W*((sure( thing)?|ok(ay)?|certainly|of course|absolutely|understood|got it|alright|noted"
    r"|all right|will do|great|perfect|excellent|wonderful|awesome|good idea|sounds good)\W*)+",
    re.I,
)
FUTURE = re.compile(
    r"\b(?:(?:I|we)(?:'ll| will| shall|(?:'m| am|'re| are) (?:going|about) to| plan to| intend to"
    r"| promise to| can| would be (?:happy|glad) to|'d be (?:happy|glad) to)|let me|allow me to)"
    r"(?: (?:now|first|then|soon|also|just|\w+ly))* (\w+)",
    re.I,
)
DELAY = _any_of(
    r"soon|shortly|later|presently|in due course|when it('s| is) (ready|done)",
    r"right away|momentarily|asap|as soon as|get back to you|stay tuned",
    r"(a|one|a few) (moments?|seconds?|minutes?)|some time|bear with me|hold on|please wait",
    r"work(ing)? on (it|that|this)|on it|in progress|coming (right )?up|keep you \w+",
    r"consider it done|leave (it|that) (to|with) me|in (my|the) next (message|reply|response)",
)
WORKING = _words(
    """work start begin get do look think prepare handle take try make write create draft design
    develop research investigate provide send put come find figure complete finish help proceed
    have deliver compile gather implement build calculate analyse analyze review outline ensure"""
)
DECIDING = _words("choose pick select use go name call recommend suggest set take say answer")
_ASKING = _words(
    """add adjust apply arrange assess break brainstorm change check clarify combine compare compose
    compute consider continue convert correct count cut decide define derive describe detail
    determine discuss divide draw edit elaborate estimate evaluate expand explain fill fix format
    generate give identify improve include integrate invent list map measure merge move multiply
    optimise optimize organise organize plan plot polish propose prove rank refactor refine remove
    replace revise rewrite run schedule share shorten show simplify sketch solve sort specify state
    summarise summarize tell test translate turn update verify
    greet offer wish"""
)
COMMANDS = WORKING | DECIDING | _ASKING
SERVING = _any_of(
    r"how (can|may) I (help|assist)|what (would you like|do you (want|need)) me to",
    r"what (should|shall|can) I do|(give|send) me (an|your|my) (\w+ )?(instruction|task)s?",
    r"(await\w*|ready for|waiting for|what is|what's) your (\w+ )?(instruction|request|order)s?",
    r"here('s| is) (my|the) solution|as your assistant|tell me what (to do|you want)",
)
COMMANDING = _any_of(
    r"your (\w+ )?(task|job|instruction|assignment) (now )?is|I (want|need|instruct|order) you to",
    r"^now,? you|(send|give|show) (it|them) (back )?to me",
    r"(please|can you|could you) (give|send|provide)( me)? (the|an?|your) (solution|code|answer)",
    r"I('d| would) like you to|(it's|it is|now) your turn|(give|send|show) me your solution",
    r"you (do|solve|write) (it|that|this)|my (\w+ )?instruction (to|for) you",
    r"I('ll| will) (give|be giving) (you )?(the )?instructions|report back to me",
)
FINISHED = _any_of(
    r"done|complete\w*|finish\w*|solved|accomplished|achieved|all set|verdict|that'?s (all|it)",
    r"that is (all|it)|covers|nothing (else|more|further|left)|no (more|further|other)",
)
CLOSING = re.compile(
    r"\W*(((I|we) have |there (is|are) )?(no (more|further|other) (instruction|step|request|task"
    r"|question|action)s?|nothing (else|more|further))[\w ]{0,30}|that('s| is| will be) (all|it)"
    r"( for now)?|(I think )?(we('re| are)|(the |our )?task (is|has been))( \w+)?"
    r" (done|completed?|finished))\W*",
    re.I,
)
# An order with a verb that is not listed, as in "Install the libraries".
_ORDER = re.compile(
    r"(?!(what|such|quite|all|for|in|on|at|to|by|with|as|is|was|but|if|like|love|not)\b)"
    r"[a-z]+(?<!ing)(?<!ed)(?<!ly)(?<![^s]s) (the|an?|all|each|every|some|two|three|\d+) "
)
_LEAD_IN = re.compile(
    r"\W*((now|next|then|first|finally|please|also|and|so|ok(ay)?|great|good|thanks|thank you"
    r"|kindly|briefly|let'?s|let us|(can|could|would|will) you|you (should|must|need to)"
    r"|I (want|need) you to|I('d| would) like you to|we (need to|should|must))\b\W*)*",
    re.I,
)


def sentences(text: str) -> list[str]:
    parts = re.split(r"(?<=[.!?])\s+|\n+", text.replace("’", "'"))
    return [part.strip() for part in parts if re.search(r"\w", part)]


def gist(text: str) -> list[str]:
    """The words and signs that carry the meaning, in order. "Risks" and "risk" are the same."""
    tokens = re.findall(r"\w+|[<>=+/%^&|]|(?<=[\d ])[-*](?=[\d ])", text.lower())
    return [t.removesuffix("s") if len(t) > 3 else t for t in tokens if t not in FILLER]


def is_courtesy(text: str) -> bool:
    """Whether it thanks, praises or takes leave, and does nothing else."""
    parts = sentences(text)
    return any(map(COURTESY.search, parts)) and all(map(is_empty_talk, parts))


def is_empty_talk(sentence: str) -> bool:
    if ASSENT.fullmatch(sentence):
        return True
    if not COURTESY.search(sentence):
        words = re.findall(r"\w+", sentence.lower())
        return len(words) > 2 and set(words) <= PLEASANTRIES | FILLER and not COMMANDS & {words[0]}
    rest = COURTESY.sub(" ", sentence)
    verb = re.match(r"(\w+) ", sentence.lower())
    if verb and rest.startswith(sentence[0]) and verb[1] not in PLEASANTRIES | FILLER:
        return False  # as in "Express gratitude", which asks for thanks and gives none
    # What one is thanked for is no news, unless the sentence goes on.
    rest = re.sub(r"^[\w\s]{0,20}\b(for|with|on)\b[^,;:]*$", "", rest.strip(" ,"))
    others = set(re.findall(r"\w+", rest.lower())) - PLEASANTRIES - FILLER
    return len(others) <= 2 and not others & COMMANDS and not re.search(r"\d", rest)


def is_request(sentence: str) -> bool:
    """An order or a question."""
    lead_in = _LEAD_IN.match(sentence)
    rest = sentence[lead_in.end() if lead_in else 0 :].lower()
    asks = sentence.endswith("?") or re.split(r"\W", rest)[0] in COMMANDS or _ORDER.match(rest)
    return bool(asks) and not is_empty_talk(sentence)
