package look

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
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

	byRole map[Role]float64
	faces  int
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
			uses[m.Texture] = &Use{byRole: map[Role]float64{}}
		}
		use := uses[m.Texture]
		use.Meshes = append(use.Meshes, m.Name)
		isClear := m.Alpha < 1 || !m.Opaque() && !isNearlyOpaque(g.Model.Source, m.Texture)
		for i := range m.FaceCount() {
			if t := m.Face(i).Triangle; room.Contains(t.Center()) {
				use.byRole[roleOf(m, isClear, t.Normal())] += t.Area()
				use.faces++
			}
		}
	}
	return uses, nil
})

// isNearlyOpaque finds the textures whose alpha is a mask for reflections. The
// published kits have lost the TXI that says so.
func isNearlyOpaque(src res.Source, name string) bool {
	found, ok := texture.Find(src, name)
	if !ok {
		return true
	}
	drawn, err := found.Look(0)
	return err == nil && drawn.Blend == texture.Translucent && drawn.Image.MeanAlpha() > 0.7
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
				sum = Use{Texture: name, byRole: map[Role]float64{}}
			}
			sum.Meshes, sum.faces = append(sum.Meshes, use.Meshes...), sum.faces+use.faces
			for role, area := range use.byRole {
				sum.byRole[role] += area
			}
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

// Restyle returns the replacements that give rooms another kit's textures: the
// commonest floor for the commonest floor, the next for the next, and the same
// for walls, ceilings and lights.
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
		theirs := commonest(to, role)
		for i, use := range commonest(from, role) {
			if len(theirs) > 0 && use.Role == role {
				textures[use.Texture] = like.ID + "/" + theirs[i%len(theirs)].Texture
			}
		}
	}
	if len(textures) == 0 {
		return nil, badLook.New(like.ID, "the kit has no rooms with floors or walls to take textures from").WithRemedy("Choose a kit that has rooms.")
	}
	return textures, nil
}

// commonest returns the textures that make up most of a role's surfaces, the
// largest first. Those that have it as their own role are preferred.
func commonest(uses []Use, role Role) []Use {
	total := 0.0
	for _, u := range uses {
		total += u.byRole[role]
	}
	uses = slices.DeleteFunc(slices.Clone(uses), func(u Use) bool {
		return u.Texture == "" || u.byRole[role] <= leastShare*total || role != Light && u.byRole[role] < mainShare*total && u.Area < leastFaceArea*float64(u.faces)
	})
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(b.byRole[role], a.byRole[role]) })
	if own := slices.DeleteFunc(slices.Clone(uses), func(u Use) bool { return u.Role != role }); len(own) > 0 {
		return own
	}
	return uses
}
