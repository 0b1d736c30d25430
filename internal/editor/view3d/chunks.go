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

const (
	// mostChunks is how many shapes, buffers or textures one request may ask for.
	mostChunks = 256
	// fullAnswer is in bytes. What comes after so many is left for the page to ask for again.
	fullAnswer = 4 << 20
)

// A ShapeHeader is the materials with which some buffers are drawn.
type ShapeHeader struct {
	ID      string       `json:"id"`
	Buffers string       `json:"buffers"`
	Parts   []partHeader `json:"parts"`
}

// A BuffersHeader describes the buffers that follow it; see [geometry.buffers].
type BuffersHeader struct {
	ID       string `json:"id"`
	Vertices int    `json:"vertices"`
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

func (s *Server) shapes(_ context.Context, ids []string) (shapes []*ShapeHeader, _ error) {
	models, err := known(s, ids, func(a *assets) map[string]*model { return a.models })
	for _, m := range models {
		shapes = append(shapes, &m.asset.ShapeHeader)
	}
	return shapes, err
}

func (s *Server) buffers(ctx context.Context, ids []string) ([][]byte, error) {
	all, err := known(s, ids, func(a *assets) map[string]*geometry { return a.buffers })
	if err != nil {
		return nil, err
	}
	return chunks(ctx, all, func(f found[geometry]) (int, packer) {
		vertices, bytes := f.asset.size()
		return bytes, func() (any, []byte) { return BuffersHeader{f.asset.id, vertices}, f.asset.buffers() }
	})
}

func (s *Server) textures(ctx context.Context, ids []string) ([][]byte, error) {
	all, err := known(s, ids, func(a *assets) map[string]*textureAsset { return a.textures })
	if err != nil {
		return nil, err
	}
	return chunks(ctx, all, func(f found[textureAsset]) (int, packer) {
		p, side := f.asset, f.among.side
		return 4 * min(p.pixels, side*side), func() (any, []byte) {
			look, err := p.texture.Look(side)
			if err != nil {
				return TextureHeader{ID: p.id, Fault: new(scene.LeftOut.Wrap(p.texture.Image.String(), err))}, nil
			}
			return TextureHeader{p.id, look.Image.Width, look.Image.Height, look.Blend, nil}, look.Image.Pix
		}
	})
}

type found[T any] struct {
	asset *T
	among *assets
}

// known returns those of some assets that a kept world has.
func known[T any](s *Server, ids []string, kind func(*assets) map[string]*T) (all []found[T], _ error) {
	if len(ids) > mostChunks {
		return nil, rpc.BadRequest.New("", "%d things were asked for at once, and %d is the most", len(ids), mostChunks)
	}
	worlds := s.kept()
	for _, id := range ids {
		if i := slices.IndexFunc(worlds, func(w *world) bool { return kind(w.assets)[id] != nil }); i >= 0 {
			all = append(all, found[T]{kind(worlds[i].assets)[id], worlds[i].assets})
		}
	}
	return all, nil
}

type packer func() (head any, body []byte)

// chunks answers with a chunk for each asset until the answer is full: the lengths
// of a head and a body as 32-bit numbers, the head as JSON, and the body.
func chunks[T any](ctx context.Context, all []T, measure func(T) (bytes int, _ packer)) ([][]byte, error) {
	var packers []packer
	for total := 0; len(packers) < len(all) && total < fullAnswer; {
		bytes, pack := measure(all[len(packers)])
		packers, total = append(packers, pack), total+bytes
	}
	chunks, err := parallel.Map(ctx, packers, func(pack packer) ([][]byte, error) {
		head, body := pack()
		text, err := json.Marshal(head)
		lengths := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))
		return [][]byte{append(binary.LittleEndian.AppendUint32(lengths, uint32(len(body))), text...), body}, err
	})
	return slices.Concat(chunks...), err
}
