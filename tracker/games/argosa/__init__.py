"""Tales of Argosa: roll-under checks, Luck, initiative by side, and the trauma tables."""

TITLE = "Tales of Argosa"
