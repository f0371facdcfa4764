"""The signed log. The files here are what its three folders share."""
