package scene_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

func TestACreaturesHeadSitsOnItsBody(t *testing.T) {
	files := new(res.Set)
	add := func(name string, t res.Type, data res.Data) { files.Add(res.Entry{ID: res.NewID(name, t), Data: data}) }
	for name, sample := range map[string]string{"body": "k2_skin_pmbmm", "head": "k2_head_visas"} {
		add(name, res.MDL, res.File(corpus.Path(t, "samples", "mdl", sample+".mdl")))
		add(name, res.MDX, res.File(corpus.Path(t, "samples", "mdl", sample+".mdx")))
	}
	add("appearance", res.TwoDA, res.Memory("2DA V2.0\n\nmodeltype modela texa normalhead\n0 B body robe ****\n1 B body robe 0\n"))
	add("heads", res.TwoDA, res.Memory("2DA V2.0\n\nhead\n0 head\n"))
	shapes := scene.NewObjectShapes(blueprint.NewFinder(nil, files))
	var tops []float64
	for row := range 2 {
		shape, err := shapes.Of(object.Object{Kind: gamefile.Creature, Fields: gamefile.Fields{"Appearance_Type": row}})
		if err != nil || shape.Meshes[0].Texture != "robe01" {
			t.Fatal(shape, err)
		}
		tops = append(tops, shape.Box.Max[2])
	}
	// A person is about 1.8 m tall, of which the head is an eighth.
	if grown := tops[1] - tops[0]; tops[1] < 1.7 || tops[1] > 2 || grown < 0.1 || grown > 0.35 {
		t.Errorf("the body is %.2f m tall, and %.2f m with its head", tops[0], tops[1])
	}
}
