package session

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/render"
	"github.com/kotorkit/kotorkit/kit"
)

// A library is the kits as they were read, with what tells whether they still are.
type library struct {
	kits     *kit.Library
	findings diag.List
	painter  *render.Painter
	dirs     []string
	gameDir  string
	stamp    uint64
	// gameStamp is set once a module serves as a kit. Such a kit reads the
	// game's archives by offset, and so lasts only as long as they do.
	gameStamp atomic.Uint64
}

func (l *library) isCurrent(dirs []string, gameDir string) bool {
	if l == nil || !slices.Equal(l.dirs, dirs) || l.stamp != stampOf(dirs...) {
		return false
	}
	used := l.gameStamp.Load()
	return gameDir == l.gameDir && (used == 0 || used == stampOf(gameDir))
}

// kitFolders returns the folders to look for kits in. s.mu is held.
func (s *Session) kitFolders() []string { return s.kitFoldersFor(s.doc.Path()) }

func (s *Session) kitFoldersFor(mapPath string) []string {
	named := s.options.Kits
	if len(named) == 0 {
		named = s.options.UsualKits(mapPath)
	}
	var dirs []string
	named = slices.Concat(named, s.addedKits)
	if dir := s.newKitsFolder(); disk.IsDir(dir) {
		named = append(named, dir)
	}
	for _, dir := range named {
		if full, err := filepath.Abs(dir); err == nil && !slices.Contains(dirs, full) {
			dirs = append(dirs, full)
		}
	}
	return dirs
}

// refreshLibrary reads the kits again if they are not as they were, and reports
// whether it did. s.mu is held.
func (s *Session) refreshLibrary() bool {
	dirs := s.kitFolders()
	if s.library.isCurrent(dirs, s.gameDir) {
		return false
	}
	l := &library{dirs: dirs, gameDir: s.gameDir, stamp: stampOf(dirs...)}
	l.kits, l.findings = kit.Open(s.life, dirs...)
	if l.gameDir != "" {
		l.kits.Modules = l.moduleKits()
	}
	l.painter = render.NewPainter(nil, textureSide)
	s.stopLibrary()
	ctx, stop := context.WithCancel(s.life)
	s.library, s.stopLibrary = l, stop
	s.shapes.reset()
	s.inBackground(func() {
		view := s.libraryView(ctx, l)
		s.mu.Lock()
		if ctx.Err() == nil {
			s.feed.publish(libraryTopic, view)
		}
		s.mu.Unlock()
		s.waitForPageLoad(ctx)
		l.prepareFits(ctx)
	})
	return true
}

// moduleKits finds the modules that a map names as kits: in the chosen game, and
// then in the others on this computer, since the map may be for one of those.
func (l *library) moduleKits() func(context.Context, string) (*kit.Kit, error) {
	chosen := extract.Modules(func() (*game.Installation, error) {
		l.gameStamp.CompareAndSwap(0, stampOf(l.gameDir))
		return game.Open(l.gameDir)
	})
	others := sync.OnceValue(func() (finders []func(context.Context, string) (*kit.Kit, error)) {
		for _, found := range game.Find() {
			finders = append(finders, extract.Modules(func() (*game.Installation, error) { return game.Open(found.Dir) }))
		}
		return finders
	})
	return func(ctx context.Context, module string) (*kit.Kit, error) {
		k, err := chosen(ctx, module)
		if game.UnknownModule.Matches(err) {
			for _, find := range others() {
				if k, err := find(ctx, module); err == nil {
					return k, nil
				}
			}
		}
		return k, err
	}
}

// prepareFits reads on one core what the first list of fitting rooms would
// otherwise have to wait for.
func (l *library) prepareFits(ctx context.Context) {
	components := 0
	for _, k := range l.kits.Kits() {
		if components += len(k.Components); components > generate.MaxLoadedModels {
			return
		}
		for _, c := range k.Components {
			if ctx.Err() != nil {
				return
			}
			if g, err := kitparts.Geometry(c); err == nil { // or else whoever needs it hears of the fault
				overlap.BodyOf(g)
			}
		}
	}
}

// inBackground starts work that Close waits for. s.mu is held.
func (s *Session) inBackground(work func()) {
	if s.life.Err() == nil {
		s.background.Go(work)
	}
}

// Refresh takes in what other programs have done to the kits. The page asks for
// it when a person comes back to it, and each job that writes does so first.
func (s *Session) Refresh(context.Context, rpc.None) (Edited, error) {
	s.mu.Lock()
	l, dirs, gameDir := s.library, s.kitFolders(), s.gameDir
	s.mu.Unlock()
	// A whole game's kits take a while to look through, and the person is already clicking.
	current := l.isCurrent(dirs, gameDir)
	s.mu.Lock()
	defer s.mu.Unlock()
	if current {
		s.publishWorkspace()
		s.check() // the game or the project may have changed
	} else {
		s.refresh()
	}
	return Edited{Document: s.sent}, nil
}

// refresh reads the kits again if need be, and tells the tabs. s.mu is held.
func (s *Session) refresh() {
	if s.refreshLibrary() {
		s.changed()
	}
	s.publishWorkspace()
}

// reloadKits is refresh after the editor itself has written to a kit, which a
// coarse file time could hide. s.mu is held.
func (s *Session) reloadKits() {
	s.library = nil
	s.refresh()
}

// newKitsFolder returns where extracted kits go: in a folder of kits, never
// inside one kit that was named by its JSON or its own folder.
func (s *Session) newKitsFolder() string {
	for _, dir := range s.options.Kits {
		if !strings.EqualFold(filepath.Ext(dir), ".json") && !disk.Exists(filepath.Clean(dir)+".json") {
			return dir
		}
	}
	return s.folders.Kits()
}
