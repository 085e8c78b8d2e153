"""Queries on everyone who reaches a document or a project, and by which ways."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from sqlmodel import Session, col, select

from coscribe.storage.rights import grants, links, sharing
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Document, Grant, Group


class Source(NamedTuple):
    """One way by which a role reaches a person."""

    kind: Literal["owner", "share", "group", "link", "project"]
    role: str
    group: str | None = None
    """The name of the group that it comes through."""


class Reach(NamedTuple):
    account: Account
    role: str | None
    """What the permission check gives them, which is nothing while they are disabled."""
    sources: list[Source]
    """The strongest comes first."""
    documents: int
    """For a project: the number of its documents on which they may do more than `role` allows."""
    is_creator: bool
    """For a document in a project: they are its owner because they made it or brought it in."""
    owns_project: bool
    """For a document in a project: they are an owner of that project."""


class GroupReach(NamedTuple):
    group: Group
    role: str
    members: list[Account]


def of(session: Session, subject: Subject) -> list[Reach]:
    """Lists the owners first, and then the others by address."""
    sources = _sources(session, subject)
    beyond = _documents_beyond(session, subject, sources)
    project = _project_around(session, subject)
    project_owners = grants.project_owners(session, project.id) if project else []
    query = select(Account).where(col(Account.id).in_({*sources, *beyond}))
    found = [
        Reach(
            account,
            role_on(session, subject, account.id),
            sorted(sources[account.id], key=lambda source: -grants.rank(source.role)),
            beyond[account.id],
            is_creator=bool(project) and Source("owner", grants.OWNER) in sources[account.id],
            owns_project=any(owner.id == account.id for owner in project_owners),
        )
        for account in session.exec(query).all()
    ]
    return sorted(found, key=lambda reach: (reach.role != "owner", reach.account.email))


def role_on(session: Session, subject: Subject, account_id: str) -> str | None:
    """Returns the role that the permission check gives the account."""
    who = grants.Who(account_id)
    if subject.kind == "document":
        return grants.role(session, subject.id, who)
    return grants.project_roles(session, who).get(subject.id)


def project_links(session: Session, subject: Subject) -> list[Grant]:
    """Lists the live links that open a document because they open its project."""
    project = _project_around(session, subject)
    return links.live(session, project) if project else []


def groups(session: Session, subject: Subject) -> list[GroupReach]:
    """Lists the groups that have a role on the subject itself, by name."""
    return [
        GroupReach(group, role, sharing.group_members(session, group.id))
        for group, role in sharing.group_shares(session, subject)
    ]


def project_groups(session: Session, subject: Subject) -> list[GroupReach]:
    """Lists the groups that reach a document because they reach its project."""
    project = _project_around(session, subject)
    return groups(session, project) if project else []


def _sources(session: Session, subject: Subject) -> defaultdict[str, list[Source]]:
    """Maps the id of each account to its ways in."""
    found: defaultdict[str, list[Source]] = defaultdict(list)
    for account, role in sharing.shares(session, subject):
        found[account.id].append(Source("owner" if role == grants.OWNER else "share", role))
    for group, role, members in groups(session, subject):
        for account in members:
            found[account.id].append(Source("group", role, group.name))
    live = {link.id: link for link in links.live(session, subject)}
    for link_id, account in links.users(session, subject):
        if link_id in live:
            found[account.id].append(Source("link", live[link_id].role))
    if subject.kind == "project":
        return found
    owner_id = session.get_one(Document, subject.id).owner_id
    project = _project_around(session, subject)
    through_project = _sources(session, project) if project else {}
    roles = grants.project_members(session, project.id) if project else {}
    if project is None or roles.get(owner_id) in grants.WRITING:
        found[owner_id].append(Source("owner", grants.OWNER))
        through_project.pop(owner_id, None)
    for account_id, ways in through_project.items():
        strongest = max(ways, key=lambda way: grants.rank(way.role))
        found[account_id].append(Source("project", strongest.role, strongest.group))
    return found


def _documents_beyond(
    session: Session, subject: Subject, sources: dict[str, list[Source]]
) -> Counter[str]:
    if subject.kind != "project":
        return Counter()
    beyond = {
        (account_id, document_id)
        for document_id, account_id, role in grants.direct_in_project(session, subject.id)
        if all(grants.rank(way.role) < grants.rank(role) for way in sources.get(account_id, []))
    }
    return Counter(account_id for account_id, _ in beyond)


def _project_around(session: Session, subject: Subject) -> Subject | None:
    if subject.kind != "document":
        return None
    project_id = session.get_one(Document, subject.id).project_id
    return Subject("project", project_id) if project_id else None
