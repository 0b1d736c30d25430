package lighting

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// tileSide is in texels.
const tileSide = 16

// A tile is a square of lightmap for the generated faces at one doorway, in the frame
// of their room. They are all projected onto the plane of the largest, so a sleeve has
// the light of its rim.
type tile struct {
	largest           int // among the faces
	right, up, normal geom.Vec3
	low, size         geom.Vec3 // along those
	texels            [tileSide * tileSide]tileTexel
}

// A tileTexel is the light that a texel takes from the room, and the share that is left to the faces' own.
type tileTexel struct {
	color [3]float32
	own   float32
}

var tilesOf = level.Derive(func(*level.Model) (*sync.Map, error) { return new(sync.Map), nil })

// tileAt returns the tile for some faces in a room. It snaps them to a grid, so that the room's copies share it.
func tileAt(room *level.Model, faces []geom.Triangle) *tile {
	const steps = 256 // a metre
	key := make([]byte, 0, 9*4*len(faces))
	for i := range faces {
		for k := range 9 {
			at := &faces[i][k/3][k%3]
			step := int32(math.RoundToEven(*at * steps))
			*at, key = float64(step)/steps, binary.LittleEndian.AppendUint32(key, uint32(step))
		}
	}
	known, _ := tilesOf(room)
	once, _ := known.LoadOrStore(string(key), sync.OnceValue(func() *tile {
		t := tileAround(faces)
		t.fill(t.rim(room, faces))
		return t
	}))
	return once.(func() *tile)()
}

func tileAround(faces []geom.Triangle) *tile {
	t, most := &tile{}, 0.0
	for i, f := range faces {
		if area := f.Area(); area > most {
			t.largest, most = i, area
		}
	}
	t.normal = faces[t.largest].Normal()
	if t.right = geom.Unit(geom.Vec3{-t.normal[1], t.normal[0]}); t.normal[2]*t.normal[2] > 0.9 {
		t.right = geom.Vec3{1}
	}
	t.up = t.normal.Cross(t.right)
	extent := geom.BoxOf()
	for _, f := range faces {
		for _, p := range f {
			extent.Add(geom.Vec3{p.Dot(t.right), p.Dot(t.up), p.Dot(t.normal)})
		}
	}
	extent = extent.Grown(0.005) // so that it has a size
	t.low, t.size = extent.Min, extent.Size()
	return t
}

// texel returns where a point lies, from the middle of the first texel up to that of the last.
func (t *tile) texel(p geom.Vec3) (x, y float64) {
	const last = tileSide - 1.001
	return last * max(0, min((p.Dot(t.right)-t.low[0])/t.size[0], 1)), last * max(0, min((p.Dot(t.up)-t.low[1])/t.size[1], 1))
}

// A rim is for each texel the weighted sum of the room's light where it touches the faces.
type rim [tileSide * tileSide]struct {
	light  geom.Vec3
	weight float64
}

func (t *tile) rim(room *level.Model, triangles []geom.Triangle) *rim {
	const spacing = 0.4 // metres
	sums := new(rim)
	shape, err := scene.ShapeOf(room)
	if err != nil {
		return sums // a build reports it
	}
	faces, box := make([]litFace, len(triangles)), geom.BoxOf()
	for i, triangle := range triangles {
		faces[i].set(scene.Face{Triangle: triangle}, triangle.Normal())
		box.Join(faces[i].box)
	}
	box = box.Grown(maxGap / 2)
	var other litFace
	var places []geom.Vec3
	for face, lightmap := range lightmappedFaces(room, shape, box) {
		other.set(face, face.Triangle.Normal())
		for i := range faces {
			if !continues(&faces[i], &other, true) {
				continue
			}
			// A face that stands before the others hides those in their plane.
			weight := 1.05 - math.Abs(other.normal.Dot(t.normal))
			places = appendTouches(places[:0], &faces[i], &other, spacing)
			for _, p := range places {
				t.splat(sums, p, bake.Sample(lightmap, other.uv(p)), weight)
			}
		}
	}
	return sums
}

// splat adds some light to the four texels that filtering reads at a point.
func (t *tile) splat(sums *rim, p, light geom.Vec3, weight float64) {
	// What lies in front hides the rest, so it counts twice as much for every 5 cm.
	weight = math.Ldexp(weight, int(min((p.Dot(t.normal)-t.low[2])/0.05, 200)))
	x, y := t.texel(p)
	right, up := x-math.Floor(x), y-math.Floor(y)
	for k, share := range [...]float64{(1 - right) * (1 - up), right * (1 - up), (1 - right) * up, right * up} {
		sum, w := &sums[(int(y)+k/2)*tileSide+int(x)+k%2], weight*(share*share+1e-3)
		sum.light, sum.weight = geom.Vec3{sum.light[0] + w*light[0], sum.light[1] + w*light[1], sum.light[2] + w*light[2]}, sum.weight+w
	}
}

// fill gives the other texels the light of the rim by inverse distance (Shepard's
// method), and leaves them more of their own the farther they are.
func (t *tile) fill(sums *rim) {
	type known struct{ x, y, red, green, blue float32 }
	all := make([]known, 0, len(sums))
	stepX, stepY := float32(t.size[0]/(tileSide-1)), float32(t.size[1]/(tileSide-1))
	for i, sum := range sums {
		if sum.weight > 0 {
			c := geom.To32(sum.light.Mul(1 / sum.weight))
			t.texels[i].color, all = c, append(all, known{float32(i%tileSide) * stepX, float32(i/tileSide) * stepY, c[0], c[1], c[2]})
		}
	}
	own := ownWeight / (stepX * stepY)
	for i := range sums {
		if sums[i].weight > 0 {
			continue
		}
		x, y, total := float32(i%tileSide)*stepX, float32(i/tileSide)*stepY, own
		var red, green, blue float32
		for _, k := range all {
			squared := (k.x-x)*(k.x-x) + (k.y-y)*(k.y-y)
			w := 1 / (squared * squared)
			red, green, blue, total = red+w*k.red, green+w*k.green, blue+w*k.blue, total+w
		}
		t.texels[i] = tileTexel{[3]float32{red / total, green / total, blue / total}, own / total}
	}
}

// paint draws the tile from a column of an image on, for a room with a tint and faces with some light of their own.
func (t *tile) paint(image *bitmap.Image, column int, tint, own geom.Vec3) {
	for i := range t.texels {
		texel, pixel := &t.texels[i], image.Row(i / tileSide)[4*(column+i%tileSide):]
		for k := range 3 {
			pixel[2-k] = byte(255*min(1, float64(texel.color[k])*tint[k]+float64(texel.own)*own[k]) + 0.5)
		}
		pixel[3] = 255
	}
}
