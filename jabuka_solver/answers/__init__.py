"""The JSON answers of the commands and the page, in plain Python: no FastAPI and no argparse."""
