"""The `--encoding` option of `import`, `check` and `run`."""

import click

from tracker.text import quoted


def _check_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        try:
            "text".encode(name)
        except (LookupError, ValueError):
            advice = "Try utf-8, utf-16, cp1252 (Western), cp1250 (Central European) or cp1251 (Cyrillic)."
            raise click.BadParameter(f"{quoted(name)} is not an encoding that we know. {advice}") from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="Read text in this encoding, such as cp1250, instead of guessing.",
)
