package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// componentSlack is how far a component's walkmesh may lie from its model.
const componentSlack = 0.02

// checkComponentFloor finds a component without a floor, apart from its model,
// with islands, or with doorways between which nobody can walk.
func checkComponentFloor(ctx context.Context, c *component) (findings diag.List) {
	if c.mesh.Walkable == 0 {
		return diag.List{floorless.New(c.String(), "it has no floor, so it is a sky or scenery and not a room")}
	}
	if c.model != nil {
		for _, f := range checkAgreement(c.String(), c.model, c.mesh, componentSlack) {
			findings.Add(warning(f).WithRemedy("Extract the kit again with kotorkit. A build mends a mere shift by itself."))
		}
	}
	// As in a module, doorways and only they are links.
	mesh := c.mesh.Clone()
	mesh.ClearLinks()
	for _, doorway := range c.doorways {
		for _, edge := range doorway.Edges {
			mesh.SetLink(edge, 1)
		}
	}
	ground := floor.New([]*bwm.Mesh{mesh})
	if islands := ground.Islands(); islands != nil {
		findings.Add(islandFinding(c.String(), islands))
	}
	standing, ok := ground.Standing(0)
	if !ok {
		return findings
	}
	reach, err := ground.Reach(ctx, standing, floor.Radius)
	if err != nil {
		return nil
	}
	for i, doorway := range c.doorways {
		inside := doorway.Span.At(0.5).Sub(geom.Toward(doorway.Heading).Mul(floor.Radius))
		if spot, ok := ground.Under(inside); ok && doorway.Hook == i && !reach.Contains(spot) {
			findings.Add(warning(unreachable.New(c.String(), "a person cannot walk from its main floor to hook %d", i).Near(doorway.Position)))
		}
	}
	return findings
}
