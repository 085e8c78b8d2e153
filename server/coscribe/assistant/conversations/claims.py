"""When the thread must say that nothing was changed.

These word lists choose only whether a label is shown, and in doubt it is.
"""

import re

_ASKING = re.compile(
    r"(?:what|which|who|when|where|why|how|is|are|does|did|should|explain|tell me|describe"
    r"|summari[sz]e|list|give me|[àa] quelle|quel(?:le)?s?|que|qu['’]e\w+|qui|quand|où|pourquoi"
    r"|comment|combien|est-ce|explique\w*|di(?:s|tes).moi|décri\w+|résume\w*"
    r"|thanks?|hello|hi|ok|okay|great|perfect|merci(?! d[e'’])|bonjour|salut|parfait|super)\b",
    re.IGNORECASE,
)
_ORDERING = re.compile(
    r"\b(?:(?:can|could|would|will) you|please|(?:peux|pourrais|veux).tu|tu (?:peux|pourrais)"
    r"|pou[vr]\w+.vous|add|change|correct|delete|fix|make|put|remove|rename|replace|rewrite"
    r"|ajoute|corrige|enlève|mets|modifie|remplace|renomme|supprime)\b",
    re.IGNORECASE,
)
_CLAIM = re.compile(
    r"\b(?:I(?:['’]ve| have|['’]ll| will| just)|done|ha(?:s|ve) been|(?:is|are) now|it now"
    r"|I \w+ed|I (?:made|put|set|wrote|rewrote)|updated|changed|corrected|fixed|added|removed"
    r"|j['’]ai|je (?:l|les|viens|vais)|c['’]est fait|voilà|a été|ont été|désormais|maintenant"
    r"|mise?s? à jour|(?:modifi|corrig|ajout|supprim|remplac|renomm)ée?s?)\b",
    re.IGNORECASE,
)


def may_suggest_a_change(message: str, answer: str) -> bool:
    """Is false only for a question or thanks whose answer claims nothing."""
    message = message.strip()
    is_question = message.endswith(("?", "？")) or _ASKING.match(message)
    return not is_question or bool(_ORDERING.search(message) or _CLAIM.search(answer))
