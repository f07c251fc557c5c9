"""What people keep in files of their own: records of games, and deals."""
