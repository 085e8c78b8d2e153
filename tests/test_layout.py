"""The rules of the layout that the import checkers do not hold."""

from collections import Counter
from pathlib import Path

import pytest

from coscribe.app import ROUTES
from coscribe.events import Events
from coscribe.services import Services
from coscribe.sync.rooms import Rooms

ROOT = Path(__file__).parent.parent
SOURCES = ("document", "exporters", "prompts", "server", "editor/src")
MOST_FILES = 30


def test_no_folder_holds_over_thirty_source_files():
    counts = Counter(
        path.parent.relative_to(ROOT).as_posix()
        for source in SOURCES
        for path in (ROOT / source).rglob("*")
        if path.suffix in (".py", ".ts", ".tsx")
    )
    assert counts
    assert {folder for folder, count in counts.items() if count > MOST_FILES} == set()


def test_every_feature_that_has_routes_is_registered():
    with_routes = (ROOT / "server/coscribe/features").glob("*/routes.py")
    registered = {route.endpoint.__module__ for route in ROUTES if hasattr(route, "endpoint")}
    assert {f"coscribe.features.{path.parent.name}.routes" for path in with_routes} <= registered


def test_a_service_is_made_once():
    services = Services()
    assert services[Events] is services[Events]


def test_what_only_the_wiring_can_supply_is_never_made_up():
    with pytest.raises(TypeError, match="the wiring must add it"):
        Services()[Rooms]
