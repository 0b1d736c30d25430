// Package demo generates a tiny, original game in the real file formats: an
// outpost of thirteen rooms with textures, baked light, doors and a sky. It is
// what a newcomer tries first, and what most tests stand on.
//
// The same bytes come out on every system. The package imports neither extract
// nor build, so that the tests of any package above area and floor can use it.
package demo

import (
	"context"
	"os"
	"path/filepath"

	"github.com/kotorkit/kotorkit/internal/demo/paint"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Game is a generated game in memory. It can be written any number of times.
type Game struct {
	files    []file
	override int // how many loose files it has
}

// New generates the demo game in the form of K1 or of K2.
func New(ctx context.Context, game res.Game) (*Game, error) {
	c, err := generate(ctx, game)
	if err != nil {
		return nil, err
	}
	return &Game{files: c.files()}, nil
}

func generate(ctx context.Context, game res.Game) (*contents, error) {
	c := &contents{game: game, archives: map[string][]res.Entry{}}
	var first, second []func() error
	for _, p := range plans() {
		m := c.newModule(&p)
		for row := range p.rooms {
			first = append(first, func() (err error) {
				m.walkmeshes[row], err = c.addRoom(ctx, &p, row)
				return err
			})
		}
		second = append(second, m.finish)
	}
	for _, texture := range paint.All() {
		second = append(second, func() error {
			data, err := texture.TPC()
			c.add(texturePack, texture.Name, res.TPC, data)
			return err
		})
	}
	for _, steps := range [][]func() error{append(first, c.addStock, c.addCreatures), second} {
		if err := parallel.For(ctx, len(steps), func(i int) error { return steps[i]() }); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Write writes the game into dir. It replaces archives of the same names, each
// one whole or not at all, and leaves all others alone.
func (g *Game) Write(ctx context.Context, dir string) error {
	if err := g.writeOverride(ctx, filepath.Join(dir, "Override")); err != nil {
		return err
	}
	for _, f := range g.files {
		path := filepath.Join(dir, filepath.FromSlash(f.path))
		if err := safefile.Write(ctx, path, func(w *os.File) error { return f.write(w) }); err != nil {
			return err
		}
	}
	return nil
}
