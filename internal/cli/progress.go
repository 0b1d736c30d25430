package cli

import (
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/kotorkit/kotorkit/diag"
)

// barDelay is how long a job may run before it gets a bar. Most end sooner.
const barDelay = 200 * time.Millisecond

// progressBars draws one bar for each stage that is under way.
type progressBars struct {
	mu        sync.Mutex
	container *mpb.Progress
	byStage   map[string]*mpb.Bar
}

// progress returns the callback for a long job, or nil when nobody watches.
func (a *app) progress() diag.Progress {
	if a.json || !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	start := time.Now()
	return func(stage string, done, total int) {
		if time.Since(start) > barDelay {
			a.bars.show(stage, done, total)
		}
	}
}

func (p *progressBars) show(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	bar := p.byStage[stage]
	if bar == nil {
		if done >= total {
			return
		}
		if p.container == nil {
			p.container, p.byStage = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40)), map[string]*mpb.Bar{}
		}
		var err error
		bar, err = p.container.Add(int64(total), mpb.BarStyle().Build(), mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.Name(printable(stage), decor.WCSyncSpaceR)),
			mpb.AppendDecorators(decor.CountersNoUnit("%d of %d")))
		if err != nil {
			return // the terminal has failed, and the job goes on without bars
		}
		p.byStage[stage] = bar
	}
	bar.SetCurrent(int64(done))
	if done >= total {
		bar.Abort(true) // if the total has shrunk, close would wait for the bar for ever
		delete(p.byStage, stage)
	}
}

// close takes the bars off the screen.
func (p *progressBars) close() {
	if p.container == nil {
		return
	}
	for _, bar := range p.byStage {
		bar.Abort(true)
	}
	p.container.Wait()
	p.container = nil
}
