"""Queries on the templates that people save."""

from sqlmodel import Session, col, or_, select

from coscribe.storage.tables import Account, SavedTemplate


def usable_by(session: Session, account_id: str | None) -> list[tuple[SavedTemplate, str]]:
    """Returns the account's own templates, then those that others share, each with its owner's
    name. With no account, it returns all of them.
    """
    query = select(SavedTemplate, Account.name).join(Account)
    if account_id:
        query = query.where(or_(SavedTemplate.owner_id == account_id, SavedTemplate.shared))
    order = (col(SavedTemplate.owner_id) != account_id, SavedTemplate.name)
    return list(session.exec(query.order_by(*order)))


def names(session: Session, account_id: str) -> list[str]:
    usable = or_(SavedTemplate.owner_id == account_id, SavedTemplate.shared)
    query = select(SavedTemplate.name).where(usable).distinct()
    return list(session.exec(query.order_by(SavedTemplate.name)))


def save(session: Session, template: SavedTemplate, replace: bool) -> SavedTemplate | None:
    """Stores the template and returns it.

    If its owner has another of that name, it takes that one's place with `replace`, and otherwise
    returns None.
    """
    named = select(SavedTemplate).where(
        SavedTemplate.owner_id == template.owner_id,
        SavedTemplate.name == template.name,
        SavedTemplate.id != template.id,
    )
    if twin := session.exec(named).first():
        if not replace:
            return None
        template.id = twin.id
    return session.merge(template)


def remove(session: Session, template_id: str) -> None:
    if template := session.get(SavedTemplate, template_id):
        session.delete(template)
