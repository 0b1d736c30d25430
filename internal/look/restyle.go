package look

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
)

// A Role is the kind of surface that a texture is mostly on.
type Role string

// The roles.
const (
	Floor   Role = "floor"
	Wall    Role = "wall"
	Ceiling Role = "ceiling"
	Light   Role = "light"
	Other   Role = "other" // glass, grilles, glows and backdrops
)

// A Use says how much some rooms show of a texture.
type Use struct {
	Texture string `json:"texture"`
	Role    Role   `json:"role"`
	// Area is in square metres.
	Area   float64  `json:"area"`
	Meshes []string `json:"meshes"`

	byRole   map[Role]float64
	faces    int
	contrast float64
	// tiling is the sum of its faces' tilings, each times its area, and mapped is that area.
	tiling geom.Vec3
	mapped float64
	// typical counts the rooms in which it is the usual floor, wall, ceiling or lamp.
	typical map[Role]float64
}

// backdrop is how far from the floor, in metres, a face no longer belongs to the room.
const backdrop = 12

var usesOf = level.Derive(func(g *level.Geometry) (map[string]*Use, error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	uses, room := map[string]*Use{}, g.Floor.Box().Grown(backdrop)
	for _, m := range shape.Meshes {
		if uses[m.Texture] == nil {
			uses[m.Texture] = &Use{contrast: style.Contrast(g.Model.Source, m.Texture), byRole: map[Role]float64{}, typical: map[Role]float64{}}
		}
		use := uses[m.Texture]
		use.Meshes = append(use.Meshes, m.Name)
		isClear := !style.IsSolid(g.Model.Source, m)
		for i := range m.FaceCount() {
			face := m.Face(i)
			if !room.Contains(face.Triangle.Center()) {
				continue
			}
			area := face.Triangle.Area()
			use.byRole[roleOf(m, isClear, face.Triangle.Normal())] += area
			use.faces++
			if tiling, ok := tilingOf(&face); ok {
				use.tiling, use.mapped = use.tiling.Add(tiling.Mul(area)), use.mapped+area
			}
		}
	}
	s, err := style.Of(g)
	if err != nil {
		return nil, err
	}
	typical := func(role Role, texture string, share float64) {
		if use := uses[texture]; use != nil {
			use.typical[role] += share
		}
	}
	typical(Floor, s.Floor.Texture, 1)
	typical(Ceiling, s.Ceiling.Texture, 1)
	for _, band := range s.Wall {
		typical(Wall, band.Texture, (band.Top.Z-band.Bottom.Z)/s.Wall.Height())
	}
	if s.Lamp != nil {
		typical(Light, s.Lamp.Texture, 1)
	}
	return uses, nil
})

// tilingOf says how a texture lies on a face: the base 2 logarithms of the metres
// that it spans across and upwards, and 1 if it stands upright or 0 if it lies on its side.
func tilingOf(face *scene.Face) (geom.Vec3, bool) {
	m, t := face.Mesh, &face.Triangle
	a, b := m.UV(face.Corners[1]).Sub(m.UV(face.Corners[0])), m.UV(face.Corners[2]).Sub(m.UV(face.Corners[0]))
	p, q, area := t[1].Sub(t[0]), t[2].Sub(t[0]), a[0]*b[1]-a[1]*b[0]
	u, v := p.Mul(b[1]).Sub(q.Mul(a[1])).Mul(1/area), q.Mul(a[0]).Sub(p.Mul(b[0])).Mul(1/area)
	// The comparisons also fail for NaN.
	return geom.Vec3{math.Log2(u.Len()), math.Log2(v.Len()), (1 + math.Abs(v[2])/v.Len() - math.Abs(u[2])/u.Len()) / 2},
		0.01 < min(u.Len(), v.Len()) && max(u.Len(), v.Len()) < 100
}

func roleOf(m *scene.Mesh, isClear bool, normal geom.Vec3) Role {
	switch {
	case isClear:
		return Other
	case m.Glow.Len() > 0.8:
		return Light
	case normal[2] > 0.8:
		return Floor
	case normal[2] < -0.8:
		return Ceiling
	}
	return Wall
}

// Uses returns the textures of some components, the largest first.
func Uses(ctx context.Context, components []*kit.Component) ([]Use, error) {
	each, err := parallel.Map(ctx, components, func(c *kit.Component) (map[string]*Use, error) {
		g, err := kitparts.Geometry(c)
		if err != nil {
			return nil, nil //nolint:nilerr // whoever places it hears of the fault
		}
		uses, _ := usesOf(g)
		return uses, nil
	})
	sums := map[string]Use{}
	for _, uses := range each {
		for name, use := range uses {
			sum := sums[name]
			if sum.byRole == nil {
				sum = Use{Texture: name, contrast: use.contrast, byRole: map[Role]float64{}, typical: map[Role]float64{}}
			}
			sum.Meshes, sum.faces = append(sum.Meshes, use.Meshes...), sum.faces+use.faces
			for role, area := range use.byRole {
				sum.byRole[role] += area
			}
			for role, share := range use.typical {
				sum.typical[role] += share
			}
			sum.tiling, sum.mapped = sum.tiling.Add(use.tiling), sum.mapped+use.mapped
			sums[name] = sum
		}
	}
	var all []Use
	for _, use := range sums {
		for _, role := range []Role{Other, Floor, Wall, Ceiling, Light} {
			if use.Area += use.byRole[role]; use.Role == "" || use.byRole[role] > use.byRole[use.Role] {
				use.Role = role
			}
		}
		use.Area, use.Meshes = geom.Round(use.Area, 1), slices.Compact(slices.Sorted(slices.Values(use.Meshes)))
		all = append(all, use)
	}
	slices.SortFunc(all, func(a, b Use) int { return cmp.Or(cmp.Compare(b.Area, a.Area), cmp.Compare(a.Texture, b.Texture)) })
	return all, err
}

// These tell a building's textures from those of its props, which are painted for
// one mesh and fit no other: their share of a role's area, and the mean area of their faces
// unless that share is a main one.
const leastShare, mainShare, leastFaceArea = 0.04, 0.12, 0.1

// Restyle returns the replacements that give rooms another kit's textures: floor
// for floor, and the same for walls, ceilings and lights. From the largest on, each
// texture takes the one with the least [misfit].
func Restyle(ctx context.Context, rooms []*kit.Component, like *kit.Kit) (map[string]string, error) {
	from, err := Uses(ctx, rooms)
	if err != nil {
		return nil, err
	}
	to, err := Uses(ctx, like.Components)
	if err != nil {
		return nil, err
	}
	to = slices.DeleteFunc(to, func(u Use) bool { return !has(like, u.Texture) })
	textures := map[string]string{}
	for _, role := range []Role{Floor, Wall, Ceiling, Light} {
		theirs, taken := commonest(to, role), map[string]float64{}
		for _, use := range commonest(from, role) {
			if len(theirs) == 0 || use.Role != role {
				continue
			}
			best := slices.MinFunc(theirs, func(a, b Use) int {
				return cmp.Compare(misfit(&use, &a)+taken[a.Texture], misfit(&use, &b)+taken[b.Texture])
			})
			textures[use.Texture] = like.ID + "/" + best.Texture
			taken[best.Texture]++
		}
	}
	if len(textures) == 0 {
		return nil, badLook.New(like.ID, "the kit has no rooms with floors or walls to take textures from").WithRemedy("Choose a kit that has rooms.")
	}
	return textures, nil
}

// misfit counts by how many doublings a replacement would be stretched, of more contrast,
// and less typical of its rooms. One that would lie on its side counts as three.
func misfit(old, replacement *Use) float64 {
	off := old.tiling.Mul(1 / max(old.mapped, 1e-9)).Sub(replacement.tiling.Mul(1 / max(replacement.mapped, 1e-9)))
	stretch := math.Abs(off[0]-off[1]) + math.Abs(off[0]+off[1])/3 // a change of proportions shows more than one of size
	busier := math.Log2((replacement.contrast + 4) / (old.contrast + 4))
	return stretch + max(3*busier, -busier) + 3*math.Abs(off[2]) - math.Log2(1+replacement.typical[old.Role])
}

// commonest returns the textures that make up most of a role's surfaces, the
// largest first. Those that have it as their own role are preferred.
func commonest(uses []Use, role Role) []Use {
	total := 0.0
	for _, u := range uses {
		total += u.byRole[role]
	}
	uses = slices.DeleteFunc(slices.Clone(uses), func(u Use) bool {
		if u.Texture != "" && u.typical[role] >= 0.5 {
			return false
		}
		return u.Texture == "" || u.byRole[role] <= leastShare*total || role != Light && u.byRole[role] < mainShare*total && u.Area < leastFaceArea*float64(u.faces)
	})
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(b.byRole[role], a.byRole[role]) })
	if own := slices.DeleteFunc(slices.Clone(uses), func(u Use) bool { return u.Role != role }); len(own) > 0 {
		return own
	}
	return uses
}
