"""A small model's answers and drafts: in the person's language, and of a bounded length."""

from collections.abc import Set
from dataclasses import replace

from coscribe.assistant.small_models import wording
from coscribe.assistant.steps.first_prompt import first_prompt
from coscribe.assistant.steps.work import Work
from coscribe_prompts.assembler import Prompt
from coscribe_prompts.catalogue import ACTIONS

ANSWER_TOKENS = 400
DRAFT_TOKENS = 1200
"""A small model may repeat itself without end, while others wait for their turn."""
_LANGUAGES = "anglais english allemand espagnol italien"


async def speaking_prompt(work: Work, conditions: Set[str], most_tokens: int) -> Prompt:
    """Ends each French message with a request for French, or the model would answer in English."""
    locale = work.question.locale
    has_chosen = "language" in work.question.instructions

    def worded(message: str) -> str:
        is_french = (wording.language_of(message) or locale) == "fr"
        if has_chosen or not is_french or wording.mentions(message, _LANGUAGES):
            return message
        return f"{message}\n\n{ACTIONS['answer in French']}"

    return replace(await first_prompt(work, conditions, [], worded), most_tokens=most_tokens)
