package indoor_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/kit"
)

func TestJointsOfTheTestMaps(t *testing.T) {
	var expected struct {
		Maps map[string]struct {
			Connections []struct {
				A, B  [2]int
				At    geom.Vec3
				Faces float64 `json:"a_faces"`
			}
		}
	}
	if err := json.Unmarshal(corpus.Read(t, corpus.Shared(t, "maps", "expected.json")), &expected); err != nil {
		t.Fatal(err)
	}
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for name, want := range expected.Maps {
		for _, dialect := range []string{"", "by-name"} {
			t.Run(fmt.Sprint(dialect, "/", name), func(t *testing.T) {
				m, err := indoor.Load(corpus.Shared(t, "maps", dialect, name+".indoor"))
				if err != nil {
					t.Fatal(err)
				}
				layout, findings, _ := indoor.Resolve(t.Context(), m, kits)
				if len(findings) > 0 || len(layout.NearMisses) > 0 {
					t.Fatalf("near misses %v; findings %v", layout.NearMisses, findings)
				}
				// A hook that repeats another stands for the same doorway.
				doorway := func(at [2]int) *indoor.Doorway {
					all, _ := layout.Rooms[at[0]].Component.Doorways()
					return layout.Rooms[at[0]].Doorway(all[at[1]].Hook)
				}
				joined := map[*indoor.Doorway]bool{}
				for _, joint := range want.Connections {
					a, b := doorway(joint.A), doorway(joint.B)
					joined[a] = true
					if a.Other != b || geom.Distance(a.Position, joint.At) > 0.001 || math.Abs(geom.Turn(a.Heading, joint.Faces)) > 1 {
						t.Errorf("%v is joined to %v at %v facing %v, want %+v", a, a.Other, a.Position, a.Heading, joint)
					}
				}
				if len(layout.Joints) != len(joined) {
					t.Errorf("%d joints, want %d", len(layout.Joints), len(joined))
				}
			})
		}
	}
}
