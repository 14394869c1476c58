"""What the plots and tables show, as plain data."""
