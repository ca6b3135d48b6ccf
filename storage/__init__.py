"""SQLite persistence. It knows no game: state is opaque text under a kind and an id."""
