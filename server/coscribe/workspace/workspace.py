"""The parts that work on a store, wired together for the server or for a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from coscribe.access.accounts import Accounts
from coscribe.access.admission import Admission
from coscribe.access.mail import Mail
from coscribe.access.outside_changes import OutsideChanges
from coscribe.access.permissions import Permissions
from coscribe.access.sessions import Sessions
from coscribe.access.sharing import Sharing
from coscribe.access.watchers import Watchers
from coscribe.events import Events
from coscribe.providers.models import Models
from coscribe.settings import AccessSettings, database_url, redis_url
from coscribe.storage.store import Store
from coscribe.sync.rooms import Rooms
from coscribe.workers import Background
from coscribe.workspace.administration import Administration
from coscribe.workspace.assets import Assets
from coscribe.workspace.comments import Comments
from coscribe.workspace.documents import Documents
from coscribe.workspace.downloads import Downloads
from coscribe.workspace.edits import Edits
from coscribe.workspace.health import Health
from coscribe.workspace.imports import Imports
from coscribe.workspace.indexing import Indexing
from coscribe.workspace.looks import Looks
from coscribe.workspace.meaning import Meaning
from coscribe.workspace.notifications import Notifications
from coscribe.workspace.own_data import OwnData
from coscribe.workspace.projects import Projects
from coscribe.workspace.recovered import RecoveredTexts
from coscribe.workspace.repairs import Repairs
from coscribe.workspace.search import Search
from coscribe.workspace.suggestions import Suggestions
from coscribe.workspace.templates import Templates
from coscribe.workspace.trash import Trash
from coscribe.workspace.versions import Versions
from coscribe.workspace.working_copies import WorkingCopies


class Workspace:
    def __init__(self, store: Store, folder: Path) -> None:
        self.store = store
        self.folder = folder
        self.events = Events()
        self.background = Background()
        self.access_settings = settings = AccessSettings.from_environment()
        mail = Mail(settings)
        self.accounts = Accounts(store, self.events)
        self.sessions = Sessions(store, self.events)
        self.admission = Admission(store, self.events, settings, mail)
        self.permissions = Permissions(store)
        self.sharing = Sharing(store, self.accounts, self.permissions, self.events)
        self.rooms = Rooms(store, self.permissions, self.events, self.background, redis_url())
        self.copies = WorkingCopies(store, self.rooms, self.events)
        self.templates = Templates(store)
        self.projects = Projects(store, self.permissions, self.events)
        self.documents = Documents(store, self.permissions, self.rooms, self.templates)
        self.notifications = Notifications(
            store, self.documents, mail, self.events, self.background
        )
        self.downloads = Downloads(store, self.permissions, self.documents)
        self.edits = Edits(store, self.permissions, self.copies, self.events)
        self.versions = Versions(
            store, self.permissions, self.rooms, self.edits, self.events, self.background
        )
        self.suggestions = Suggestions(store, self.permissions, self.copies, self.edits)
        self.comments = Comments(
            store, self.permissions, self.copies, self.notifications, self.events, self.background
        )
        self.recovered = RecoveredTexts(store, self.permissions, self.events)
        self.trash = Trash(store, self.permissions, self.documents, self.copies, self.events)
        self.own_data = OwnData(store, self.documents, self.templates)
        self.repairs = Repairs(store, self.accounts, self.copies, self.edits)
        self.assets = Assets(store, self.permissions, self.copies)
        self.looks = Looks(self.templates, self.edits, self.assets)
        self.imports = Imports(store, self.permissions, self.documents, self.projects)
        self.models = Models(store, folder)
        self.indexing = Indexing(store, self.background)
        self.meaning = Meaning(store, self.models)
        self.search = Search(store, self.indexing, self.meaning)
        self.administration = Administration(store, self.models, self.meaning)
        self.health = Health(store, self.rooms, self.models, self.meaning)
        self.watchers = Watchers(self.events)
        self.outside_changes = OutsideChanges(store, self.events)


@asynccontextmanager
async def open_workspace(folder: Path) -> AsyncIterator[Workspace]:
    workspace = Workspace(Store(folder, database_url()), folder)
    workspace.rooms.start()
    try:
        yield workspace
    finally:
        await workspace.rooms.drain()
        await workspace.background.close()
        if workspace.rooms.peers:
            await workspace.rooms.peers.relay.close()
        await workspace.models.close()
        workspace.copies.close()
        workspace.store.close()
