// Package check tells what is wrong with a kit, a map or a module, before the
// game has to.
//
// A finding is an error only if the game would fail to load the module, or a
// player could not walk where it says. What merely shows is a warning, and what
// cannot be judged is a note. The error result of each function is only ctx's.
package check

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/kit"
)

// Mounted is a module in its game.
type Mounted = rules.Mounted

// Opened returns a module that is on disk, as its game sees it.
func Opened(m *game.Module) Mounted {
	return Mounted{Name: m.Name, Own: m.Own(), Files: m.Files, Installation: m.Installation, Source: m}
}

// Module checks any module, whoever built it.
func Module(ctx context.Context, mounted Mounted, progress diag.Progress) (diag.List, error) {
	return rules.Module(ctx, mounted, nil, progress)
}

// Layout checks how a map's rooms stand to each other: which overlap, nearly meet
// or are not joined. It is quick enough to run after every edit.
func Layout(ctx context.Context, layout *indoor.Layout) (diag.List, error) {
	return rules.Layout(ctx, layout)
}

// Kit checks a kit. inst supplies the textures that the kit leaves to the game,
// and may be nil. A flaw that a build mends or the game bears is a warning.
func Kit(ctx context.Context, k *kit.Kit, inst *game.Installation) (diag.List, error) {
	return rules.Kit(ctx, k, inst)
}
