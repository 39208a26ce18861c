"""The Witcher TRPG. The tags in comments, such as D5, are rulings listed in docs/rules/witcher.md."""

TITLE = "The Witcher"
