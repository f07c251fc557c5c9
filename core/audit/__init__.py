"""Checks that the log is what Kibitz would have written."""
