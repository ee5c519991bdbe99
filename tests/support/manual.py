"""A made-up manual in Markdown, with a command, a table and a list to ask about."""

from dwellmark.inputs.markdown import read_markdown

MAC_SENTENCE = "On a Mac, install Kestrel with Homebrew:"
MAC_COMMAND = "brew install kestrel"
TABLE_HEADER, TEAM_ROW = "Plan | Price | Storage", "Team | 12 euros a month | 500 GB"
RETENTION = "Deleted files stay in the archive for ninety days before they are erased."
MANUAL = f"""# The Kestrel manual

Kestrel is a backup program for small offices. It copies your folders to a server every night, and sends
only what has changed since the last run. Its authors began it in a garage in Ghent.

## Installing

{MAC_SENTENCE}

    {MAC_COMMAND}

Windows users download the installer from the project's site and run it as an administrator. A restart is
not needed.

## Plans

| Plan | Price | Storage |
|---|---|---|
| Solo | 4 euros a month | 100 GB |
| {TEAM_ROW} |
| Campus | 90 euros a month | 8 TB |

## Restoring

Open the archive, choose a date and press Restore. The files come back under their old names, beside any
newer copies.

{RETENTION} An administrator can shorten that period in the settings.

## Encryption

Everything is encrypted on your own computer before it is sent. The key never leaves it, so nobody at the
server can read your documents. If you lose the passphrase, the backup cannot be recovered.

## Getting help

Volunteers reply on the mailing list, usually within a day. Please attach the log of the run that failed.
"""
ABOUT_RETENTION = "How long do deleted files stay in the archive?"
UNANSWERED = "Who won the football world cup in 1998?"


def manual():
    return read_markdown(MANUAL)
