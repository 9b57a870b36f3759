namespace celsmith {}
