package session

import (
	"context"
	"path/filepath"
	"strconv"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

var moduleExtensions = []string{".mod", ".rim", ".erf", ".hak"}

// ModuleList is the chosen game with its modules.
type ModuleList struct {
	Game    res.Game          `json:"game"`
	Modules []game.ModuleInfo `json:"modules"`
	// Found are the installations on this computer.
	Found []game.Location `json:"found"`
}

// Modules lists the game's modules by title. Without a game there are none.
func (s *Session) Modules(ctx context.Context, _ rpc.None) (ModuleList, error) {
	list := ModuleList{Found: game.Find()}
	inst, err := s.Game()
	if inst == nil {
		return list, err
	}
	list.Game = inst.Game
	// A module that cannot be read is listed all the same, and says why when it is used.
	list.Modules, _, err = inst.Modules(ctx)
	return list, err
}

// A ModuleRequest names a module of the game, or a file in a chosen folder.
type ModuleRequest struct {
	Module string `json:"module"`
	Path   string `json:"path"`
	// Force replaces the kit that was made of it before.
	Force bool `json:"force"`
	// Mode says what a map has of the module.
	Mode extract.Mode `json:"mode"`
	// Discard is as in [OpenRequest].
	Discard bool `json:"discard"`
}

func (s *Session) module(request ModuleRequest) (*game.Module, error) {
	inst, err := s.Game()
	if err != nil {
		return nil, err
	}
	if request.Path != "" {
		path, err := s.folders.Allow(request.Path, moduleExtensions...)
		if err != nil {
			return nil, err
		}
		return game.OpenModule(inst, path)
	}
	if inst == nil {
		return nil, noGame
	}
	return inst.Module(request.Module)
}

var noGame = game.NotAGame.New("", "no game is chosen").WithRemedy("Choose the game's folder under File, Game and folders.")

// Extracted tells of a new kit.
type Extracted struct {
	Kit      *extract.Summary `json:"kit"`
	Findings diag.List        `json:"findings"`
}

// Extract makes a kit of a module.
func (s *Session) Extract(ctx context.Context, request ModuleRequest, progress diag.Progress) (Extracted, error) {
	module, err := s.module(request)
	if err != nil {
		return Extracted{}, err
	}
	summary, findings, err := extract.Save(ctx, module, s.newKitsFolder(), extract.Options{Force: request.Force, Progress: progress})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	return Extracted{summary, findings.Sorted()}, err
}

// Import opens a module as a new map, and makes the kit that it needs.
func (s *Session) Import(ctx context.Context, request ModuleRequest, progress diag.Progress) (Extracted, error) {
	module, err := s.module(request)
	if err != nil {
		return Extracted{}, err
	}
	imported, findings, err := extract.Import(ctx, module, s.newKitsFolder(), extract.Options{Mode: request.Mode, Force: request.Force, Progress: progress})
	if err != nil {
		return Extracted{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.mayLeave(request.Discard); err != nil {
		s.refresh()
		return Extracted{}, err
	}
	doc, more, err := s.importedDocument(ctx, imported, module)
	if err == nil {
		s.adopt(doc, false)
	}
	return Extracted{imported.Kit, append(findings, more...).Sorted()}, err
}

// importedDocument saves a map that comes with a project.
func (s *Session) importedDocument(ctx context.Context, imported *extract.Imported, module *game.Module) (*document.Document, diag.List, error) {
	m := imported.Map
	isRecovered := imported.Kit == nil
	if !isRecovered && m.Settings.Extends == nil && len(imported.Files) == 0 {
		m.NewIdentity()
		doc, err := document.Unsaved(s.drafts, m)
		return doc, nil, err
	}
	stem := filepath.Join(s.folders.Maps(), indoor.PlainID(m.ID, edit.UsualID))
	path := stem + mapExt
	for n := 2; disk.Exists(path); n++ {
		path = stem + "_" + strconv.Itoa(n) + mapExt
	}
	var findings diag.List
	var err error
	if isRecovered {
		_, findings, err = modfile.Recover(ctx, m, module, path)
	} else {
		_, findings, err = modfile.Start(ctx, m, path, module, imported.Files)
	}
	if err != nil {
		return nil, findings, err
	}
	doc, err := document.Open(s.drafts, path)
	return doc, findings, err
}

func (s *Session) demoFolder() string { return filepath.Join(s.folders.Home(), "demo") }

// Demo writes the demo game with its kit, and returns the path of its map. It
// stands in for a game only while there is no real one.
func (s *Session) Demo(ctx context.Context, _ rpc.None, progress diag.Progress) (string, error) {
	made, _, err := tour.Prepare(ctx, s.demoFolder(), progress)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	if s.gameDir == "" {
		s.gameDir = made.Game
	}
	s.mu.Unlock()
	_, err = s.changeKitFolders(ctx, func(dirs []string) []string { return append(without(dirs, made.Kits), made.Kits) })
	return made.Map, err
}
