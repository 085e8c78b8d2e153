"""What a message in French or English plainly asks for, where no model is asked to tell."""

import re
from enum import Enum, auto


class Intent(Enum):
    ANSWER = auto()
    LASTING = auto()
    DRAFT = auto()
    REVISE = auto()
    CHANGE = auto()


def _pattern(template: str, **choices: str) -> re.Pattern[str]:
    """Each of `choices` lists alternatives, with commas between."""
    groups = {name: f"(?:{'|'.join(listed.split(', '))})" for name, listed in choices.items()}
    return re.compile(template.format(**groups), re.IGNORECASE)


_POLITE = _pattern(
    r"\b(?:{en}|{fr})\b,?\s*",
    en="can you, could you, would you, will you, please",
    fr="(?:peux|pourrais|veux).tu, tu peux, tu pourrais, pou[vr]\\w+.vous, s.il \\w+ pla[iî]t",
)
_INTERROGATIVE = _pattern(
    r"(?:{en}|{fr})\b",
    en="what, which, who, when, where, why, how, is, are, does, did",
    fr="[àa] quelle, quel(?:le)?s?, que, qu.est, qui, quand, où, pourquoi, comment, combien",
)
_TELLING = _pattern(
    "(?:{en}|{fr})",
    en="explain, tell me, describe, summari[sz]e, check (?:if|whether)",
    fr="(?:m.)?expliqu, (?:me )?di(?:s|re|tes)\\b, décri, résum",
)
_COURTESY = _pattern(
    r"(?:(?:{en}|{fr})\b[\s,.!]*+)++$",
    en="thanks?, you, hello, hi, okay, ok, great, perfect, good, nice, very much, a lot, that.s",
    fr="merci, bonjour, salut, parfait, super, bravo, beaucoup, très, bien, c.est, d.accord",
)
_ALWAYS = "from now on, always, désormais, dorénavant, toujours"
_LASTING = {
    "address": _pattern(r"\b{how}", how="tuto[iy], vouvo[iy], call me\\b, appelle[sz]?.moi"),
    "language": _pattern(
        r"^(?=.*{always})(?=.*{answer}).*{language}",
        always=_ALWAYS,
        answer="answer, reply, répon[ds]",
        language="english, french, anglais, français",
    ),
    "style": _pattern(r"^(?=.*{always}).*{answer}", always=_ALWAYS, answer="answer, reply, répon"),
}
_DRAFT = _pattern(
    r"{write}\w*(?:.me|.moi)? (?:.{{0,30}} into )?(?:(?:an?|une?) (?:\w+ )?|(?:the|le) )?{kind}\b",
    write="write, draft, make, prepare, turn, rédig, écri, fai[srt], prépar",
    kind="letter, minutes, report, e-?mail, memo, invitation, lettre, courri\\w+, compte.rendu, "
    "procès.verbal, rapport",
)
_REVISE = _pattern(
    r"{verb}(?:[ -](?:{en}|{fr})\b)*[\s.!?]*$",
    verb="proofread, translate, spell-?check, correct, fix, reli[sr]\\w*, tradui\\w+, corrig\\w+",
    en="this, it, the, all, whole, entire, everything, document, text, typos, spelling, mistakes, "
    "of, in, into, to, english, french",
    fr="le, les, ce, ça, tout, toutes, texte, fautes, l.orthographe, du, en, anglais, français",
)
ADDING = _pattern(r"\b{verb}", verb="add\\b, insert, append, r?ajout, ins[èé]r")
REMOVING = _pattern(
    r"{verb}\w* (?:the |l[ae] |l.)(?:\w+ )??(?:(?P<section>section|partie)|{line})\b",
    verb="remove, delete, drop, supprim, retir, enl[eè]v, efface",
    line="line, item, row, step, task, ligne, point, étape, tâche",
)
OPENING = _pattern(
    r"\b{start}",
    start="first (?:paragraph|sentence), introduction, premi\\w+ (?:paragraphe|phrase)",
)


def bare(message: str) -> str:
    """Its start, without "could you" and the like."""
    return _POLITE.sub("", message[:300]).strip(" ,\n")


def asks_for_no_change(message: str) -> bool:
    """A plain question, or thanks."""
    is_question = _is_question(message) and _INTERROGATIVE.match(message)
    return bool(is_question or _COURTESY.match(bare(message)))


def intent(message: str) -> Intent:
    request = bare(message)
    if _is_question(message) or _TELLING.match(request) or _COURTESY.match(request):
        return Intent.ANSWER
    if lasting_subject(message):
        return Intent.LASTING
    if _DRAFT.match(request):
        return Intent.DRAFT
    if _INTERROGATIVE.match(request) and not re.search(r"[,:]", request):
        return Intent.ANSWER
    return Intent.REVISE if _REVISE.match(request) else Intent.CHANGE


def lasting_subject(message: str) -> str | None:
    short = len(message) <= 200
    return next((name for name, each in _LASTING.items() if short and each.search(message)), None)


def _is_question(message: str) -> bool:
    return message.rstrip().endswith(("?", "？")) and not _POLITE.search(message)
