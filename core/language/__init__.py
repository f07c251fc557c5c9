"""Which language Kibitz speaks, and what it says in it. Plugins use `kibitz.core.text`."""
