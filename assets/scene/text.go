package scene

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits of a scene file's text. They are checked before it is parsed.
const (
	maxValues  = 1 << 22
	maxNesting = 16   // of brackets, and of the parts of a dotted key
	maxKeys    = 256  // in one table
	maxString  = 4096 // bytes of a text, a key or a number
)

// normalise undoes what Windows and old editors do to a text file: a byte-order mark, UTF-16, other
// line ends, an 8-bit encoding in comments, and paths such as "dem\tile.tif", in which TOML would see a tab.
func normalise(data []byte) ([]byte, *Error) {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = text
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	s := scanner{rest: bytes.TrimRight(data, "\x00\x1a"), out: make([]byte, 0, len(data))}
	for len(s.rest) > 0 {
		if err := s.step(); err != nil {
			return nil, &Error{Line: 1 + bytes.Count(s.out, []byte("\n")), Err: err}
		}
	}
	return s.out, nil
}

// A scanner knows just enough of TOML to tell strings and comments from the rest.
type scanner struct {
	rest, out     []byte
	values        int
	nesting, dots int
	word          int  // bytes since the last space or mark
	inFileKey     bool // in the value of a key named file
}

func (s *scanner) copy(n int) { s.out, s.rest = append(s.out, s.rest[:n]...), s.rest[n:] }

func (s *scanner) restOfLine() []byte {
	line, _, _ := bytes.Cut(s.rest, []byte("\n"))
	return line
}

func (s *scanner) step() error {
	c, size := utf8.DecodeRune(s.rest)
	switch c {
	case '#':
		s.rest = s.rest[len(s.restOfLine()):]
		return nil
	case '"', '\'':
		return s.quoted()
	case '[', '{':
		s.nesting++
		s.values++
	case ']', '}':
		s.nesting = max(0, s.nesting-1)
	case '.':
		s.dots++
	case '=':
		s.inFileKey = bytes.HasSuffix(bytes.TrimRight(s.out, " \t"), []byte("file"))
		fallthrough
	case ',':
		s.values++
		s.dots = 0
	case '\n':
		s.dots = 0
	case '\u00a0', '\u202f', '\u3000': // spaces that come with pasted text
		s.out, s.rest = append(s.out, ' '), s.rest[size:]
		return nil
	case '\uFEFF', '\u200b': // the first comes from joining two files
		s.rest = s.rest[size:]
		return nil
	}
	s.copy(size)
	if s.word += size; strings.ContainsRune(" \t\n=,[]{}", c) {
		s.word = 0
	}
	switch {
	case s.word > maxString:
		return fmt.Errorf("this word is over %d bytes long, which is the limit; check that this is a scene file", maxString)
	case max(s.nesting, s.dots) > maxNesting:
		return fmt.Errorf("this nests deeper than %d, which is the limit; look for a missing ] or }", maxNesting)
	case s.values > maxValues:
		return fmt.Errorf("the file has over %d values, which is the limit; use rows and [[scatter]] in place of single props", maxValues)
	}
	return nil
}

var (
	fileEnding    = regexp.MustCompile(`(?i)\.gpx$`)
	valueEnd      = regexp.MustCompile(`^\s*([,\]}#]|$)`)
	backslashes   = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|\\+`)
	escapedString = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"`)
)

// quoted passes over a string. One that is not closed is left for the parser to explain.
func (s *scanner) quoted() error {
	quote := s.rest[:1]
	if triple := bytes.Repeat(quote, 3); bytes.HasPrefix(s.rest, triple) {
		quote = triple
	}
	ahead := s.rest[len(quote):min(len(s.rest), maxString+2*len(quote))]
	if len(quote) == 1 {
		ahead, _, _ = bytes.Cut(ahead, []byte("\n"))
	}
	text, _, closed := bytes.Cut(ahead, quote)
	switch {
	case !closed && len(ahead) > maxString:
		return fmt.Errorf("this text is over %d bytes long, which is the limit; look for a missing quote", maxString)
	case !utf8.Valid(text):
		return errors.New("this is not UTF-8 text; save the file as UTF-8")
	case !closed:
		s.copy(len(quote) + len(text))
	case string(quote) != `"` || !bytes.Contains(text, []byte(`\`)):
		s.copy(len(text) + 2*len(quote))
	case (s.inFileKey || fileEnding.Match(text)) && valueEnd.Match(ahead[len(text)+1:]):
		s.out, s.rest = fmt.Appendf(s.out, `"%s"`, escapedPath(text)), s.rest[len(text)+2:]
	default:
		s.copy(max(1, len(escapedString.Find(s.rest[:1+len(ahead)]))))
	}
	return nil
}

// escapedPath doubles the backslashes of a path, unless its writer has. It leaves the one escape
// that belongs in a file's name.
func escapedPath(text []byte) []byte {
	separates := func(run []byte) bool { return run[len(run)-1] == '\\' }
	if !slices.ContainsFunc(backslashes.FindAll(text, -1), func(run []byte) bool { return separates(run) && len(run)%2 == 1 }) {
		return text
	}
	return backslashes.ReplaceAllFunc(text, func(run []byte) []byte {
		if separates(run) {
			return bytes.Repeat(run, 2)
		}
		return run
	})
}

// slips are the ways in which typed or pasted text is commonly not TOML, each with its remedy.
var slips = []struct {
	pattern *regexp.Regexp
	remedy  string
}{
	{regexp.MustCompile(`[“”„‘’−–]`), "replace the curly quotes or long dash on this line with plain ones"},
	{regexp.MustCompile(`[\x{FF01}-\x{FF5E}]`), "replace the full-width characters on this line with plain ones"},
	{regexp.MustCompile("^\\s*```"), "remove the lines of backticks, which belong to the page that this came from"},
	{regexp.MustCompile(`^[^"']*["'][^"']*$`), "close the quotes"},
	{regexp.MustCompile(`^\s*(//|;)`), "begin a comment with #"},
	{regexp.MustCompile(`^\s*[\w-]+\s*:`), "write key = value, with no colon"},
	{regexp.MustCompile(`^[^\[{"']*=\s*-?\d+,\d+\s*$`), "write decimals with a point, as in 0.4"},
	{regexp.MustCompile(`^[^\[{"']*=\s*\(?\s*-?[\d.]+\s*,\s*-?\d`), "put a list in square brackets, as in [10, 20]"},
	{regexp.MustCompile(`[=,\[]\s*-?(\.\d|\d+\.\s*([,\]}]|$))`), "write a digit on each side of a decimal point, as in 0.5"},
	{regexp.MustCompile(`^\s*time\s*=`), "write a time like 2026-01-15T16:40:00+01:00"},
	{regexp.MustCompile(`^\s*size\s*=\s*\d+x\d`), `put the size in quotes, as in "1280x720"`},
	{regexp.MustCompile(`[=,\[]\s*-?[\d.]+\s*(°|%|[a-df-zA-DF-Z])`), "leave out the unit; all are metres, seconds and degrees"},
	{regexp.MustCompile(`=\s*(True|False|TRUE|FALSE|yes|no|on|off)\s*$`), "write true or false, in small letters"},
	{regexp.MustCompile(`^[^"']*=\s*[\pL./~][^"'=]*$`), "put the text in quotes"},
}

// remedyFor says how to mend a line that is not TOML.
func remedyFor(line []byte) string {
	line = line[:min(len(line), maxString)]
	for _, slip := range slips {
		if slip.pattern.Match(line) {
			return slip.remedy
		}
	}
	return fmt.Sprintf("correct %.80q", bytes.TrimSpace(line))
}
