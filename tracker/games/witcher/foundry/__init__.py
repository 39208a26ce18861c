"""An actor of Foundry VTT's TheWitcherTRPG system, v11 to v13, as the fields of a sheet."""

from tracker.games.witcher.foundry.actor import read_actor

__all__ = ["read_actor"]
