package session_test

import (
	"fmt"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

// These time the server's share on the 250-room map with all corpus kits.
// "npm run bench" times the same in a browser.

func hugeOptions(b *testing.B) session.Options {
	return session.Options{Home: b.TempDir(), Kits: []string{corpus.Path(b, "kits")}, Map: corpus.Shared(b, "maps", "huge.indoor")}
}

func startHuge(b *testing.B) editor {
	e := startWith(b, hugeOptions(b))
	e.problems()
	return e
}

func BenchmarkStart(b *testing.B) {
	for options := hugeOptions(b); b.Loop(); {
		e := editor{must(session.Start(b.Context(), options)), b, options}
		await(e, func(session.LibraryView) bool { return true })
		b.StopTimer()
		e.Close()
		b.StartTimer()
	}
}

func BenchmarkDragStep(b *testing.B) {
	e := startHuge(b)
	for i := 0; b.Loop(); i++ {
		drag := edit.Drag{Rooms: []int{i % 250}, Step: geom.Vec3{float64(i % 40), 5}, Reach: 8}
		must(e.Drag(b.Context(), drag))
	}
}

func BenchmarkFits(b *testing.B) {
	e := startHuge(b)
	open := e.State().Layout.Open()
	for i := 0; b.Loop(); i++ {
		must(e.Fits(b.Context(), session.FitsRequest{At: e.now(), Doorway: edit.RefOf(open[i%len(open)])}))
	}
}

func BenchmarkEditAndProblems(b *testing.B) {
	e := startHuge(b)
	for i := 0; b.Loop(); i++ {
		e.edit(fmt.Sprintf(`{"drag": {"rooms": [249], "step": [%d, 0, 0]}}`, 1-i%2*2))
		await(e, func(p session.Problems) bool { return p.Revision == e.State().Revision })
	}
}

func BenchmarkAllRules(b *testing.B) {
	e := startHuge(b)
	for i := 0; b.Loop(); i++ {
		e.edit(fmt.Sprintf(`{"settings": {"id": "huge%d"}}`, i))
		e.problems()
	}
}
