"""Find and replace across a project, as a run that needs no model."""

from contextlib import suppress

from coscribe.assistant.runs.report import Report
from coscribe.assistant.runs.stage import MOST_EDITED, Stage
from coscribe.documents import drafts
from coscribe.errors import NotFound
from coscribe.features.library.pages import Listing
from coscribe.tools.editing import Phrases, Replacing


async def replace_everywhere(stage: Stage, report: Report, phrases: Phrases) -> None:
    """Stages the change in each document of the project that has the phrase."""
    if stage.project_id is None:
        raise NotFound("no_such_project", "There is no such project, or it is not shared with you.")
    listing = Listing(project_id=stage.project_id, deep=True, order="title")
    documents = (await stage.services.library.page(stage.person, listing))["documents"]
    stage.reason = drafts.REVIEW
    count = 0
    for done, document in enumerate(documents):
        report.set_progress(done, len(documents))
        if len(stage.branches) >= MOST_EDITED:
            report.notice("documents_left", len(documents) - done)
            break
        draft = Replacing(phrases)
        with suppress(drafts.NoChange, NotFound):  # It may have gone to the trash since.
            await stage.change(document["id"], draft, must_fit=False)
            count += draft.count
    report.notice("occurrences", count)
