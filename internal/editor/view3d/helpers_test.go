package view3d

import (
	"bytes"
	"context"
	"encoding/binary"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
)

// A bench is a map with a server for it, which tests call as the page does.
type bench struct {
	testing.TB
	*tour.Result
	m      *indoor.Map
	kits   *kit.Library
	layout *indoor.Layout
	level  *level.Level
	server *Server
	scene  Scene
}

// demoBench has the demo's map. Its rooms 0, 1 and 2 lie from west to east along
// y = 0, with an open seam at x = -20 and a door at -12. The entry is in room 0.
func demoBench(t *testing.T) *bench { return newBench(t, new(*sharedDemo)) }

var sharedDemo *tour.Result

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "view3d")
	if err == nil {
		sharedDemo, _, err = tour.Prepare(context.Background(), dir, nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(dir) // the tests have had their say
}

// ownBench is [demoBench] with files that the test may change.
func ownBench(t *testing.T) *bench {
	t.Helper()
	demo, _, err := tour.Prepare(t.Context(), t.TempDir(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return newBench(t, demo)
}

func newBench(t testing.TB, files *tour.Result) *bench {
	t.Helper()
	m, err := indoor.Load(files.Map)
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{TB: t, Result: files, m: m}
	b.server = New(b)
	b.readKits()
	return b
}

func (b *bench) ProjectDir() string { return "" }

func (b *bench) Level(context.Context, int, int) (*level.Level, error) { return b.level, nil }

func (b *bench) Game() (*game.Installation, error) {
	if b.Result.Game == "" {
		return nil, nil
	}
	return game.Open(b.Result.Game)
}

func (b *bench) readKits() {
	b.kits, _ = kit.Open(b.Context(), b.Kits)
	b.edit(func(*indoor.Map) {})
}

// edit changes the map, and fetches its scene.
func (b *bench) edit(change func(*indoor.Map)) {
	b.Helper()
	b.m = b.m.Clone()
	change(b.m)
	layout, _, err := indoor.Resolve(b.Context(), b.m, b.kits)
	if err == nil {
		b.layout = layout
		b.level, _, err = arrange.Level(b.Context(), layout, nil)
	}
	if err != nil {
		b.Fatal(err)
	}
	b.scene = *decoded[Scene](b, b.post("scene", sceneRequest{}))
}

func (b *bench) post(name string, input any) *httptest.ResponseRecorder {
	b.Helper()
	body, err := json.Marshal(input)
	if err != nil {
		b.Fatal(err)
	}
	answer := httptest.NewRecorder()
	b.server.Endpoints()[name].ServeHTTP(answer, httptest.NewRequestWithContext(b.Context(), http.MethodPost, "/", bytes.NewReader(body)))
	return answer
}

func decoded[Out any](b *bench, answer *httptest.ResponseRecorder) (out *Out) {
	b.Helper()
	if err := json.Unmarshal(answer.Body.Bytes(), &out); err != nil || answer.Code != http.StatusOK {
		b.Fatal(err, answer.Body)
	}
	return out
}

func ask[Out any](b *bench, name string, input any) *Out {
	b.Helper()
	return decoded[Out](b, b.post(name, question[any]{b.scene.ID, input}))
}

type chunk[Head any] struct {
	head Head
	body []byte
}

func fetch[Head any](b *bench, name string, ids ...string) (chunks []chunk[Head]) {
	b.Helper()
	for rest := b.post(name, ids).Body; rest.Len() > 0; {
		var p chunk[Head]
		head, body := binary.LittleEndian.Uint32(rest.Next(4)), binary.LittleEndian.Uint32(rest.Next(4))
		if err := json.Unmarshal(rest.Next(int(head)), &p.head); err != nil {
			b.Fatal(err)
		}
		p.body = rest.Next(int(body))
		chunks = append(chunks, p)
	}
	return chunks
}

func (b *bench) shapes(ids ...string) []ShapeHeader {
	return *decoded[[]ShapeHeader](b, b.post("shapes", ids))
}

func (b *bench) shape(instance int) ShapeHeader {
	return b.shapes(b.scene.Instances[instance].Shape)[0]
}

// standAt puts a walker on the line through the first three rooms.
func (b *bench) standAt(x float64) *Stance {
	return ask[Stance](b, "stand", standRequest{At: &geom.Vec3{x}})
}

func (b *bench) step(from *Stance, x, y float64) *Stance {
	return ask[Stance](b, "step", stepRequest{from.Spot, geom.Vec2{x, y}})
}

// firstDoor returns the instance of the door between rooms 1 and 2, and its doorway.
func (b *bench) firstDoor() (int, *indoor.Doorway) {
	d := b.level.Doors[0].Doorway
	return len(b.level.Rooms), b.layout.Rooms[d.Room.Row].Doorway(d.Hook)
}
