package modfile

import (
	"context"
	"path/filepath"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/parallel"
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
	p := &Project{Dir: m.ProjectDir()} // a person may have made the folder before the map
	backups, err := parallel.Map(ctx, files, func(file res.Entry) (string, error) {
		return p.put(ctx, filepath.Join(p.Dir, fileName(file.ID)), file)
	})
	for i, kept := range backups {
		if kept != "" {
			findings.Add(keptAs(filepath.Join(p.Dir, fileName(files[i].ID)), kept))
		}
	}
	return backup, findings, err
}
