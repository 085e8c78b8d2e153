"""Queries on images: a document and a `src` name some bytes."""

from sqlmodel import Session, select

from coscribe.storage.tables import Asset, AssetLink


def add(session: Session, document_id: str, src: str, asset: Asset) -> None:
    session.merge(asset)
    session.flush()
    session.merge(AssetLink(document_id=document_id, src=src, asset_hash=asset.hash))


def get(session: Session, document_id: str, src: str) -> Asset | None:
    link = session.get(AssetLink, (document_id, src))
    return session.get(Asset, link.asset_hash) if link else None


def of_document(session: Session, document_id: str) -> dict[str, bytes]:
    query = select(AssetLink.src, Asset.data).join(Asset)
    return dict(session.exec(query.where(AssetLink.document_id == document_id)).all())
