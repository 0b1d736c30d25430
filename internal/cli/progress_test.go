package cli

import (
	"io"
	"testing"

	"github.com/vbauerster/mpb/v8"
)

func unseenBars() *progressBars {
	return &progressBars{container: mpb.New(mpb.WithOutput(io.Discard)), byStage: map[string]*mpb.Bar{}}
}

func TestABarEndsWithItsStageThoughTheTotalShrinks(t *testing.T) {
	bars := unseenBars()
	bars.show("Writing", 1, 10)
	bar := bars.byStage["Writing"]
	if bars.show("Writing", 5, 5); !bar.AbortedOrCompleted() {
		t.Fatal("the bar still runs")
	}
	bars.close()
}

func TestAJobOutlivesItsTerminal(t *testing.T) {
	bars := unseenBars()
	bars.container.Shutdown() // as the library does when it cannot draw
	if bars.show("Writing", 1, 10); len(bars.byStage) > 0 {
		t.Error("there is a bar")
	}
	bars.close()
}
