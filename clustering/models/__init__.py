"""A saved model, and its uses: new files, later years and a database."""
