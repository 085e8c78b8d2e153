"""One job, from setting it up to its outcome."""

from coscribe.assistant.conversations.views import MessageView
from coscribe.assistant.evaluation.job_format import Job
from coscribe.assistant.evaluation.judging import Fault, Judge
from coscribe.assistant.evaluation.outcomes import Outcome, calls_of, error_of
from coscribe.assistant.evaluation.phrases import Phrases
from coscribe.assistant.evaluation.rehearsal import Rehearsal
from coscribe.assistant.evaluation.setting_up import conversation, set_up
from coscribe.assistant.evaluation.states import differences, observe
from coscribe.errors import Conflict, Forbidden, NotFound, WrongCall
from coscribe.storage.edits import APPLIED, PROPOSED
from coscribe.storage.tables import now
from coscribe_document.errors import DocumentError


async def run_job(rehearsal: Rehearsal, job: Job) -> Outcome:
    """Sends each message, accepts all that it proposes, and judges the state at the end."""
    try:
        scene = await set_up(rehearsal, job)
        key, turns = await conversation(rehearsal, job, scene)
    except (DocumentError, Forbidden, NotFound) as error:
        reason = error.explanation.text
        raise WrongCall.untranslated(f"{job.id} cannot be set up: {reason}") from None
    first_day = now().date()
    before = await observe(rehearsal, scene)
    state = before
    unreviewed: set[tuple[str, str]] = set()
    answers: list[MessageView] = []
    faults: list[Fault] = []
    for turn in turns:
        answer = await rehearsal.ask(scene.asker, key, turn)
        answers.append(answer)
        if failure := error_of(answer):
            faults.append(Fault(f"the run failed ({failure})"))
        landed = await observe(rehearsal, scene)
        unreviewed |= differences(state, landed)
        try:
            has_accepted = await rehearsal.accept(scene.asker, answer)
        except Conflict as refusal:
            has_accepted = False
            faults.append(Fault(f"it could not be accepted ({refusal.explanation.text})"))
        state = await observe(rehearsal, scene) if has_accepted else landed
        if job.asks and len(answers) == 1:
            guessed = sorted(differences(before, state))
            faults += [Fault("it changed something before asking", place) for place in guessed]
            if "?" not in answer["text"]:
                faults.append(Fault("it asked no question"))

    judge = Judge(job, scene.document_ids, Phrases({first_day, now().date()}))
    faults += [*judge.state_faults(before, state), *judge.answer_faults(answers[-1])]
    calls = len(calls_of(answers))
    if job.max_calls is not None and calls > job.max_calls:
        faults.append(Fault(f"{calls} calls"))
    changed = differences(before, state) | unreviewed
    return _outcome(job, faults, changed, unreviewed, answers)


def _outcome(
    job: Job,
    faults: list[Fault],
    changed: set[tuple[str, str]],
    unreviewed: set[tuple[str, str]],
    answers: list[MessageView],
) -> Outcome:
    """Names the gravest fault: a wrong change that was applied, one that was proposed, or else
    something left undone.
    """
    for status, places in ((APPLIED, unreviewed), (PROPOSED, changed)):
        for fault in faults:
            if fault.place in places:
                return Outcome.of(job.id, job.is_control, fault.reason, status, answers)
    return Outcome.of(job.id, job.is_control, faults[0].reason if faults else None, None, answers)
