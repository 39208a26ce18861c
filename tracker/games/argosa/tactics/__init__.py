"""How both sides fight in the simulator. docs/reference/forecasts.md says the same in words."""
