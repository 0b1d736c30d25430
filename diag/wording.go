package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/text"
)

// Plural returns a count with its noun: "1 room", "2 rooms".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Some lists the first few names and counts the rest: "a, b, c, d and 2 more".
func Some(names []string) string {
	const shown = 4
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Suggest returns the finding with the known names that are nearest to the
// mistyped one put before its remedy. Without a near name it changes nothing.
func (f Finding) Suggest(typed string, known []string) Finding {
	const most, longest = 3, 100
	if typed = strings.ToLower(typed); typed == "" || len(typed) > longest {
		return f
	}
	tolerance := max(2, len(typed)/3)
	distances := map[string]int{}
	var near []string
	for _, name := range known {
		if _, seen := distances[name]; seen || len(name) > longest {
			continue
		}
		lower := strings.ToLower(name)
		distances[name] = text.EditDistance(typed, lower)
		if distances[name] <= tolerance || len(typed) > 2 && strings.Contains(lower, typed) {
			near = append(near, name)
		}
	}
	if len(near) == 0 {
		return f
	}
	slices.SortFunc(near, func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	return f.WithRemedy("Did you mean %s? %s", strings.Join(near[:min(most, len(near))], " or "), f.Remedy)
}
