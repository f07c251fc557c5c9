"""The games that come with Kibitz. They use only what any other plugin can."""
