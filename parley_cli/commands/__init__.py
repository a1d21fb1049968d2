"""Each module adds subcommands. They import what they need when run, so start-up is quick."""
