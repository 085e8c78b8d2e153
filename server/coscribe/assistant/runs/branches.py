"""A run's own copies of documents. Its tools change these, and nobody else sees them."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from typing import Any, Self

from coscribe.documents import drafts, seeds
from coscribe.documents.service import Place
from coscribe.features.templates.requests import TemplateRequest
from coscribe.tools.actions import Action, action_from
from coscribe_document.editing.changes import Change, changes_between, fitting
from coscribe_document.editing.merge import EditConflict
from coscribe_document.tree import Node

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Branch:
    """A stored document as the run first saw it, and as the run would have it.

    What differs between the two is merged at the end, so what people type meanwhile is kept.
    """

    base: Node
    tree: Node
    reason: str | None = None
    """Why its edit must wait for review, if that is known already."""
    quoted: frozenset[str] = frozenset()
    """The words that its changes were aimed at."""
    is_piecewise: bool = True
    """Each block's change makes sense without the others, as in a proofreading."""

    @property
    def has_changed(self) -> bool:
        return self.tree is not self.base and self.tree != self.base

    def changes(self) -> list[Change]:
        return changes_between(self.base, self.tree)

    def rebased(self, present: Node) -> tuple[Self, int]:
        """Returns it on the document as it is now, and how many of its changes no longer fit.

        It must then wait for review if what people typed may have spoilt its sense: half of a move
        would lose text, or double it.
        """
        tree, left_out = fitting(present, self.changes())
        is_spoilt = (left_out and not self.is_piecewise) or self._has_lost_its_aim(present)
        reason = drafts.CHANGED_MEANWHILE if is_spoilt else self.reason
        return replace(self, base=present, tree=tree, reason=reason, quoted=frozenset()), left_out

    def _has_lost_its_aim(self, present: Node) -> bool:
        try:
            if present != self.base:
                drafts.require_quoted_words(self.quoted, self.base, self.tree, present)
        except EditConflict:
            return True
        return False

    def to_json(self) -> Json:
        return {
            "base": _packed(self.base),
            "tree": _packed(self.tree) if self.has_changed else None,
            "reason": self.reason,
            "quoted": sorted(self.quoted),
            "is_piecewise": self.is_piecewise,
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        base = _unpacked(stored["base"])
        tree = _unpacked(stored["tree"]) if stored["tree"] else base
        return cls(
            base, tree, stored["reason"], frozenset(stored["quoted"]), stored["is_piecewise"]
        )


@dataclass(frozen=True, slots=True)
class Newcomer:
    """A document that the run will make when it ends."""

    tree: Node
    name: str
    source: str | None
    """The Markdown that it came from, which guides its spelling."""
    place: Place
    looks: tuple[TemplateRequest, ...] = ()
    """Those that it was given. They are in its tree already, but for their logos."""
    actions: tuple[Action, ...] = ()
    """They are applied as soon as it is made."""

    def to_json(self) -> Json:
        return {
            "tree": _packed(self.tree),
            "name": self.name,
            "source": self.source,
            "place": list(self.place),
            "looks": [look.model_dump() for look in self.looks],
            "actions": [action.model_dump() for action in self.actions],
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            tree=_unpacked(stored["tree"]),
            name=stored["name"],
            source=stored["source"],
            place=Place(*stored["place"]),
            looks=tuple(map(TemplateRequest.model_validate, stored["looks"])),
            actions=tuple(map(action_from, stored["actions"])),
        )


def _packed(tree: Node) -> str:
    return b64encode(seeds.pack(tree)).decode()


def _unpacked(packed: str) -> Node:
    return seeds.unpack(b64decode(packed))
