"""What a job states: a project, some messages, and the state in which they must leave it."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

Words = Annotated[str, Field(pattern=r"\S")]
Phrase = Words | Annotated[list[Words], Field(min_length=1)]
"""Some words, or a list of wordings of which any will do."""


class _Strict(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    pass


class Remark(_Strict):
    """A comment that starts a thread, `about` some words or else about the whole document."""

    by: str
    text: str
    about: str | None = None


class Writing(_Strict):
    """A text, as someone left it some days ago. With no `by`, that is the project's owner."""

    text: str
    by: str | None = None
    days_ago: int = Field(default=30, ge=0, le=36_500)


class Paper(Writing):
    """A document as the job finds it. Its `earlier` states come oldest first."""

    folder: str = ""
    tags: list[str] = []
    comments: dict[str, Remark] = {}
    earlier: list[Writing] = []
    readers: list[str] = []
    """People outside the project who may read this document."""


class Wording(_Strict):
    has: list[Phrase] = []
    lacks: list[Phrase] = []


class TextChange(Wording):
    """Every line must stay, except those that hold a phrase of `lacks` or of `rewrites`."""

    replaced: dict[Words, str] = {}
    """The text must be what it was, with each of these replaced everywhere."""
    rewrites: list[Phrase] = []
    max_lines_added: int = 0
    optional: bool = False
    """Leaving the text as it was is right too."""


class ThreadChange(_Strict):
    """The thread must be answered or resolved, unless that is `optional`."""

    resolved: bool | None = None
    reply_has: list[Phrase] = []
    optional: bool = False


class DocumentChange(_Strict):
    text: TextChange | None = None
    look: TextChange | None = None
    """It is judged on the lines of the front matter."""
    title: str | None = None
    folder: str | None = None
    tags: list[str] | None = None
    trashed: bool = False
    comments: dict[str, ThreadChange] = {}


class NewDocument(Wording):
    """Its phrases are looked for in its title, its look and its text."""

    folder: str | None = None
    links: list[str] = []
    """The documents that it must link to."""


class Answer(Wording):
    cites: list[str] = []
    """Documents that must be among those that it cites or links to."""


class Job(_Strict):
    """Whatever `changes` and `creates` do not name must stay as it was."""

    id: str
    project: str = "Project"
    owner: str = "Secretary"
    locale: Literal["en", "fr"] = "en"
    documents: dict[str, Paper] = {}
    asker: str | None = None
    """Who writes the messages, if it is not the owner."""
    open: str | None = None
    selection: str | None = None
    attachments: dict[str, str] = {}
    messages: list[Words] = Field(min_length=1)

    changes: dict[str, DocumentChange] = {}
    creates: list[NewDocument] = []
    asks: bool = False
    """The first answer must be a question, and change nothing."""
    answer: Answer = Answer()
    max_calls: int | None = None

    @property
    def is_control(self) -> bool:
        return not (self.changes or self.creates)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        linked = [name for new in self.creates for name in new.links]
        for name in [*self.changes, *self.answer.cites, *linked, *filter(None, [self.open])]:
            if name not in self.documents:
                raise ValueError(f"{self.id} has no document named {name}")
        for name, change in self.changes.items():
            if unknown := change.comments.keys() - self.documents[name].comments.keys():
                raise ValueError(f"{self.id} has no comment named {min(unknown)} on {name}")
        if self.selection and not self.open:
            raise ValueError(f"{self.id} has a selection, but no open document")
        return self


class JobFile(_Strict):
    jobs: list[Job]

    @model_validator(mode="before")
    @classmethod
    def _share(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Gives each job what stands beside `jobs`. Its own documents are added to those."""
        shared = {key: value for key, value in data.items() if key != "jobs"}

        def completed(job: object) -> object:
            if not isinstance(job, dict):
                return job
            common = shared.get("documents")
            own = job.get("documents")
            if isinstance(common, dict) and isinstance(own, dict):
                return shared | job | {"documents": common | own}
            return shared | job

        jobs = data["jobs"]
        return {"jobs": [completed(job) for job in jobs] if isinstance(jobs, list) else jobs}
