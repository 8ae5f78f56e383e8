"""What each view of the page asks. The browser holds the game, so no answer keeps any state."""
