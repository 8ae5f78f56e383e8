import pytest
from browsing import HEADLESS_SHELL, LEAN, chromium
from serving import serving
from sites import built_site, hosting


# While Playwright runs, its event loop bars any other, so it ends with each file.
@pytest.fixture(scope="module")
def browser():
    with chromium(LEAN, HEADLESS_SHELL) as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    """The address of `jabuka serve`. It keeps nothing of a player's, so tests can share it."""
    with serving() as url:
        yield url


@pytest.fixture(scope="session")
def site():
    """The address of a site with the usual options."""
    with hosting(built_site()) as url:
        yield url
