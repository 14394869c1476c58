"""Survey answers as they are meant, whichever way a file codes them."""
