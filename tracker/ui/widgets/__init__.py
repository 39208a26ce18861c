"""The lists, dialogs and jobs that pages and prompts are made of."""
