"""The tables. Any change in this folder needs a migration."""

from coscribe.storage.tables.access import (
    AccessChange,
    Activity,
    Grant,
    Group,
    GroupMember,
    LinkUse,
)
from coscribe.storage.tables.accounts import Account, Credential, Identity, Ticket
from coscribe.storage.tables.administration import Setting, Usage
from coscribe.storage.tables.base import new_id, now
from coscribe.storage.tables.chat import (
    Attachment,
    Citation,
    Conversation,
    ConversationSource,
    Memory,
    Message,
    RunAction,
)
from coscribe.storage.tables.files import FilePart, KeptFile
from coscribe.storage.tables.jobs import Job, JobFile, JobStep
from coscribe.storage.tables.library import (
    Asset,
    AssetLink,
    Document,
    FailedImport,
    Folder,
    IndexedComment,
    IndexedPassage,
    Original,
    Pin,
    Project,
    SavedTemplate,
    Tag,
    Visit,
)
from coscribe.storage.tables.linking import DocumentFile, DocumentLink, ImageFile, LinkSurvey
from coscribe.storage.tables.oauth import OauthClient, OauthConnection, OauthSecret
from coscribe.storage.tables.sites import Site, SitePage
from coscribe.storage.tables.text import (
    Comment,
    Edit,
    LogEntry,
    Notification,
    RecoveredText,
    Source,
    Version,
)

__all__ = [
    "AccessChange",
    "Account",
    "Activity",
    "Asset",
    "AssetLink",
    "Attachment",
    "Citation",
    "Comment",
    "Conversation",
    "ConversationSource",
    "Credential",
    "Document",
    "DocumentFile",
    "DocumentLink",
    "Edit",
    "FailedImport",
    "FilePart",
    "Folder",
    "Grant",
    "Group",
    "GroupMember",
    "Identity",
    "ImageFile",
    "IndexedComment",
    "IndexedPassage",
    "Job",
    "JobFile",
    "JobStep",
    "KeptFile",
    "LinkSurvey",
    "LinkUse",
    "LogEntry",
    "Memory",
    "Message",
    "Notification",
    "OauthClient",
    "OauthConnection",
    "OauthSecret",
    "Original",
    "Pin",
    "Project",
    "RecoveredText",
    "RunAction",
    "SavedTemplate",
    "Setting",
    "Site",
    "SitePage",
    "Source",
    "Tag",
    "Ticket",
    "Usage",
    "Version",
    "Visit",
    "new_id",
    "now",
]
