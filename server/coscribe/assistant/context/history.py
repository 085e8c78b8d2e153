"""What the model is told of the earlier turns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coscribe.assistant.context.citations import CITED, read_marker
from coscribe.assistant.runs.views import ActionView, EditCard, RunView
from coscribe.storage.conversations import COMPLETE, STOPPED, Turn
from coscribe.storage.edits import APPLIED
from coscribe.storage.tables import Message
from coscribe.tools.long_pages import GIST
from coscribe_prompts.assembler import Exchange, delimited, message_cost

_LONGEST_EDIT = 600
_LONGEST_OUTCOME = 3000
_WRAPPING_TOKENS = 10
_MOST_UNANSWERED = 3
_STOPPED = "The person stopped it, so nothing was changed. Take it up again only if they ask."


class History(NamedTuple):
    exchanges: Sequence[Exchange] = ()
    answer_ids: Sequence[str] = ()
    summary: str | None = None
    summarised: int = 0
    """How many of the first exchanges the summary stands for."""


class Told(NamedTuple):
    """The latest exchanges whole, after what stands for the `earlier` ones."""

    exchanges: Sequence[Exchange] = ()
    earlier: str | None = None

    def tokens(self) -> int:
        earlier = text_cost(self.earlier) if self.earlier else 0
        return earlier + sum(text_cost(*exchange) for exchange in self.exchanges)


def history_of(turns: Sequence[Turn], runs: Mapping[str, RunView]) -> History:
    """Keeps the turns that said or did something, and the latest few that failed or were stopped.

    A change is told as the thread shows it now.
    """
    forgotten = _forgotten(turns, runs)
    exchanges = []
    answer_ids = []
    summary = None
    summarised = 0
    for question, answer, *_ in turns:
        if answer.id in forgotten:
            continue
        outcome = _outcome(runs[answer.id])
        asked = question.text
        if question.quote:
            asked = f"{delimited('selection', question.quote[:_LONGEST_EDIT])}\n\n{asked}"
        exchanges.append(Exchange(asked, _without_citations(answer), outcome))
        answer_ids.append(answer.id)
        if answer.summary:
            summary = answer.summary
            summarised = len(exchanges)
    return History(exchanges, answer_ids, summary, summarised)


def fitting(history: History, room: int) -> Told | None:
    """Returns all of the history, or else its summary and the rest, if either fits."""
    whole = Told(history.exchanges)
    shortened = Told(history.exchanges[history.summarised :], history.summary)
    return next((told for told in (whole, shortened) if told.tokens() <= room), None)


def latest(exchanges: Sequence[Exchange], room: int) -> Sequence[Exchange]:
    """Returns as many of the last exchanges as fit."""
    for count, exchange in enumerate(reversed(exchanges)):
        room -= text_cost(*exchange)
        if room < 0:
            return exchanges[len(exchanges) - count :]
    return exchanges


def with_gists(history: History, room: int) -> Told:
    """Returns the latest turns whole, and the first words of as many others as there is room for.

    It needs no model.
    """
    whole = latest(history.exchanges, room - room // 5)
    room -= Told(whole).tokens()
    gists: list[str] = []
    for exchange in reversed(history.exchanges[: len(history.exchanges) - len(whole)]):
        gist = f"Asked: {exchange.asked[:GIST]!r} Answered: {exchange.answered[:GIST]!r}"
        room -= text_cost(gist)
        if room < 0:
            break
        gists.insert(0, gist)
    return Told(whole, "\n".join(gists) or None)


def text_cost(*texts: str) -> int:
    """Counts them as a request is counted, with what wraps each."""
    return _WRAPPING_TOKENS + sum(message_cost({"role": "user", "content": text}) for text in texts)


def _without_citations(answer: Message) -> str:
    """Each run numbers its passages afresh. A number that was no passage's is text, and stays."""
    passages = (answer.manifest or {}).get("read", {}).get("passages", 0)

    def unless_cited(found: re.Match[str]) -> str:
        numbers, others = read_marker(found[0], range(1, passages + 1))
        return "".join(others) if numbers else found[0]

    return CITED.sub(unless_cited, answer.text)


def _forgotten(turns: Sequence[Turn], runs: Mapping[str, RunView]) -> set[str]:
    """Returns the ids of the empty answers whose turns the model need not know of.

    A repeated message counts once, so that "try again" does not push out what is to be tried.
    """
    unanswered = [
        (question.text, answer.id)
        for question, answer, *_ in turns
        if not (answer.status == COMPLETE or answer.text or _has_news(runs[answer.id]))
    ]
    latest_by_message: dict[str, str] = {}
    for message, answer_id in reversed(unanswered):
        latest_by_message.setdefault(message, answer_id)
    kept = list(latest_by_message.values())[:_MOST_UNANSWERED]
    return {answer_id for _, answer_id in unanswered}.difference(kept)


def _has_news(run: RunView) -> bool:
    """After a refused edit, the next message may be "the second one", which needs this turn."""
    was_refused = run["error"] is not None and run["error"]["code"].endswith("_target")
    return bool(run["edits"] or run["actions"] or was_refused)


def _outcome(run: RunView) -> str:
    lines = [_told_edit(edit) for edit in run["edits"]]
    lines += map(_told_action, run["actions"])
    if run["status"] == STOPPED:
        lines.append(_STOPPED)
    if run["error"]:
        lines.append(f"It failed. {run['error']['detail']}")
    return "\n".join(lines)[:_LONGEST_OUTCOME]


def _told_action(action: ActionView) -> str:
    document = f"{action['document_id']} ({action['title']})"
    if action["kind"] == "create" and action["status"] == APPLIED:
        return (
            f"You made {document}, and it exists. If you are asked for it again, change that one "
            "rather than make a second."
        )
    return f"{action['kind']} {document}: {action['status']}"


def _told_edit(edit: EditCard) -> str:
    """Tells the edit's status or, if its changes have not all the same, that of each."""
    where = f"{edit['document_id']} ({edit['title']})" if "title" in edit else "the open document"
    counts = Counter(change["status"] for change in edit["changes"])
    is_mixed = len(counts) > 1
    tally = ", ".join(f"{count} {status}" for status, count in counts.items())
    lines = [f"Edit of {where}, status: {tally if is_mixed else edit['status']}"]
    for number, change in enumerate(edit["changes"], 1):
        if is_mixed:
            lines.append(f"Change {number}, {change['status']}:")
        lines += [
            f"{segment['op']}: {segment['text']}"
            for segment in change["diff"]
            if segment["op"] != "same"
        ]
        lines += [
            f"{setting['key']}: {setting['before']!r} became {setting['after']!r}"
            for setting in change.get("look", ())
        ]
    return "\n".join(lines)[:_LONGEST_EDIT]
