# It calls nothing.
