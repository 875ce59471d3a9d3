"""Drive each page with the keyboard."""
