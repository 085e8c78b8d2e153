"""Making a run's first prompt. It calls the model only if the history must be summarised."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from typing import Any

from coscribe.assistant.context import history as histories
from coscribe.assistant.context.history import Told
from coscribe.assistant.context.opening import Opening
from coscribe.assistant.context.question import Question
from coscribe.assistant.steps.limits import MOST_STEPS
from coscribe.assistant.steps.results import within
from coscribe.assistant.steps.work import Work
from coscribe.errors import NotFound
from coscribe.providers.model import ModelFailed
from coscribe.tools.relevance import stems, subject
from coscribe_prompts import assembler
from coscribe_prompts.assembler import Prompt

_MOST_IMAGES = 4
_FEW_WORDS = 2
_REFERRING = re.compile(
    r"^\W*(?:and|et)\b|\b(?:its?|that|this|they|them|their|he|his|she|her|one"
    r"|ça|cela|ce|cette|il|ils|elle|elles|son|sa|ses|leurs?|en)\b",
    re.IGNORECASE,
)
"""Without such a word, "When does the bridge reopen?" is short but stands by itself."""
_LEAST_ROOM_TO_SUMMARISE = 2000
"""With less, a summary would have to be made again at nearly every message."""
_LONGEST_SUMMARY_TOKENS = 2000


class ModelBlind(ModelFailed):
    code = "model_blind"


async def first_prompt(
    work: Work,
    conditions: Set[str],
    tools: Sequence[dict[str, Any]],
    worded: Callable[[str], str] = str,
) -> Prompt:
    """`worded` gives each of the person's messages as the model is to read it."""
    question = work.question
    calls = work.calls
    images = await _images(work)
    selection = work.stage.selected.markdown() if work.stage.selected else None
    await work.sources.gather(_topic(question, selection))
    page = await work.open_page()
    if work.stage.project_id and question.tells_of_project:
        work.stage.note_source(work.stage.project_id)
    if tools:
        question = replace(question, now=f"{question.now}\n{calls.allowance().told(MOST_STEPS)}")
    budget = calls.budget - Prompt([], [], [], images).tokens()
    opening = Opening(question, conditions, tools, budget, selection, worded)
    await asyncio.to_thread(opening.fill, page, work.sources)
    room = opening.room()
    told = histories.fitting(question.history, room)
    if told is None and tools and room >= _LEAST_ROOM_TO_SUMMARISE:
        told = await _summarised(work, room)
    await work.journal.record_sources()
    prompt = opening.prompt(told or histories.with_gists(question.history, room))
    return replace(prompt, images=images)


async def _summarised(work: Work, room: int) -> Told | None:
    """Summarises enough of the history that the next messages fit too, and stores the summary."""
    history = work.question.history
    recent = history.exchanges[history.summarised :]
    kept = histories.latest(recent, room // 2)
    older = recent[: len(recent) - len(kept)]
    if not older:
        return None
    size = min(room // 4, _LONGEST_SUMMARY_TOKENS)
    share = (work.calls.budget - 2 * size) // len(older)
    # Outcomes quote documents under the person's present rights, and a summary outlives those.
    texts = [f"Person: {exchange.asked}\nAssistant: {exchange.answered}" for exchange in older]
    if sum(map(assembler.cost, texts)) > share * len(older):
        texts = [within(text, share) for text in texts]
    earlier = "\n\n".join(filter(None, [history.summary, *texts]))
    prompt = assembler.summary(within(earlier, work.calls.budget - size), most_words=size // 3)
    summary = within((await work.calls.ask(prompt)).text.strip(), size)
    if not summary:
        return None
    await work.journal.record_summary(history.answer_ids[-len(kept) - 1], summary)
    return Told(kept, summary)


def _topic(question: Question, selection: str | None) -> str:
    """Returns what to look for. "And its price?" is about the message before."""
    exchanges = question.history.exchanges
    own_words = len(stems(subject(question.message)))
    refers_back = own_words < _FEW_WORDS or _REFERRING.search(question.message)
    follows = exchanges and own_words <= _FEW_WORDS and refers_back
    earlier = exchanges[-1].asked if follows else ""
    return " ".join(filter(None, [question.asked, selection, earlier]))


async def _images(work: Work) -> list[str]:
    """Returns the selection's images as data URLs, for a model that sees."""
    passage = work.stage.selected
    sees = work.calls.provider.sees
    if passage is None or not passage.images or (passage.has_text and not sees):
        return []
    if not sees:
        raise ModelBlind("model_blind", "This model cannot see images, so the image was not sent.")
    found = [await _image(work, src) for src in passage.images[:_MOST_IMAGES]]
    if not passage.has_text and not any(found):
        raise ModelFailed(
            "image_not_stored", "This image is not stored here, so the model cannot be shown it."
        )
    return [url for url in found if url]


async def _image(work: Work, src: str) -> str | None:
    stage = work.stage
    with suppress(NotFound):
        asset = await stage.services.assets.get(stage.person, stage.request.document_id, src)
        return f"data:{asset.media_type};base64,{b64encode(asset.data).decode()}"
    return src if src.startswith("data:image/") else None
