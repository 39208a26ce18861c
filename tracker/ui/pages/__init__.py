"""The pages that open over the fight."""
