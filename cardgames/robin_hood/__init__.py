"""Robin Hood, by Klaus Palesch: steal from the Sheriff, and loot each other."""
