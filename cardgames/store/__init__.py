"""The one owner of people's work: who is learning, and their games. It needs only a folder of files."""
