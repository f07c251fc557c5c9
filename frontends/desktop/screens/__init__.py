"""What fills the window under the menus: a game in play, or a replay."""
