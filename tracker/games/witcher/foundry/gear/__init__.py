"""Reading weapons, armor, ammunition and alchemy, loose or on an actor."""
