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
    en="what, which, who, when, where, why, how, is, are, does, did, should",
    fr="[àa] quelle, quel(?:le)?s?, que, qu.est, qu.en, qui, quand, où, pourquoi, comment, "
    "combien, est-ce",
)
_TELLING = _pattern(
    "(?:{en}|{fr})",
    en="explain, tell me, describe, summari[sz]e, check (?:if|whether), see\\b, review\\b, "
    "list\\b, give me, thank",
    fr="(?:m.)?expliqu, (?:me )?di(?:s|re|tes)\\b, décri, résum, donne[sz]?.moi, me donner, "
    "liste[rz]?\\b, merci",
)
_COURTESY = _pattern(
    r"(?:(?:{en}|{fr})\b[\s,.!]*+)++$",
    en="thanks?, you, hello, hi, okay, ok, great, perfect, good, nice, very much, a lot, that.s",
    fr="merci, bonjour, salut, parfait, super, bravo, beaucoup, très, bien, c.est, d.accord",
)
_EDITING = _pattern(
    r"(?:^|[,.!;:] *(?:and |et |now |puis )?|merci d[e'’] ?)(?:le |la |les |l.)?(?:{en}|{fr})",
    en="add\\b, change, correct, delete, expand, fix, insert, make, put\\b, remove, rename, "
    "rephrase, replace, reword, rewrite, say\\b, shorten, simplify, translate, turn\\b, use\\b",
    fr="ajout, allong, corrig, développ, enl[eè]v, mets\\b, mett, modifi, passe, raccourci, "
    "réécri, reformul, remplac, rend, renomm, simplifi, supprim, tradui, transform",
)
_REWRITING = _pattern(
    r"(?:(?:now|just|and|et|merci d[e'’]) ?)*(?:le |la |les |l['’])?(?:(?:{en})\b|{fr}|{phrase})",
    en="change, clarify, condense, correct, delete, expand, fix, improve, lengthen, polish, "
    "proofread, remove, rename, rephrase, replace, reword, rewrite, shorten, simplify, "
    "spell-?check, tighten, translate",
    fr="allong, amélior, change[rz]\\b, clarifi, corrig, développ, efface, enl[eè]v, modifie, "
    "raccourci, r(?:é|éé)cri, reformul, reli[sr], remplac, rend(?:s|ez|re)\\b, renomm, simplifie, "
    "supprim, tradui, transforme",
    phrase="(?:make|turn|convert) (?:it|this|that|them|these|the)\\b, "
    "(?:use|say|put) .+ instead\\b, say (?!why|more|something)\\S+$, "
    "say (?:it|this) (?:more|less), "
    "put .+ in(?:to)? (?:bold|italic|capitals|english|french|the (?:past|present|future|plural)), "
    "(?:met|passe).* (?:en|au) "
    "(?:gras|italique|majuscule|anglais|français|passé|présent|futur|pluriel)",
)
_BEYOND_THE_SELECTION = _pattern(
    r"\b(?:{en}|{fr})",
    en="below, underneath, separately, a copy, (?:new|another|other|separate) (?:doc|file|page), "
    "in (?:the )?chat, keep the original, without (?:chang|replac|touch), "
    "(?:not|don.t) (?:change|replace) (?:it|this), nothing(?! else), (?:tell|give|show) me, "
    "suggest, explain, write\\b, draft\\b",
    fr="dessous, à part, une copie, (?:nouveau|autre) (?:doc|fichier), dans le chat, "
    "gard\\w+ l.original, sans (?:l\\w+ )?(?:modifi|remplac|touch), rien(?! d.autre), "
    "(?:dis|dites|donnez?|montrez?).moi, propos(?:e|ez)\\b, expliqu, écri[rsv], rédig",
)
_AIMED_ELSEWHERE = _pattern(
    r"\b(?:{by} (?:this|these|that|those|the selection|ceci|cela|ça|ce|cet|cette|ces)\b(?!\s*:)"
    r"|{other_place}\b)",
    by="using, use, with, like, based on, according to, to match, make .+ from, "
    "avec, comme, selon, d.après, à partir de, en utilisant",
    other_place="the rest, elsewhere, everywhere, le reste, ailleurs, partout",
)
"""The selection is only the matter or the model for a change to some other text."""
_ALWAYS = "from now on, always, désormais, dorénavant, toujours"
_LASTING = {
    "address": _pattern(
        r"\b(?:{verb}\w*.moi|[ms]e {verb}|call me\b|appelle[sz]?.moi)", verb="tuto[iy], vouvo[iy]"
    ),
    "language": _pattern(
        r"^(?=.*{always})(?=.*{answer}).*{language}",
        always=_ALWAYS,
        answer="answer, reply, répon[ds]",
        language="english, french, anglais, français",
    ),
    "style": _pattern(r"^(?=.*{always}).*{answer}", always=_ALWAYS, answer="answer, reply, répon"),
}
DRAFTING = _pattern(
    r"(?:(?:use|utilis\w+) .{{0,30}} (?:to|pour) )?"
    r"(?:{write}\w*(?:.me|.moi)? (?:the |l[ae] )?|{make}\w*(?:.me|.moi)? (?:.{{0,30}} into )?)"
    r"(?:(?:an?|une?) (?:\w+ )?)?(?P<kind>{kind})\b",
    write="write, draft, prepare, rédig, écri, prépar",
    make="make, turn, fai[srt]",
    kind="letter, minutes, report, e?-?mail, memo, invitation, lettre, courri\\w+, compte.rendu, "
    "procès.verbal, rapport",
)
_REVISE = _pattern(
    r"{verb}(?:[ -](?:{en}|{fr})\b)*[\s.!?]*$",
    verb="proofread, translate, spell-?check, correct, fix, reli[sr]\\w*, tradui\\w+, corrig\\w+",
    en="this, it, the, all, whole, entire, everything, document, text, typos, spelling, mistakes, "
    "grammar, and, of, for me, in, (?:into|to) \\w+",
    fr="le, les, ce, ça, tout, toutes, texte, fautes, [ld].orthographe, du, en \\w+",
)
TRANSLATING = _pattern(
    "{word}", word="translat, tradui, traduct, into \\w+, en anglais, en français"
)
FORMATTING = _pattern(
    r"\b{word}", word="bold, italic, link, image, footnote, format, plain, gras, lien, note, brut"
)
DELETING_IT = _pattern(
    r"{verb}\w*(?:[ -]{it})*[\s.!]*$",
    verb="remove, delete, supprim, efface, enl[eè]v",
    it="this, that, it, passage, sentence, paragraphe?, ce, cette, ça, ceci, le, la, phrase",
)
MEMORISING = _pattern(
    r"\s*(?:remember that |{verb} qu(?:e |['’]))(?=.*\w)",
    verb="souviens.toi, souvenez.vous, retiens, retenez, rappelle.toi, rappelez.vous",
)
ADDING = _pattern(r"\b{verb}", verb="add\\b, insert, append, r?ajout, ins[èé]r")
REMOVING = _pattern(
    r"{verb}\w* (?:the |l[ae] |l.)(?:\w+ )??(?:(?P<section>section|partie)\b|{line} {about} )",
    about="about, on, for, with, sur, du, de, des, concernant",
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


def intent(message: str) -> Intent:
    request = bare(message)
    orders_edit = _EDITING.search(request)
    is_question = message.rstrip().endswith(("?", "？")) and not _POLITE.search(message)
    if _COURTESY.match(request) or (is_question and not _EDITING.match(request)):
        return Intent.ANSWER
    if lasting_subject(message):
        return Intent.LASTING
    if DRAFTING.match(request):
        return Intent.DRAFT
    if not orders_edit and (_TELLING.match(request) or _INTERROGATIVE.match(request)):
        return Intent.ANSWER
    return Intent.REVISE if _REVISE.match(request) else Intent.CHANGE


def orders_rewrite(message: str) -> bool:
    """Tells whether a message plainly orders that the selection be replaced, and nothing else.

    A wrong "no" costs a click on Accept, and a wrong "yes" costs the selection, so doubt is "no".
    """
    is_order = intent(message) in (Intent.CHANGE, Intent.REVISE)
    starts_with_verb = _REWRITING.match(bare(message))
    goes_further = _BEYOND_THE_SELECTION.search(message) or _AIMED_ELSEWHERE.search(message)
    return bool(is_order and starts_with_verb and not goes_further)


def lasting_subject(message: str) -> str | None:
    short = len(message) <= 200
    return next((name for name, each in _LASTING.items() if short and each.search(message)), None)
