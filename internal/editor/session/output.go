package session

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/memo"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/kit"
)

var exportExtensions = []string{".glb", ".png", ".zip"}

// mapOnDisk returns the open map with the path from which its project and its
// module are found. One that was never saved counts as lying in the usual folder,
// under a name that no other has. s.mu is held.
func (s *Session) mapOnDisk() *indoor.Map {
	m := s.doc.Map()
	if m.Path == "" {
		m.Path = filepath.Join(s.mapFolder(), "untitled-"+text.Hash(m.Settings.Identity, 6)+mapExt)
	}
	return m
}

// currentMap is mapOnDisk for a caller that does not hold s.mu.
func (s *Session) currentMap() *indoor.Map {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mapOnDisk()
}

// beginOutput returns the open map with its kits as they are on disk now, for a
// job that changes its files. Problems are not sought until the job calls end.
func (s *Session) beginOutput() (m *indoor.Map, kits *kit.Library, end func()) {
	s.mu.Lock()
	s.refresh()
	s.stopCheck()
	m, kits = s.mapOnDisk(), s.library.kits
	s.mu.Unlock()
	s.files.Lock()
	return m, kits, func() {
		s.files.Unlock()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.check()
	}
}

// A BuildRequest is the choices of [build.Options] that the page offers.
type BuildRequest struct {
	Install  bool `json:"install"`
	Force    bool `json:"force"`
	Slim     bool `json:"slim"`
	Compress bool `json:"compress"`
	// Prefer is one of the places that the last build gave as [Built.Conflicting].
	Prefer string `json:"prefer"`
}

// Built tells how a build went. One that failed has no result, and errors among
// its findings.
type Built struct {
	Result   *build.Result `json:"result"`
	Steps    []string      `json:"steps"`
	Findings diag.List     `json:"findings"`
	// Conflicting are the places whose edits differ, if that has stopped the build.
	Conflicting []string `json:"conflicting"`
}

// Build writes the map's module beside the map, and may install it in the game.
func (s *Session) Build(ctx context.Context, request BuildRequest, progress diag.Progress) (Built, error) {
	m, kits, end := s.beginOutput()
	defer end()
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
	if request.Prefer != "" && !slices.Contains(s.conflicting, request.Prefer) {
		return Built{}, rpc.BadRequest.New(request.Prefer, "no build has named this as a place to prefer")
	}
	result, findings, err := build.Build(memo.WithTable(ctx, s.State().kept), build.Options{
		Map: m, Kits: kits, Game: inst, Output: output, Progress: progress,
		Install: request.Install, Force: request.Force, Slim: request.Slim && canSlim(m, inst), Compress: request.Compress, Prefer: request.Prefer,
	})
	built := Built{Result: result, Findings: withError(findings, err)}
	for _, f := range built.Findings {
		if places, ok := errors.AsType[modfile.ConflictError](f); ok && built.Conflicting == nil {
			built.Conflicting = places[:]
		}
	}
	s.conflicting = built.Conflicting
	if result != nil {
		built.Steps = result.Instructions()
		if layout, _, err := indoor.Resolve(ctx, m, kits); err == nil {
			built.Findings = append(built.Findings, checkWaysBackInstalled(ctx, layout, inst)...).Sorted()
		}
	}
	return built, ctx.Err()
}

func canSlim(m *indoor.Map, inst *game.Installation) bool {
	return build.Options{Map: m, Game: inst}.HasTargetGame()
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
	m, kits, end := s.beginOutput()
	defer end()
	inst, err := s.Game()
	if err != nil {
		return nil, err
	}
	options := export.Options{Game: inst, Slim: request.Slim && canSlim(m, inst), Compress: request.Compress, Progress: progress}
	return withError(export.Save(memo.WithTable(ctx, s.State().kept), path, export.Map(m, kits), options)), ctx.Err()
}
