package gltf

import "github.com/go-gl/mathgl/mgl64"

// This file has the part of the glTF 2.0 schema that is read.

type document struct {
	Asset struct {
		Version string `json:"version"`
	} `json:"asset"`
	Required []string `json:"extensionsRequired"`
	Scene    int      `json:"scene"`
	Scenes   []struct {
		Nodes []int `json:"nodes"`
	} `json:"scenes"`
	Nodes  []node `json:"nodes"`
	Meshes []struct {
		Primitives []primitive `json:"primitives"`
	} `json:"meshes"`
	Materials []material `json:"materials"`
	Textures  []struct {
		Source *int `json:"source"`
	} `json:"textures"`
	Images []struct {
		Name string `json:"name"`
		URI  string `json:"uri"`
		View *int   `json:"bufferView"`
	} `json:"images"`
	Accessors []accessor `json:"accessors"`
	Views     []view     `json:"bufferViews"`
	Buffers   []struct {
		URI string `json:"uri"`
	} `json:"buffers"`
	Extensions struct {
		Punctual struct {
			Lights []light `json:"lights"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions"`
}

type node struct {
	Name        string      `json:"name"`
	Mesh        *int        `json:"mesh"`
	Children    []int       `json:"children"`
	Matrix      *mgl64.Mat4 `json:"matrix"`
	Translation [3]float64  `json:"translation"`
	Rotation    *[4]float64 `json:"rotation"`
	Scale       *[3]float64 `json:"scale"`
	Extensions  struct {
		Punctual *struct {
			Light int `json:"light"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions"`
}

type light struct {
	Type  string      `json:"type"`
	Color *[3]float64 `json:"color"`
	Range float64     `json:"range"`
}

type primitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    *int           `json:"indices"`
	Material   *int           `json:"material"`
	Mode       *int           `json:"mode"`
}

type material struct {
	Name    string `json:"name"`
	Surface struct {
		Color   *[4]float64 `json:"baseColorFactor"`
		Texture *textureUse `json:"baseColorTexture"`
	} `json:"pbrMetallicRoughness"`
	Occlusion       *textureUse `json:"occlusionTexture"`
	EmissiveTexture *textureUse `json:"emissiveTexture"`
	Emissive        [3]float64  `json:"emissiveFactor"`
	AlphaMode       string      `json:"alphaMode"`
	DoubleSided     bool        `json:"doubleSided"`
}

type textureUse struct {
	Index      int `json:"index"`
	UVSet      int `json:"texCoord"`
	Extensions struct {
		Transform struct {
			Offset   [2]float64  `json:"offset"`
			Rotation float64     `json:"rotation"`
			Scale    *[2]float64 `json:"scale"`
			UVSet    *int        `json:"texCoord"`
		} `json:"KHR_texture_transform"`
	} `json:"extensions"`
}

// A stretch is where in a buffer view some numbers start.
type stretch struct {
	View          *int `json:"bufferView"`
	Offset        int  `json:"byteOffset"`
	ComponentType int  `json:"componentType"`
}

type accessor struct {
	stretch
	Normalized bool   `json:"normalized"`
	Count      int    `json:"count"`
	Type       string `json:"type"`
	Sparse     *struct {
		Count   int     `json:"count"`
		Indices stretch `json:"indices"`
		Values  stretch `json:"values"`
	} `json:"sparse"`
}

type view struct {
	Buffer int `json:"buffer"`
	Offset int `json:"byteOffset"`
	Length int `json:"byteLength"`
	Stride int `json:"byteStride"`
}

// Numbers that glTF takes from OpenGL.
const (
	glTriangles, glStrip, glFan = 4, 5, 6

	glByte, glUnsignedByte, glShort, glUnsignedShort, glUnsignedInt, glFloat = 5120, 5121, 5122, 5123, 5125, 5126
)

// or returns the value of an optional key.
func or[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}
