"""The manual's generated pages. Write them with `.venv/bin/python -m scripts.reference`."""
