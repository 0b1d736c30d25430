package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gltf"
)

// buffer has three vertices, each a position and then a UV.
var buffer, _ = binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, -1, 0, 1})

const triangle = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "top", "translation": [10, 3, 0], "children": [1]}, {"name": "floor", "mesh": 0, "scale": [-2, 1, 1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [4, 4]}}}}}],
"textures": [{"source": 0}], "images": [{"uri": "old%20tiles.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
	{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 60, "byteStride": 20}], "buffers": [{"uri": "room.bin"}]}`

func open(path string) ([]byte, error) {
	if content, ok := map[string][]byte{"room.bin": buffer, "old tiles.png": []byte("pixels")}[path]; ok {
		return content, nil
	}
	return nil, fs.ErrNotExist
}

func glb() []byte {
	file := []byte("glTF\x02\x00\x00\x00size")
	for _, chunk := range []string{"JSON" + strings.Replace(triangle, `"uri": "room.bin"`, "", 1), "BIN\x00" + string(buffer)} {
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...)
	}
	return file
}

func TestRead(t *testing.T) {
	embedded := strings.Replace(triangle, "room.bin", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(buffer), 1)
	pointed := strings.NewReplacer(`"count": 3`, `"count": 3.0`, `"byteLength": 60`, `"byteLength": 6e1`).Replace(triangle) // as the specification allows
	for _, file := range []string{triangle, "\ufeff" + embedded, pointed, string(glb())} {
		nodes, err := gltf.Read([]byte(file), open)
		if err != nil {
			t.Fatal(err)
		}
		part := nodes[1].Parts[0]
		// The mirror must not turn the face over.
		if got, want := part.Triangle(0), (geom.Triangle{{10, 0, 3}, {10, 1, 3}, {8, 0, 3}}); got != want || nodes[1].Parent != nodes[0] {
			t.Errorf("got %v, want %v", got, want)
		}
		if got := fmt.Sprintf("%v %v %s", part.Vertices[1].UV, part.Vertices[2].UV, *part.Material.Texture); got != "[4 1] [0 -3] {old tiles pixels}" {
			t.Errorf("got %s", got)
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	for _, c := range [][3]string{
		{`"count": 3, "type": "VEC3"`, `"count": 4, "type": "VEC3"`, "outside buffer view 0"},
		{`"count": 3, "type": "VEC3"`, `"count": 2000000000, "type": "VEC3"`, "too many vertices"},
		{`"byteLength": 60`, `"byteLength": 61`, "outside its buffer"},
		{`"children": [1]`, `"children": [0]`, "in the scene twice"},
		{`"mesh": 0`, `"mesh": 1`, "mesh 1 of 1"},
		{`[10, 3, 0]`, `[1e9, 3, 0]`, "from the origin"},
		{"room.bin", "lost.bin", `"lost.bin" cannot be read`},
		{`"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`, "without compression"},
		{triangle, string(glb()[:100]), "cut off"},
	} {
		if _, err := gltf.Read([]byte(strings.Replace(triangle, c[0], c[1], 1)), open); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(triangle))
	f.Add(glb())
	f.Fuzz(func(t *testing.T, data []byte) {
		nodes, _ := gltf.Read(data, open)
		for _, node := range nodes {
			for _, part := range node.Parts {
				for face := range part.Faces {
					if !geom.InReach(part.Triangle(face).Center()) {
						t.Errorf("face %d is out of reach", face)
					}
				}
			}
		}
	})
}
