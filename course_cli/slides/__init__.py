"""A notebook as a reveal.js deck: live on the course's server, or as a file."""
