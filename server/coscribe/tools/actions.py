"""Changes to something else than a document's text. Each checks its rights, and can be undone."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field, TypeAdapter

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role, require_project_role, require_role
from coscribe.errors import Conflict
from coscribe.events import AccessChanged, CommentsChanged, DocumentRenamed, Events
from coscribe.features.comments import queries as comments
from coscribe.features.notifications.service import Notifications
from coscribe.features.tags import queries as tags
from coscribe.features.trash import queries as trash
from coscribe.storage import documents, folders
from coscribe.storage.rights import belongings
from coscribe.storage.store import Session
from coscribe.storage.tables import Account, Comment, Document, new_id
from coscribe.storage.tables.title_keys import name_key

Former = dict[str, Any]
"""What an action replaced, as JSON."""


@dataclass(slots=True)
class News:
    """What must be told once the actions' transaction has been committed."""

    events: list[object] = field(default_factory=list)
    replies: list[tuple[Comment, list[Account]]] = field(default_factory=list)


class Announcer:
    def __init__(self, events: Events, notifications: Notifications) -> None:
        self._events = events
        self._notifications = notifications

    def tell(self, actor: Actor, news: News) -> None:
        for event in dict.fromkeys(news.events):
            self._events.publish(event)
        for reply, told in news.replies:
            self._notifications.mail_comment(actor, told, reply.document_id, reply.thread_id)


class _Action(BaseModel, frozen=True):
    """Undoing leaves alone what someone else has changed again since."""

    document_id: str

    needs: ClassVar[Role] = Role.EDITOR
    always_waits: ClassVar[bool] = False
    """A run makes it only after review, even in the open document."""

    def words(self) -> list[str]:
        """Returns the texts that it shows to the document's readers."""
        return []

    def check(self, session: Session, actor: Actor) -> None:
        require_role(session, actor, self.document_id, self.needs)

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        raise NotImplementedError

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        raise NotImplementedError


class Rename(_Action, frozen=True):
    kind: Literal["rename"] = "rename"
    title: str

    def words(self) -> list[str]:
        return [self.title]

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        self.check(session, actor)
        former = {"title": documents.get(session, self.document_id).given_title}
        documents.rename(session, self.document_id, self.title)
        news.events.append(DocumentRenamed(self.document_id))
        return former

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        self.check(session, actor)
        if documents.get(session, self.document_id).given_title == self.title:
            documents.rename(session, self.document_id, former["title"])
            news.events.append(DocumentRenamed(self.document_id))


class Move(_Action, frozen=True):
    """It goes to a folder of the same project, so that nobody gains or loses a right."""

    kind: Literal["move"] = "move"
    project_id: str
    folder: list[str]
    """The names of the folders from the project's top. Those that are missing are made."""

    def words(self) -> list[str]:
        return self.folder

    def check(self, session: Session, actor: Actor) -> None:
        super().check(session, actor)
        require_project_role(session, actor, self.project_id, Role.EDITOR)
        if documents.get(session, self.document_id).project_id != self.project_id:
            raise Conflict("document_just_moved", "The document has just been moved. Look again.")

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        self.check(session, actor)
        document = documents.get(session, self.document_id)
        came_from = document.folder_id
        known = self._folder_ids(session)
        document.folder_id = folders.along(session, self.project_id, None, self.folder)
        made = sorted(self._folder_ids(session) - known)
        return {"from": came_from, "to": document.folder_id, "made": made}

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        document = documents.get(session, self.document_id)
        if (document.project_id, document.folder_id) == (self.project_id, former["to"]):
            self.check(session, actor)
            is_still_there = former["from"] in self._folder_ids(session)
            document.folder_id = former["from"] if is_still_there else None
            folders.remove_if_empty(session, former["made"])

    def _folder_ids(self, session: Session) -> set[str]:
        return {folder.id for folder in folders.of_projects(session, [self.project_id])}


class Retag(_Action, frozen=True):
    kind: Literal["tag"] = "tag"
    added: list[str]
    removed: list[str]

    def words(self) -> list[str]:
        return self.added

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        self.check(session, actor)
        had = {name_key(name): name for name in tags.of_document(session, self.document_id)}
        tags.change(session, self.document_id, self.added, self.removed)
        return {
            "gained": [name for name in self.added if name_key(name) not in had],
            "lost": [had[key] for key in map(name_key, self.removed) if key in had],
        }

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        self.check(session, actor)
        tags.change(session, self.document_id, former["lost"], former["gained"])


class Trash(_Action, frozen=True):
    kind: Literal["trash"] = "trash"

    needs = Role.OWNER
    always_waits = True

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        if not belongings.restorable(session, Document, actor.id, self.document_id):
            self.check(session, actor)
            trash.put(session, actor.id, self.document_id)
            news.events.append(AccessChanged(None))
        return {}

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        belongings.take_back(session, actor.id, self.document_id)
        self.check(session, actor)


class Creation(_Action, frozen=True):
    """A document that a run has made. Undoing puts it in the trash, and redoing takes it out."""

    kind: Literal["create"] = "create"

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        Trash(document_id=self.document_id).undo(session, actor, {}, news)
        return {}

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        Trash(document_id=self.document_id).apply(session, actor, news)


class _OnThread(_Action, frozen=True):
    thread_id: str

    needs = Role.COMMENTER
    always_waits = True  # People are told at once, in the person's name, and that stays.

    def check(self, session: Session, actor: Actor) -> None:
        super().check(session, actor)
        comments.require_thread(session, self.document_id, self.thread_id)


class Reply(_OnThread, frozen=True):
    kind: Literal["reply"] = "reply"
    text: str

    def words(self) -> list[str]:
        return [self.text]

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        self.check(session, actor)
        reply = Comment(
            id=new_id(),
            document_id=self.document_id,
            thread_id=self.thread_id,
            author_id=actor.id,
            text=self.text,
        )
        news.replies.append((reply, comments.add(session, reply, (), None)))
        news.events.append(CommentsChanged(self.document_id))
        return {"comment_id": reply.id}

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        require_role(session, actor, self.document_id, self.needs)
        reply = comments.get(session, former["comment_id"])
        if reply and not reply.edited:
            comments.remove(session, reply.id)
            news.events.append(CommentsChanged(self.document_id))


class Resolve(_OnThread, frozen=True):
    kind: Literal["resolve"] = "resolve"

    def apply(self, session: Session, actor: Actor, news: News) -> Former:
        self.check(session, actor)
        was = comments.require_thread(session, self.document_id, self.thread_id).resolved
        comments.resolve(session, self.thread_id, actor.id, True)
        news.events.append(CommentsChanged(self.document_id))
        return {"resolved": was}

    def undo(self, session: Session, actor: Actor, former: Former, news: News) -> None:
        require_role(session, actor, self.document_id, self.needs)
        if comments.get(session, self.thread_id) and not former["resolved"]:
            comments.resolve(session, self.thread_id, actor.id, False)
            news.events.append(CommentsChanged(self.document_id))


Action = Rename | Move | Retag | Trash | Creation | Reply | Resolve
_STORED: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="kind")])


def action_from(stored: dict[str, Any]) -> Action:
    return _STORED.validate_python(stored)
