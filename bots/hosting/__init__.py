"""Polls, scheduled events and pins, which a bot makes only where the person who asks could."""
