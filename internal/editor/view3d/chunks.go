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

// mostChunks is how many shapes or textures one request may ask for.
const mostChunks = 64

// A ShapeHeader describes the buffers that follow it; see [geometry.buffers].
type ShapeHeader struct {
	ID       string       `json:"id"`
	Vertices int          `json:"vertices"`
	Parts    []partHeader `json:"parts"`
}

type partHeader struct {
	Indices int `json:"indices"`
	// Texture and Lightmap are ids of textures, or empty.
	Texture  string `json:"texture"`
	Lightmap string `json:"lightmap"`
	// Colour stands in for the texture.
	Colour geom.Vec3 `json:"colour"`
	Glow   geom.Vec3 `json:"glow"`
	Alpha  float64   `json:"alpha"`
	Leaf   bool      `json:"leaf"`
	Middle geom.Vec3 `json:"middle"`
}

// A TextureHeader describes the pixels that follow it: blue, green, red and
// alpha, from the bottom row up. A texture that cannot be read has a fault instead.
type TextureHeader struct {
	ID     string        `json:"id"`
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Blend  texture.Blend `json:"blend"`
	Fault  *diag.Finding `json:"fault,omitzero"`
}

func (s *Server) shapes(ctx context.Context, ids []string) ([][]byte, error) {
	return s.chunks(ctx, ids, func(a *assets, id string) (any, []byte) {
		m := a.models[id]
		if m == nil {
			return nil, nil
		}
		buffers, vertices := m.geometry.buffers()
		head := ShapeHeader{ID: id, Vertices: vertices}
		for _, p := range m.geometry.parts {
			head.Parts = append(head.Parts, partHeader{
				Indices: p.indexCount(), Texture: m.textures[p.Texture].name(), Lightmap: m.textures[p.Lightmap].name(),
				Colour: p.Diffuse, Glow: p.Glow, Alpha: p.Alpha, Leaf: p.leaf, Middle: rounded(p.box().Center()),
			})
		}
		return head, buffers
	})
}

func (s *Server) textures(ctx context.Context, ids []string) ([][]byte, error) {
	return s.chunks(ctx, ids, func(a *assets, id string) (any, []byte) {
		p := a.textures[id]
		if p == nil {
			return nil, nil
		}
		look, err := p.texture.Look(a.side)
		if err != nil {
			return TextureHeader{ID: id, Fault: new(scene.LeftOut.Wrap(p.texture.Image.String(), err))}, nil
		}
		return TextureHeader{id, look.Image.Width, look.Image.Height, look.Blend, nil}, look.Image.Pix
	})
}

// chunks answers with a chunk for each id that a kept world knows: the lengths
// of a head and a body as 32-bit numbers, the head as JSON, and the body.
func (s *Server) chunks(ctx context.Context, ids []string, pack func(*assets, string) (head any, body []byte)) ([][]byte, error) {
	if len(ids) > mostChunks {
		return nil, rpc.BadRequest.New("", "%d things were asked for at once, and %d is the most", len(ids), mostChunks)
	}
	worlds := s.kept()
	chunks, err := parallel.Map(ctx, ids, func(id string) ([][]byte, error) {
		for _, w := range worlds {
			if head, body := pack(w.assets, id); head != nil {
				text, err := json.Marshal(head)
				lengths := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))
				return [][]byte{binary.LittleEndian.AppendUint32(lengths, uint32(len(body))), text, body}, err
			}
		}
		return nil, nil
	})
	return slices.Concat(chunks...), err
}
