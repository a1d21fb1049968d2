"""Slash commands and button clicks."""
