"""`completion`: the script that teaches a shell to complete commands and fights."""

import click
from click.shell_completion import get_completion_class

_SET_UP = """\b
Put one line in the shell's start-up file:
  ~/.bashrc                   eval "$(tracker completion bash)"
  ~/.zshrc, after compinit    eval "$(tracker completion zsh)"
  ~/.config/fish/config.fish  tracker completion fish | source
"""


@click.command("completion", epilog=_SET_UP)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> None:
    """Print the set-up for Tab completion in a shell."""
    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(context.find_root().command, {}, "tracker", "_TRACKER_COMPLETE").source()
    # Click's script for bash leaves a fight's spaces and apostrophes unquoted.
    click.echo(script.replace("COMPREPLY+=($value)", """COMPREPLY+=("$(printf %q "$value")")"""))
