"""An actor of Foundry VTT's TheWitcherTRPG system, v11 to v13, as the fields of a sheet."""
