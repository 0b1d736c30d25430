package session

import (
	"context"
	"path/filepath"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
)

var exportExtensions = []string{".glb", ".png", ".zip"}

// forOutput returns the open map with its kits as they are on disk now. A map
// that was never saved counts as lying in the usual folder.
func (s *Session) forOutput() (*indoor.Map, *library) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	m := s.doc.Map()
	if m.Path == "" {
		m.Path = filepath.Join(s.mapFolder(), "untitled"+mapExt)
	}
	return m, s.library
}

// A BuildRequest is the choices of [build.Options] that the page offers.
type BuildRequest struct {
	Install  bool `json:"install"`
	Force    bool `json:"force"`
	Slim     bool `json:"slim"`
	Compress bool `json:"compress"`
}

// Built tells how a build went. One that failed has no result, and errors among
// its findings.
type Built struct {
	Result   *build.Result `json:"result"`
	Steps    []string      `json:"steps"`
	Findings diag.List     `json:"findings"`
}

// Build writes the map's module beside the map, and may install it in the game.
func (s *Session) Build(ctx context.Context, request BuildRequest, progress diag.Progress) (Built, error) {
	m, library := s.forOutput()
	inst, err := s.Game()
	if err != nil {
		return Built{}, err
	}
	if request.Install && inst == nil {
		return Built{}, noGame
	}
	name, err := m.ModuleName()
	if err != nil {
		return Built{}, err
	}
	output, err := s.folders.Allow(filepath.Join(filepath.Dir(m.Path), name+".mod"), ".mod")
	if err != nil {
		return Built{}, err
	}
	result, findings, err := build.Build(ctx, build.Options{
		Map: m, Kits: library.kits, Game: inst, Output: output, Progress: progress,
		Install: request.Install, Force: request.Force, Slim: request.Slim, Compress: request.Compress,
	})
	built := Built{Result: result, Findings: withError(findings, err)}
	if result != nil {
		built.Steps = result.Instructions()
	}
	return built, ctx.Err()
}

func withError(findings diag.List, err error) diag.List {
	if err != nil {
		findings.Add(diag.From(err).WithSeverity(diag.Error))
	}
	return findings.Sorted()
}

// An ExportRequest names the file to export the map to. Its extension says as what.
type ExportRequest struct {
	SaveRequest
	Slim     bool `json:"slim"`
	Compress bool `json:"compress"`
}

// Export writes the map as a model, a picture or an installer's package. It has
// failed if the findings hold an error.
func (s *Session) Export(ctx context.Context, request ExportRequest, progress diag.Progress) (diag.List, error) {
	path, err := s.folders.Allow(request.Path, exportExtensions...)
	if err == nil && !request.Overwrite {
		err = document.Vacant(path)
	}
	if err != nil {
		return nil, err
	}
	m, library := s.forOutput()
	inst, err := s.Game()
	if err != nil {
		return nil, err
	}
	options := export.Options{Game: inst, Slim: request.Slim, Compress: request.Compress, Progress: progress}
	return withError(export.Save(ctx, path, export.Map(m, library.kits), options)), ctx.Err()
}
