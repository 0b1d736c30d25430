package session

import (
	"context"

	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
)

// A FitsRequest asks what can stand at an open doorway.
type FitsRequest struct {
	At
	Doorway edit.DoorwayRef `json:"doorway"`
}

// A Fit is a component with the ways in which it can stand there, best first.
type Fit struct {
	edit.ComponentRef
	Ways []Way `json:"ways"`
}

// A Way is one placement of a fit.
type Way struct {
	Placement edit.Placement `json:"placement"`
	// Closes counts the other open doorways that it joins.
	Closes int `json:"closes"`
	// Mismatch says how the two doorways differ, if they do.
	Mismatch string `json:"mismatch"`
}

// Fits returns the components that can stand at a doorway, best first.
func (s *Session) Fits(ctx context.Context, request FitsRequest) ([]Fit, error) {
	state, err := s.StateAt(request.At)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	last := s.lastFits
	s.mu.Unlock()
	if last.request == request {
		return last.fits, nil
	}
	doorway, err := request.Doorway.In(state.Layout)
	if err != nil {
		return nil, err
	}
	found, err := generate.Fits(ctx, state.Layout, doorway)
	if err != nil {
		return nil, err
	}
	fits := make([]Fit, len(found))
	for i, fit := range found {
		fits[i].ComponentRef = edit.RefTo(fit.Component)
		for _, way := range fit.Ways {
			view := Way{Placement: edit.Placement(way.Placement), Closes: len(way.Closes)}
			if way.Match != generate.Exact {
				view.Mismatch = way.Match.String()
			}
			fits[i].Ways = append(fits[i].Ways, view)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastFits = fitsAnswer{request, fits}
	return fits, nil
}

// A fitsAnswer is kept, since the palette asks next for what FirstFit has found.
type fitsAnswer struct {
	request FitsRequest
	fits    []Fit
}

// A FirstFitRequest lists open doorways, the most wanted first.
type FirstFitRequest struct {
	At
	Doorways []edit.DoorwayRef `json:"doorways"`
}

// FirstFit returns the first of the doorways at which some room fits, or nil.
func (s *Session) FirstFit(ctx context.Context, request FirstFitRequest) (*edit.DoorwayRef, error) {
	for _, doorway := range request.Doorways {
		if fits, err := s.Fits(ctx, FitsRequest{request.At, doorway}); err != nil || len(fits) > 0 {
			return &doorway, err
		}
	}
	return nil, nil
}
