"""The Textual side: the base app, the canvas and the keyboard."""
