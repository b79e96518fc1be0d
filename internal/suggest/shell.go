package suggest

import (
	"regexp"
	"strings"
	"unicode"
)

var plainWord = regexp.MustCompile(`^[\w./,:=+@%-]+$`)

// Word returns text as one printable word of a POSIX shell.
func Word(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(Printable(text), "'", `'\''`) + "'"
}

// Path is Word for a file's name, which must not pass for an option either.
func Path(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	return Word(name)
}

// Printable puts ? for what would steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}
