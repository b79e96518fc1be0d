package scene

import (
	"encoding"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/suggest"
)

// Setting declares one field of Settings.
type Setting struct {
	Name        string // the flag without its dashes, and the key in [render]
	Placeholder string // stands for the value in help; empty for a switch
	Default     string // empty when unset by default
	Help        string
	Values      string   // the valid range or choices, in words; may be empty
	Choices     []string // every value, if they are few; must not be changed
	codec       codec
}

// Variable returns the name of the setting's environment variable.
func (d Setting) Variable() string {
	return "FIRN_" + strings.ToUpper(strings.ReplaceAll(d.Name, "-", "_"))
}

// Get returns the setting's value in s, as text that Set reads back exactly.
func (d Setting) Get(s Settings) string { return d.codec.get(&s) }

// Set reads text into s. A value that had to be clamped gives a warning. On an error s is unchanged.
func (d Setting) Set(s *Settings, text string) (warning string, err error) {
	text = strings.TrimSpace(text)
	if err := d.codec.set(s, text); err != nil {
		return "", err
	}
	if d.codec.clamp != nil && d.codec.clamp(s) {
		warning = fmt.Sprintf("%s %s is outside %s; using %s", d.Name, text, d.Values, d.Get(*s))
	}
	return warning, nil
}

// codec moves one field of Settings to and from text.
type codec struct {
	values  string
	choices []string
	get     func(*Settings) string
	set     func(*Settings, string) error
	clamp   func(*Settings) (changed bool)
}

func declare(name, placeholder, byDefault, help string, c codec) Setting {
	return Setting{Name: name, Placeholder: placeholder, Default: byDefault, Help: help, Values: c.values, Choices: c.choices, codec: c}
}

func codecOf[T comparable](field func(*Settings) *T, parse func(string) (T, error), format func(T) string, values string) codec {
	return codec{
		values: values,
		get:    func(s *Settings) string { return format(*field(s)) },
		set: func(s *Settings, text string) error {
			v, err := parse(text)
			if err == nil {
				*field(s) = v
			}
			return err
		},
	}
}

// optional spells an unset value as the empty text.
func optional[T comparable](field func(*Settings) *Optional[T], parse func(string) (T, error), format func(T) string, values string) codec {
	return codecOf(field, func(text string) (Optional[T], error) {
		if text == "" {
			return Optional[T]{}, nil
		}
		v, err := parse(text)
		return Some(v), err
	}, func(o Optional[T]) string {
		if !o.Set {
			return ""
		}
		return format(o.Value)
	}, values)
}

type printable interface {
	comparable
	fmt.Stringer
}

type readable[T printable] interface {
	*T
	encoding.TextUnmarshaler
}

func unmarshal[T printable, P readable[T]](text string) (v T, err error) {
	err = P(&v).UnmarshalText([]byte(text))
	return v, err
}

func textual[T printable, P readable[T]](field func(*Settings) *T, values string) codec {
	return codecOf(field, unmarshal[T, P], T.String, values)
}

func choice[T ~int](field func(*Settings) *T, names choices[T]) codec {
	c := codecOf(field, func(text string) (v T, err error) {
		err = names.parse(text, &v)
		return v, err
	}, names.name, suggest.OneOf(names))
	c.choices = names
	return c
}

func number(field func(*Settings) *float64, valid span) codec {
	return codecOf(field, valid.parse, formatNumber, valid.String())
}

// clamped takes any finite number, and then moves it into range.
func clamped(field func(*Settings) *float64, valid span) codec {
	c := codecOf(field, func(text string) (float64, error) {
		if v, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(v) && !math.IsInf(v, 0) {
			return v, nil
		}
		return valid.parse(text)
	}, formatNumber, valid.String())
	c.clamp = func(s *Settings) bool {
		given := *field(s)
		*field(s) = mgl64.Clamp(given, valid.lo, valid.hi)
		return !valid.holds(given)
	}
	return c
}

func whole[T int | uint64](field func(*Settings) *T, lo, hi uint64) codec {
	values := fmt.Sprintf("%d to %d", lo, hi)
	return codecOf(field, func(text string) (T, error) {
		v, err := parseWhole(text, lo, hi)
		return T(v), err
	}, func(v T) string { return fmt.Sprint(v) }, values)
}

func parseWhole(text string, lo, hi uint64) (uint64, error) {
	v, err := strconv.ParseUint(text, 10, 64)
	if err != nil || v < lo || v > hi {
		return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, lo, hi)
	}
	return v, nil
}

func toggle(field func(*Settings) *bool) codec {
	return codecOf(field, func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "true", "1", "yes", "on":
			return true, nil
		case "false", "0", "no", "off":
			return false, nil
		}
		return false, fmt.Errorf("%q is not a choice; use true or false", text)
	}, strconv.FormatBool, "")
}

func word(field func(*Settings) *string) codec {
	return codecOf(field, func(text string) (string, error) { return text, nil }, func(v string) string { return v }, "")
}

func point(field func(*Settings) *Optional[mgl64.Vec3]) codec {
	return optional(field, parsePoint, formatPoint, "")
}

func moment(field func(*Settings) *Optional[Time]) codec {
	return optional(field, unmarshal[Time], Time.String, "")
}
