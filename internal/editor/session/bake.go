package session

import (
	"cmp"
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/lighting"
)

// A BakeRequest asks for good quality, or for the best.
type BakeRequest struct {
	Best bool `json:"best"`
}

// Baked tells how a bake went.
type Baked struct {
	lighting.Report
	Findings diag.List `json:"findings"`
}

// Bake stores the map's lightmaps in its project.
func (s *Session) Bake(ctx context.Context, request BakeRequest, progress diag.Progress) (baked Baked, _ error) {
	m, kits, end := s.beginOutput()
	defer end()
	layout, findings, err := indoor.Resolve(ctx, m, kits)
	if err = cmp.Or(err, findings.Err()); err != nil {
		return baked, err
	}
	inst, err := s.Game()
	if err != nil {
		return baked, err
	}
	l, findings, err := arrange.Level(ctx, layout, arrange.TargetOf(m, inst)) // its warnings are among the problems
	if err = cmp.Or(err, findings.Err()); err != nil {
		return baked, err
	}
	quality := lighting.Good
	if request.Best {
		quality = lighting.Best
	}
	baked.Report, baked.Findings, err = lighting.Bake(ctx, l, lighting.StoreOf(m.ProjectDir()), quality, progress)
	return baked, err
}

// ProjectDir returns the folder of the open map's project, which need not exist.
func (s *Session) ProjectDir() string { return s.currentMap().ProjectDir() }
