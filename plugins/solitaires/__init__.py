"""The solitaires that the kit declares whole, a family to a module."""

from pathlib import Path

DEALS = Path(__file__).with_name("deals")
