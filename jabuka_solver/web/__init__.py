"""The page for the table and its JSON API. They need the `web` extra."""
