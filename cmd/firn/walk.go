package main

// walkCmd opens the window. Its Run depends on the build tag nowindow.
type walkCmd struct{ renderFlags }
