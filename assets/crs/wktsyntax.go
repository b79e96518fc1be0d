package crs

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/firn/firn/internal/calc"
)

// maxWKT is the length of the longest text that [ParseWKT] takes, in bytes. Real ones have a few thousand.
const maxWKT = 60000

const maxWKTDepth = 32

// A node is KEYWORD[values, nodes]. Its methods take a nil node for one that is empty.
type node struct {
	keyword  string // in capitals
	values   []string
	children []*node
}

// child returns the first child that has one of the keywords.
func (n *node) child(keywords ...string) *node {
	for _, c := range n.all(keywords...) {
		return c
	}
	return nil
}

func (n *node) all(keywords ...string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, c := range n.children {
		if slices.Contains(keywords, c.keyword) {
			found = append(found, c)
		}
	}
	return found
}

func (n *node) text(i int) string {
	if n == nil || i >= len(n.values) {
		return ""
	}
	return n.values[i]
}

// number returns NaN for a value that is missing or is no number.
func (n *node) number(i int) float64 {
	if v, err := strconv.ParseFloat(n.text(i), 64); err == nil && calc.Finite(v) {
		return v
	}
	return math.NaN()
}

var errCutShort = errors.New("it ends before its last bracket")

// wktScanner holds the text that is left.
type wktScanner struct{ rest string }

func (s *wktScanner) skipSpace() { s.rest = strings.TrimLeft(s.rest, " \t\r\n\x00") }

// take consumes the next character if it is one of chars.
func (s *wktScanner) take(chars string) bool {
	s.skipSpace()
	if s.rest == "" || !strings.Contains(chars, s.rest[:1]) {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *wktScanner) word() (string, error) {
	var word string
	if !s.take(`"`) {
		end := strings.IndexAny(s.rest, ",[]()")
		if end < 0 {
			return "", errCutShort
		}
		word, s.rest = strings.TrimSpace(s.rest[:end]), s.rest[end:]
		return word, nil
	}
	for end := 0; ; end++ { // a quote is written twice
		next := strings.IndexByte(s.rest[end:], '"')
		if next < 0 {
			return "", errCutShort
		}
		if end += next + 1; !strings.HasPrefix(s.rest[end:], `"`) {
			word, s.rest = s.rest[:end-1], s.rest[end:]
			return word, nil
		}
	}
}

// item adds the next value or node to parent.
func (s *wktScanner) item(parent *node, depth int) error {
	word, err := s.word()
	if err != nil {
		return err
	}
	if !s.take("[(") {
		parent.values = append(parent.values, word)
		return nil
	}
	if depth == maxWKTDepth {
		return fmt.Errorf("its brackets nest deeper than %d, which is the limit", maxWKTDepth)
	}
	n := &node{keyword: strings.ToUpper(word)}
	parent.children = append(parent.children, n)
	for {
		if err := s.item(n, depth+1); err != nil {
			return err
		}
		switch {
		case s.take("])"):
			return nil
		case s.rest == "":
			return errCutShort
		case !s.take(","):
			return fmt.Errorf("a comma is missing before %.20q", s.rest)
		}
	}
}

// parseNodes returns a node around those of the text. Esri lists a vertical system after the horizontal one.
func parseNodes(text string) (*node, error) {
	s, root := wktScanner{text}, &node{}
	for s.skipSpace(); s.rest != ""; s.take(",;") {
		if err := s.item(root, 0); err != nil {
			return nil, err
		}
		if len(root.values) > 0 {
			return nil, fmt.Errorf("%.20q stands outside its brackets", root.values[0])
		}
	}
	return root, nil
}
