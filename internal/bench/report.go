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
	fmt.Fprintf(&text, "\n\n| Job | Input | %s |\n|---|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	for _, r := range results {
		fmt.Fprintf(&text, "| `%s` | %s | %s |\n", r.name, r.input, strings.Join(r.cells(results), " | "))
	}
	return text.String()
}

var columns = []string{"Wall ms", "CPU ms", "Peak MB", "Output MB", "Floor ms", "Library ms", "Editor ms", "PyKotor ms", "Times faster", "Goals missed"}

func (r result) cells(all []result) []string {
	command, peer := r.routes[commandRoute].median(), r.peer.median().Wall
	return []string{
		ms(command.Wall), ms(command.CPU), mb(command.Peak), mb(r.output.bytes), ms(r.floor.median().Wall),
		ms(r.routes[libraryRoute].median().Wall), ms(r.routes[editorRoute].median().Wall),
		ms(peer), figure(ratio(peer, command.Wall)), strings.Join(r.missed(all), ", "),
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
