// Package view3d serves the editor's 3D view. It shows the level that a build
// makes of a map, and walks that level's floor, so no rule is repeated in the page.
//
// A [Scene] holds only placements. Shapes, their buffers and textures go by a hash
// of their content, and the page fetches those that it lacks.
package view3d

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/lighting"
)

// A Source has what the view shows.
type Source interface {
	// Level returns the level of the map at a revision, or that of a proposal for
	// it if proposal is not 0.
	Level(ctx context.Context, revision, proposal int) (*level.Level, error)
	// ProjectDir returns the folder of the map's project.
	ProjectDir() string
	// Game returns the game, or nil if there is none.
	Game() (*game.Installation, error)
}

// keptWorlds covers the map, a proposal, and requests that an edit overtakes.
const keptWorlds = 3

// A Server is safe for concurrent use.
type Server struct {
	source Source

	making sync.Mutex // held while a world is made, which must not hold up a walker
	last   int
	lit    lighting.Cache

	mu     sync.Mutex
	worlds []*world // the latest first
}

// New returns the server of a source's maps. It does nothing until it is asked.
func New(source Source) *Server { return &Server{source: source} }

// Endpoints returns the handlers by their names.
func (s *Server) Endpoints() map[string]rpc.Endpoint {
	return map[string]rpc.Endpoint{
		"scene":    rpc.Call(s.scene),
		"shapes":   rpc.Call(s.shapes),
		"buffers":  rpc.Bytes(s.buffers),
		"textures": rpc.Bytes(s.textures),
		"walkmesh": about(s, (*world).walkmesh),
		"paths":    about(s, (*world).paths),
		"sight":    about(s, (*world).sight),
		"pick":     about(s, (*world).pick),
		"stand":    about(s, (*world).stand),
		"step":     about(s, (*world).step),
	}
}

type sceneRequest struct {
	Revision int `json:"revision"`
	Proposal int `json:"proposal"`
	// Refine asks for one more step of baking, from the lamp that is Selected outwards.
	Refine   bool      `json:"refine"`
	Selected int       `json:"selected"`
	Lamp     *HeldLamp `json:"lamp"`
}

func (s *Server) scene(ctx context.Context, request sceneRequest) (*Scene, error) {
	s.making.Lock()
	defer s.making.Unlock()
	l, err := s.source.Level(ctx, request.Revision, request.Proposal)
	if err != nil {
		return nil, err
	}
	l, rough, err := s.light(ctx, l, request)
	if err != nil {
		return nil, err
	}
	kept := s.kept()
	if i := slices.IndexFunc(kept, func(w *world) bool {
		return w.level.Floor == l.Floor && slices.Equal(w.level.Rooms, l.Rooms) && maps.Equal(w.level.Lit, l.Lit) && w.view.Rough == rough
	}); i >= 0 {
		s.keep(kept[i])
		return &kept[i].view, nil
	}
	w, err := newWorld(ctx, l, s.source, kept)
	if err != nil {
		return nil, err
	}
	s.last++
	w.view.ID, w.view.Rough = s.last, rough
	s.keep(w)
	return &w.view, nil
}

func (s *Server) kept() []*world {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.worlds
}

// keep makes w the latest world.
func (s *Server) keep(w *world) {
	s.mu.Lock()
	defer s.mu.Unlock()
	worlds := []*world{w}
	for _, other := range s.worlds {
		if other != w && len(worlds) < keptWorlds {
			worlds = append(worlds, other)
		}
	}
	s.worlds = worlds
}

type question[In any] struct {
	Scene int `json:"scene"`
	Ask   In  `json:"ask"`
}

// about serves a question about one scene. The answer is null if that scene has
// gone, since the page is then about to hear of a newer one.
func about[In, Out any](s *Server, answer func(*world, context.Context, In) (*Out, error)) rpc.Endpoint {
	return rpc.Call(func(ctx context.Context, q question[In]) (*Out, error) {
		for _, w := range s.kept() {
			if w.view.ID == q.Scene {
				return answer(w, ctx, q.Ask)
			}
		}
		return nil, nil
	})
}
