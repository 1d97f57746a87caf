"""Between the window and the web server. Nothing here is loaded until the master asks for phones."""
