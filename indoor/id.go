package indoor

import (
	"strings"

	"github.com/kotorkit/kotorkit/res"
)

// PlainID returns a map's id that is like text and that the game can load, or
// else fallback.
func PlainID(text, fallback string) string {
	id := res.Slug(text)
	id = strings.TrimRight(id[:min(len(id), res.MaxNameLength)], "_")
	if _, err := New(id, "").ModuleName(); err != nil {
		return fallback
	}
	return id
}
