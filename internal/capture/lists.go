package capture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/suggest"
)

// The lists that flags take, with commas between the items. Each is kept in a
// fixed order without repeats, so that its spelling changes no file.
type (
	// ViewList is the value of --views.
	ViewList []scene.View
	// VariantList is the value of --variants.
	VariantList []Variant
)

// UnmarshalText reads names or numbers of views.
func (l *ViewList) UnmarshalText(text []byte) (err error) {
	*l, err = parseList(text, scene.Views(), func(item string) (v scene.View, err error) {
		err = v.UnmarshalText([]byte(item))
		return v, err
	})
	return err
}

// UnmarshalText reads names of variants.
func (l *VariantList) UnmarshalText(text []byte) (err error) {
	*l, err = parseList(text, variants, func(item string) (Variant, error) { return parseChoice(item, variants) })
	return err
}

func parseList[T comparable](text []byte, order []T, parse func(string) (T, error)) ([]T, error) {
	if len(text) == 0 {
		return nil, nil
	}
	var list []T
	for item := range strings.SplitSeq(string(text), ",") {
		v, err := parse(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		list = append(list, v)
	}
	slices.SortFunc(list, func(a, b T) int { return slices.Index(order, a) - slices.Index(order, b) })
	return slices.Compact(list), nil
}

func parseChoice[T ~string](text string, choices []T) (T, error) {
	if choice := T(strings.ToLower(text)); slices.Contains(choices, choice) {
		return choice, nil
	}
	return "", fmt.Errorf("%q is not a choice; use %s", text, suggest.OneOf(names(choices)))
}

func names[T any](list []T) []string {
	out := make([]string, len(list))
	for i, v := range list {
		out[i] = fmt.Sprint(v)
	}
	return out
}
