"""What befalls a fighter: conditions, saves, wounds and damage."""
