"""The pages and dialogs that open over the fight."""
