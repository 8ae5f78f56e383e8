"""A file that was chosen by mistake. The site's Python has fewer encodings than the server's."""

import pytest
from browsing import playing
from other_files import OTHER_FILES
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

PHOTO = OTHER_FILES["photo.jpg"]
CURES = {"Open a game": "“Save this game” made.", "Open progress": "“Save progress” made."}


@pytest.mark.parametrize("host", ["server", "site"])
def test_a_photo_of_any_size_is_refused_with_the_cure(browser, request, host):
    with playing(browser, request.getfixturevalue(host)) as player:
        player.open("?beans=q")
        for name, cure in CURES.items():
            for content in (b"", OTHER_FILES["photo.heic"], PHOTO, PHOTO * 600, PHOTO * 1800):
                player.tap("Menu")
                with player.page.expect_file_chooser() as choosing:
                    player.tap(name)
                file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content}
                choosing.value.set_files(file)
                expect(player["#sheet .problem"]).to_contain_text(cure)
                player.page.keyboard.press("Escape")
        assert player.pool() == "q"
