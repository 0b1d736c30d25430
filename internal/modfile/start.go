package modfile

import (
	"context"
	"path/filepath"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// Start is [ReplaceMap] for a map that was imported from a module. Its project
// gets the files, and the module itself if the map needs a copy of that.
func Start(ctx context.Context, m *indoor.Map, path string, module *game.Module, files []res.Entry) (backup string, findings diag.List, err error) {
	m.NewIdentity() // two people's imports of one module are two maps
	if backup, findings, err = ReplaceMap(ctx, m, path); err != nil {
		return backup, findings, err
	}
	if m.Path = path; m.Settings.Extends != nil {
		return backup, findings, keepOriginal(ctx, m, module)
	}
	dir := m.ProjectDir()
	return backup, findings, parallel.For(ctx, len(files), func(i int) error {
		return safefile.WriteData(ctx, filepath.Join(dir, fileName(files[i].ID)), files[i])
	})
}
