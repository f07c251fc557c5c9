"""What Kibitz needs of the computer: folders, other processes, and a diagnostic log."""
