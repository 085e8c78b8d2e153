"""Queries on images: a document and a `src` name some bytes."""

from collections.abc import Callable, Sequence

from sqlmodel import Session, col, delete, select

from coscribe.storage.rights import grants
from coscribe.storage.tables import Asset, AssetLink, Document

_MOST_LISTED = 200


def add(session: Session, document_id: str, src: str, asset: Asset) -> None:
    session.merge(asset)
    session.flush()
    earlier = session.get(AssetLink, (document_id, src))
    replaced = [earlier.asset_hash] if earlier else []
    session.merge(AssetLink(document_id=document_id, src=src, asset_hash=asset.hash))
    session.flush()
    remove_unused(session, replaced)


def remove_unused(session: Session, hashes: Sequence[str]) -> None:
    is_shown = select(AssetLink).where(AssetLink.asset_hash == Asset.hash).exists()
    session.exec(delete(Asset).where(col(Asset.hash).in_(hashes), ~is_shown))


def get(session: Session, document_id: str, src: str) -> Asset | None:
    link = session.get(AssetLink, (document_id, src))
    return session.get(Asset, link.asset_hash) if link else None


def of_document(session: Session, document_id: str) -> dict[str, Asset]:
    query = select(AssetLink.src, Asset).join(Asset).where(AssetLink.document_id == document_id)
    return dict(session.exec(query).all())


def copy(
    session: Session,
    origin_id: str,
    document_id: str,
    sources: Sequence[str],
    other_name: Callable[[str, str], str],
) -> dict[str, str]:
    """An image keeps its `src`, unless that names another image in the document."""
    query = select(AssetLink.src, Asset.hash, Asset.media_type).join(Asset)
    query = query.where(AssetLink.document_id == origin_id, col(AssetLink.src).in_(sources))
    copied = {}
    for src, digest, media_type in session.exec(query).all():
        taken = session.get(AssetLink, (document_id, src))
        copied[src] = (
            other_name(digest, media_type) if taken and taken.asset_hash != digest else src
        )
        session.merge(AssetLink(document_id=document_id, src=copied[src], asset_hash=digest))
    return copied


def listed(session: Session, who: grants.Who, document_id: str | None) -> list[AssetLink]:
    query = select(AssetLink).join(Document).order_by(col(Document.updated_at).desc())
    if document_id:
        links = list(session.exec(query.where(Document.id == document_id)))
    else:
        latest = session.exec(
            query.where(grants.MAY_EDIT).limit(10 * _MOST_LISTED), params=who.parameters()
        )
        links = list({each.asset_hash: each for each in latest}.values())[:_MOST_LISTED]
    return links
