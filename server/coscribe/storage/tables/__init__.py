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
)
from coscribe.storage.tables.jobs import Job, JobFile, JobStep
from coscribe.storage.tables.library import (
    Asset,
    AssetLink,
    Document,
    FailedImport,
    Folder,
    IndexedPassage,
    Original,
    Pin,
    Project,
    SavedTemplate,
)
from coscribe.storage.tables.linking import DocumentFile, DocumentLink, ImageFile, LinkSurvey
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
    "Folder",
    "Grant",
    "Group",
    "GroupMember",
    "Identity",
    "ImageFile",
    "IndexedPassage",
    "Job",
    "JobFile",
    "JobStep",
    "LinkSurvey",
    "LinkUse",
    "LogEntry",
    "Memory",
    "Message",
    "Notification",
    "Original",
    "Pin",
    "Project",
    "RecoveredText",
    "SavedTemplate",
    "Setting",
    "Source",
    "Ticket",
    "Usage",
    "Version",
    "new_id",
    "now",
]
