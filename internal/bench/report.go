package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// report returns the results as Markdown.
func report(s settings, loadBefore string, results []result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Measured on %d cores of %s, %s/%s, %s, with seed %d.", runtime.GOMAXPROCS(0), processor(), runtime.GOOS, runtime.GOARCH, runtime.Version(), s.seed)
	if loadBefore != "" {
		fmt.Fprintf(&text, " The load average was %s before and %s after.", loadBefore, load())
	}
	text.WriteString("\n")
	for _, t := range tables {
		t.write(&text, results)
	}
	return text.String()
}

// A table has a row for each result for which cells returns any.
type table struct {
	title   string
	columns []string
	cells   func(r result, all []result) []string
}

var tables = []table{
	{
		"Beside PyKotor",
		[]string{"Wall ms", "PyKotor wall ms", "PyKotor CPU ms", "PyKotor peak MB", "Times faster", "Floor's times faster"},
		func(r result, _ []result) []string {
			if len(r.peer) == 0 {
				return nil
			}
			ours, peer := r.routes[commandRoute].median(), r.peer.median()
			return []string{ms(ours.Wall), ms(peer.Wall), ms(peer.CPU), mb(peer.Peak), figure(ratio(peer.Wall, ours.Wall)), figure(ratio(peer.Wall, r.floor.median().Wall))}
		},
	},
	{
		"Through the command",
		[]string{"Wall ms", "Slowest ms", "CPU ms", "Peak MB", "Output MB", "Files", "MB/s", "Floor ms", "Times floor", "Growth", "Goals missed"},
		func(r result, all []result) []string {
			runs := r.routes[commandRoute]
			if len(runs) == 0 {
				return nil
			}
			ours, floor := runs.median(), r.floor.median().Wall
			cells := []string{ms(ours.Wall), ms(runs.slowest()), ms(ours.CPU), mb(ours.Peak), "", "", "", "", ""}
			if files := len(r.output.files); files > 0 {
				throughput := float64(r.output.bytes) / 1e6 / ours.Wall.Seconds()
				copy(cells[4:], []string{mb(r.output.bytes), fmt.Sprint(files), figure(throughput), ms(floor), figure(ratio(ours.Wall, floor))})
			}
			return append(cells, figure(r.growth(all)), strings.Join(r.missed(all), ", "))
		},
	},
	{
		"Through the library and the editor's server",
		[]string{"Library wall ms", "CPU ms", "Peak MB", "Editor wall ms", "CPU ms", "Peak MB"},
		func(r result, _ []result) []string {
			if len(r.routes[libraryRoute])+len(r.routes[editorRoute]) == 0 {
				return nil
			}
			library, editor := r.routes[libraryRoute].median(), r.routes[editorRoute].median()
			return []string{ms(library.Wall), ms(library.CPU), mb(library.Peak), ms(editor.Wall), ms(editor.CPU), mb(editor.Peak)}
		},
	},
}

func (t table) write(text *strings.Builder, results []result) {
	heading := fmt.Sprintf("\n### %s\n\n| Job | Input | %s |\n|---|---|%s\n", t.title, strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)))
	for _, r := range results {
		if cells := t.cells(r, results); cells != nil {
			fmt.Fprintf(text, "%s| `%s` | %s | %s |\n", heading, r.name, r.input, strings.Join(cells, " | "))
			heading = ""
		}
	}
}

func ms(d time.Duration) string { return figure(d.Seconds() * 1000) }

func mb(bytes int64) string { return figure(float64(bytes) / 1e6) }

// figure leaves out the digits that are only noise, and what was not measured.
func figure(value float64) string {
	switch {
	case value == 0:
		return ""
	case value < 0.095:
		return fmt.Sprintf("%.2f", value)
	case value < 20:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func processor() string {
	return cmp.Or(systemFact("/proc/cpuinfo", `model name\s*: (.*)`), "an unnamed processor")
}

func load() string { return systemFact("/proc/loadavg", `^(\S+)`) }

// systemFact returns what pattern captures in one of Linux's files, or "".
func systemFact(path, pattern string) string {
	content, _ := os.ReadFile(path) // other systems lack it
	if match := regexp.MustCompile(pattern).FindSubmatch(content); match != nil {
		return string(match[1])
	}
	return ""
}
