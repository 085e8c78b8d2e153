"""When the thread must say that nothing was changed.

These word lists choose only whether a label is shown, and in doubt it is.
"""

import re

from coscribe.assistant.small_models import intents

_CLAIM = re.compile(
    r"\b(?:I(?:['’]ve| have|['’]ll| will| just)|done|ha(?:s|ve) been|(?:is|are) now|it now"
    r"|I \w+ed|I (?:made|put|set|wrote|rewrote)|updated|changed|corrected|fixed|added|removed"
    r"|j['’]ai|je (?:l|les|viens|vais)|c['’]est fait|voilà|a été|ont été|désormais|maintenant"
    r"|mise?s? à jour|(?:modifi|corrig|ajout|supprim|remplac|renomm)ée?s?)\b",
    re.IGNORECASE,
)


def may_suggest_a_change(message: str, answer: str) -> bool:
    """Is false only for a question or thanks whose answer claims nothing."""
    is_question = intents.intent(message) is intents.Intent.ANSWER
    return not is_question or bool(_CLAIM.search(answer))
