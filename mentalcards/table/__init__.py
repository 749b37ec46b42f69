"""The referee, the seat and the game API. Nothing here touches a socket, a clock or a file."""
