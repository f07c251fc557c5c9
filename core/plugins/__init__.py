"""Finding plugins, and keeping a faulty one from harming the rest."""
