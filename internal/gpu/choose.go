package gpu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// kindsBestFirst orders the values of Info.Kind.
var kindsBestFirst = []string{"discrete", "integrated", "virtual", "other", "software"}

// choose returns the best usable device among those that want, an index or part of a name, matches.
func choose(devices []Info, want string) (Info, error) {
	matches := matching(devices, want)
	if len(matches) == 0 {
		return Info{}, fmt.Errorf("no Vulkan device matches %q; give --gpu an index or part of a name: %s", want, summary(devices))
	}
	usable := slices.DeleteFunc(slices.Clone(matches), func(d Info) bool { return len(d.Missing) > 0 })
	switch {
	case len(usable) > 0:
		return slices.MinFunc(usable, better), nil
	case want != "":
		return Info{}, fmt.Errorf("the chosen device is not usable: %s; update its driver, or pick another from `firn gpus`", summary(matches))
	}
	return Info{}, fmt.Errorf("no Vulkan device is usable: %s; %s", summary(devices), driverRemedy)
}

// matching reads want as an index first, and else as part of a name, which may be a number too, such as 4090.
func matching(devices []Info, want string) []Info {
	index, err := strconv.Atoi(want)
	if err == nil && index >= 0 && index < len(devices) {
		return devices[index : index+1]
	}
	const shortestModelNumber = 3
	if err == nil && len(want) < shortestModelNumber {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(devices), func(d Info) bool {
		return !strings.Contains(strings.ToLower(d.Name), strings.ToLower(want))
	})
}

func better(a, b Info) int {
	return cmp.Or(
		cmp.Compare(slices.Index(kindsBestFirst, a.Kind), slices.Index(kindsBestFirst, b.Kind)),
		cmp.Compare(b.Limits.Memory, a.Limits.Memory),
	)
}

// passedOver lists the real GPUs that are of no use, which explains a choice of software.
func passedOver(devices []Info) []Info {
	return slices.DeleteFunc(slices.Clone(devices), func(d Info) bool { return d.Software || len(d.Missing) == 0 })
}

func summary(devices []Info) string {
	parts := make([]string, len(devices))
	for i, d := range devices {
		parts[i] = fmt.Sprintf("%d is %s", d.Index, d.Name)
		if len(d.Missing) > 0 {
			parts[i] += ", which lacks " + strings.Join(d.Missing, ", ")
		}
	}
	return strings.Join(parts, "; ")
}
