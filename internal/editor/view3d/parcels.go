package view3d

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// mostParcels is how many shapes or pictures one request may ask for.
const mostParcels = 64

// A shapeHead describes the buffers that follow it; see [geometry.buffers].
type shapeHead struct {
	ID       string     `json:"id"`
	Vertices int        `json:"vertices"`
	Parts    []partHead `json:"parts"`
}

type partHead struct {
	Indices int `json:"indices"`
	// Texture and Lightmap are ids of pictures, or empty.
	Texture  string `json:"texture"`
	Lightmap string `json:"lightmap"`
	// Colour stands in for the texture.
	Colour geom.Vec3 `json:"colour"`
	Glow   geom.Vec3 `json:"glow"`
	Alpha  float64   `json:"alpha"`
	Leaf   bool      `json:"leaf"`
	Middle geom.Vec3 `json:"middle"`
}

// A pictureHead describes the pixels that follow it: blue, green, red and
// alpha, from the bottom row up. A picture that cannot be read has a fault instead.
type pictureHead struct {
	ID     string        `json:"id"`
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Blend  texture.Blend `json:"blend"`
	Fault  *diag.Finding `json:"fault,omitzero"`
}

func (s *Server) shapes(ctx context.Context, ids []string) ([][]byte, error) {
	return s.parcels(ctx, ids, func(a *assets, id string) (any, []byte) {
		m := a.models[id]
		if m == nil {
			return nil, nil
		}
		buffers, vertices := m.geometry.buffers()
		head := shapeHead{ID: id, Vertices: vertices}
		for _, p := range m.geometry.parts {
			head.Parts = append(head.Parts, partHead{
				Indices: p.indexCount(), Texture: m.pictures[p.Texture].name(), Lightmap: m.pictures[p.Lightmap].name(),
				Colour: p.Diffuse, Glow: p.Glow, Alpha: p.Alpha, Leaf: p.leaf, Middle: rounded(p.box().Center()),
			})
		}
		return head, buffers
	})
}

func (s *Server) pictures(ctx context.Context, ids []string) ([][]byte, error) {
	return s.parcels(ctx, ids, func(a *assets, id string) (any, []byte) {
		p := a.pictures[id]
		if p == nil {
			return nil, nil
		}
		look, err := p.texture.Look(a.side)
		if err != nil {
			return pictureHead{ID: id, Fault: new(scene.LeftOut.Wrap(p.texture.Image.String(), err))}, nil
		}
		return pictureHead{id, look.Image.Width, look.Image.Height, look.Blend, nil}, look.Image.Pix
	})
}

// parcels answers with a parcel for each id that a kept world knows: the lengths
// of a head and a body as 32-bit numbers, the head as JSON, and the body.
func (s *Server) parcels(ctx context.Context, ids []string, pack func(*assets, string) (head any, body []byte)) ([][]byte, error) {
	if len(ids) > mostParcels {
		return nil, rpc.BadRequest.New("", "%d things were asked for at once, and %d is the most", len(ids), mostParcels)
	}
	worlds := s.kept()
	parcels, err := parallel.Map(ctx, ids, func(id string) ([][]byte, error) {
		for _, w := range worlds {
			if head, body := pack(w.assets, id); head != nil {
				text, err := json.Marshal(head)
				lengths := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))
				return [][]byte{binary.LittleEndian.AppendUint32(lengths, uint32(len(body))), text, body}, err
			}
		}
		return nil, nil
	})
	return slices.Concat(parcels...), err
}
