from tests.browser.conftest import *  # noqa: F403
from tests.conftest import *  # noqa: F403
