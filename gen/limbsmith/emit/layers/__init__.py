"""The layers of the runtime: which hand-written files a folder gets, and their constants."""
