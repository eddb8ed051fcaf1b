"""From state to HTML, and from form fields to an action's arguments."""
