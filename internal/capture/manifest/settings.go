package manifest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Settings is everything that decides the bytes of a sequence's files. In JSON
// it is one object, with Inputs under the key "inputs".
type Settings struct {
	Values map[string]string // by flag name, as the flag spells it; "" is unset
	Inputs map[string]string // SHA-256 of each file read, by its name
}

const inputsKey = "inputs"

// Differences says in words how s differs from the settings in use now.
func (s Settings) Differences(now Settings) []string {
	var out []string
	for _, name := range differingKeys(s.Values, now.Values) {
		out = append(out, fmt.Sprintf("%s was %s and is now %s",
			name, cmp.Or(s.Values[name], "unset"), cmp.Or(now.Values[name], "unset")))
	}
	for _, name := range differingKeys(s.Inputs, now.Inputs) {
		switch {
		case s.Inputs[name] == "":
			out = append(out, fmt.Sprintf("the input %s is new", name))
		case now.Inputs[name] == "":
			out = append(out, fmt.Sprintf("the input %s is no longer read", name))
		default:
			out = append(out, fmt.Sprintf("the input %s has changed", name))
		}
	}
	return out
}

func differingKeys(a, b map[string]string) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return a[key] == b[key] })
}

// MarshalJSON writes numbers and switches bare, and unset values as null.
func (s Settings) MarshalJSON() ([]byte, error) {
	inputs, err := json.Marshal(s.Inputs)
	if err != nil {
		return nil, err
	}
	fields := map[string]json.RawMessage{inputsKey: inputs}
	for name, text := range s.Values {
		switch {
		case text == "":
			fields[name] = json.RawMessage("null")
		case text == "true", text == "false", isNumber(text):
			fields[name] = json.RawMessage(text)
		default:
			if fields[name], err = json.Marshal(text); err != nil {
				return nil, err
			}
		}
	}
	return json.Marshal(fields)
}

func isNumber(text string) bool {
	return strings.Trim(text, "-.0123456789") == "" && json.Valid([]byte(text))
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (s *Settings) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*s = Settings{Values: map[string]string{}}
	for name, raw := range fields {
		if name == inputsKey {
			if err := json.Unmarshal(raw, &s.Inputs); err != nil {
				return err
			}
			continue
		}
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		s.Values[name] = text
	}
	return nil
}
