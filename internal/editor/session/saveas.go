package session

import (
	"context"
	"path/filepath"

	"github.com/kotorkit/kotorkit/internal/editor/document"
)

// takeAlong copies what the map needs to where it is about to be saved. s.mu is held.
func (s *Session) takeAlong(ctx context.Context, path string, overwrite bool) error {
	if err := document.Vacant(path); err != nil && !overwrite {
		return err
	}
	return s.carryLoadScreen(ctx, filepath.Dir(path))
}
