package export

import (
	"bufio"
	"encoding/json"
	"io"
	"math"

	"github.com/kotorkit/kotorkit/internal/binio"
)

// This file has the part of glTF 2.0 that an export needs, and its binary container.

type gltfDocument struct {
	Asset       gltfAsset      `json:"asset"`
	Scene       int            `json:"scene"`
	Scenes      []gltfScene    `json:"scenes"`
	Nodes       []gltfNode     `json:"nodes"`
	Meshes      []gltfMesh     `json:"meshes"`
	Materials   []gltfMaterial `json:"materials"`
	Textures    []gltfTexture  `json:"textures,omitempty"`
	Images      []gltfImage    `json:"images,omitempty"`
	Accessors   []gltfAccessor `json:"accessors"`
	BufferViews []gltfView     `json:"bufferViews"`
	Buffers     [1]gltfBuffer  `json:"buffers"`

	blocks [][]byte // the content of each view
}

type gltfAsset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type gltfScene struct {
	Name  string `json:"name"`
	Nodes []int  `json:"nodes"`
}

type gltfNode struct {
	Name        string     `json:"name"`
	Mesh        *int       `json:"mesh,omitempty"`
	Children    []int      `json:"children,omitempty"`
	Translation [3]float32 `json:"translation,omitzero"`
	Rotation    [4]float32 `json:"rotation,omitzero"`
	Scale       [3]float32 `json:"scale,omitzero"`
}

type gltfMesh struct {
	Name       string          `json:"name"`
	Primitives []gltfPrimitive `json:"primitives"`
}

type gltfPrimitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    int            `json:"indices"`
	Material   int            `json:"material"`
}

// A gltfMaterial is comparable, so that equal ones can be shared.
type gltfMaterial struct {
	Name            string     `json:"name"`
	Surface         gltfPBR    `json:"pbrMetallicRoughness"`
	Occlusion       gltfUse    `json:"occlusionTexture,omitzero"`
	EmissiveTexture gltfUse    `json:"emissiveTexture,omitzero"`
	Emissive        [3]float32 `json:"emissiveFactor,omitzero"`
	AlphaMode       string     `json:"alphaMode,omitempty"`
}

type gltfPBR struct {
	Colour   [4]float32 `json:"baseColorFactor"`
	Texture  gltfUse    `json:"baseColorTexture,omitzero"`
	Metallic float32    `json:"metallicFactor"`
}

// A gltfUse is a texture in a material. The zero value is none.
type gltfUse struct {
	Index int `json:"index"`
	UVSet int `json:"texCoord,omitzero"`

	given bool
}

type gltfTexture struct {
	Source int `json:"source"`
}

type gltfImage struct {
	Name     string `json:"name"`
	View     int    `json:"bufferView"`
	MimeType string `json:"mimeType"`
}

type gltfAccessor struct {
	View          int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}

type gltfView struct {
	Buffer int `json:"buffer"`
	Offset int `json:"byteOffset"`
	Length int `json:"byteLength"`
	Target int `json:"target,omitzero"`
}

type gltfBuffer struct {
	Length int `json:"byteLength"`
}

// Numbers that glTF takes from OpenGL.
const (
	glUnsignedShort = 5123
	glUnsignedInt   = 5125
	glFloat         = 5126
	glVertices      = 34962
	glIndices       = 34963
)

// add appends an item to one of the document's lists, and returns its index.
func add[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func padding(length int) int { return -length & 3 }

func (d *gltfDocument) addView(content []byte, target int) int {
	view := gltfView{Offset: d.Buffers[0].Length, Length: len(content), Target: target}
	d.Buffers[0].Length += len(content) + padding(len(content))
	d.blocks = append(d.blocks, content)
	return add(&d.BufferViews, view)
}

func (d *gltfDocument) addImage(name string, png []byte) gltfUse {
	image := add(&d.Images, gltfImage{name, d.addView(png, 0), "image/png"})
	return gltfUse{Index: add(&d.Textures, gltfTexture{image}), given: true}
}

func (d *gltfDocument) writeGLB(w io.Writer) error {
	text, err := json.Marshal(d)
	if err != nil {
		return err
	}
	text = append(text, "   "[:padding(len(text))]...)
	const headers = 12 + 8 + 8
	size := int64(headers+len(text)) + int64(d.Buffers[0].Length)
	if size > math.MaxUint32 {
		return tooLarge.New(d.Scenes[0].Name, "it would take %d MB, and a .glb holds at most 4,096", size>>20)
	}
	var start binio.Writer
	start.Text("glTF")
	start.Int(2)
	start.U32(uint32(size))
	start.Int(len(text))
	start.Text("JSON")
	start.Bytes(text)
	start.Int(d.Buffers[0].Length)
	start.Text("BIN\x00")

	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.Write(start)
	for _, block := range d.blocks {
		_, _ = out.Write(block)
		_, _ = out.WriteString("\x00\x00\x00"[:padding(len(block))])
	}
	return out.Flush()
}
