package lighting

import (
	"errors"
	"slices"

	"github.com/kotorkit/kotorkit/internal/bake"
)

// A Quality trades time against noise.
type Quality int

// The qualities.
const (
	None Quality = iota
	Draft
	Good
	Best
)

var (
	qualityNames = [...]string{"none", "draft", "good", "best"}
	qualities    = [...]bake.Quality{Draft: {Samples: 5, Bounces: 2}, Good: {Samples: 24, Bounces: 2}, Best: {Samples: 120, Bounces: 3}}
)

func (q Quality) String() string { return qualityNames[q] }

// MarshalText implements [encoding.TextMarshaler].
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (q *Quality) UnmarshalText(text []byte) error {
	found := Quality(slices.Index(qualityNames[:], string(text)))
	if found < Draft {
		return errors.New("the qualities are draft, good and best")
	}
	*q = found
	return nil
}
