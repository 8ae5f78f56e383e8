"""The page as static files, with Python running in the browser. It needs no `web` extra."""
